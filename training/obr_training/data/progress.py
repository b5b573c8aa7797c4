"""A bar for slow work, which shows only in a terminal."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def progress(items: Iterable[T], doing: str, total: int | None = None) -> Iterator[T]:
    yield from tqdm(items, doing, total, leave=False, disable=None)
