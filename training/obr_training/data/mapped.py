"""A dataset's values in a file, mapped into memory."""

import pickle
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import IO

import numpy as np

from obr_ros.core.errors import ObrError
from obr_training.data.dataset import Dataset, Take

INDEX, VALUES = "takes.pickle", "values"


def on_disk(takes: Iterable[Take], folder: Path) -> list[Take]:
    """The same takes, with their values mapped from one nameless file, so that they need not fit in memory."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folder) as file:
        if not (kept := _unloaded(takes, file)):
            raise ObrError("No labelled frame shows anybody. Check the mounting's settings with 'obr analyze --video'.")
        return _mapped(kept, file)


def share(data: Dataset, folder: Path) -> None:
    """In a folder, which every worker maps instead of being sent a copy."""
    with (folder / VALUES).open("wb") as file:
        (folder / INDEX).write_bytes(pickle.dumps(replace(data, takes=_unloaded(data.takes, file))))


@lru_cache(maxsize=1)
def load_shared(folder: Path) -> Dataset:
    data = pickle.loads((folder / INDEX).read_bytes())
    with (folder / VALUES).open("rb") as file:
        return replace(data, takes=_mapped(data.takes, file))


def _unloaded(takes: Iterable[Take], file: IO[bytes]) -> list[Take]:
    """The takes without their values, which go to the file."""
    kept = []
    for take in takes:
        file.write(take.values.astype(np.float32).tobytes())
        kept.append(replace(take, values=np.empty(0, np.float32)))
    file.flush()
    return kept


def _mapped(takes: Sequence[Take], file: IO[bytes]) -> list[Take]:
    """The reverse of `_unloaded`."""
    ends = np.cumsum([len(take.time_s) for take in takes])
    values = np.asarray(np.memmap(file, np.float32, "r")).reshape(ends[-1], -1)
    return [replace(take, values=own) for take, own in zip(takes, np.split(values, ends[:-1]), strict=True)]
