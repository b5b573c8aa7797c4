"""Labelled frames, whatever they came from."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, TypeVar

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from obr_ros.core import layout
from obr_ros.core.declare import Value, flatten
from obr_ros.core.encoding import ROW_NAMES
from obr_ros.core.errors import ObrError
from obr_ros.core.limits import MOST_CLASSES
from obr_ros.core.sampling import Times
from obr_ros.core.settings import FEATURE_SECTIONS, Picture, Settings
from obr_ros.core.types import DRIVER, Floats
from obr_ros.io.labels import UNLABELLED

T = TypeVar("T")
Indices = NDArray[np.intp]
LISTED = 8


@dataclass(frozen=True)
class Reading:
    """How data is to be read."""

    settings: Settings
    cache: Path
    executor: Executor  # the slow part runs on it
    landmarks: bool = True  # these two say what is needed
    pictures: bool = True
    labels: Sequence[Path] = ()
    classes: Sequence[str] = ()  # beyond the 17
    mapping: Path | None = None
    topic: str = ""
    fps: float = 30.0  # of arrays that give none
    given: Sequence[str] = ()  # the settings that the user named

    @property
    def changes(self) -> dict[str, Value]:
        """What goes on top of a bag's own settings. It includes a default that the user asked for."""
        values = flatten(self.settings)
        return {name: values[name] for name in (*self.settings.changes, *self.given) if _extracts(name)}


@dataclass(frozen=True)
class Take:
    """One person's unbroken run of frames. A still is a take of one frame."""

    recording: str
    subject: str  # empty if it is not given
    time_s: Times
    values: Floats  # frames x the dataset's names
    labels: Indices  # into the dataset's classes, or UNLABELLED
    pictures: Mapping[int, Path] = field(default_factory=dict)  # of some frames
    columns: Mapping[str, str] = field(default_factory=dict)  # for breaking results down
    seat: str = DRIVER


@dataclass(frozen=True)
class Columns:
    """What the values of a frame are."""

    layout: int
    names: tuple[str, ...]
    blocks: Mapping[str, tuple[str, ...]]
    anchors: tuple[str, ...]  # the points that say where the body is, and how large


OUR_COLUMNS = Columns(layout.VERSION, ROW_NAMES, layout.BLOCKS, layout.KEYPOINTS[:7])


@dataclass(frozen=True)
class Dataset:
    classes: tuple[str, ...]
    takes: Sequence[Take]
    columns: Columns = OUR_COLUMNS
    mounting: Picture = field(default_factory=Picture)  # of its picture files
    wheel_side: str = "left"  # which decided who is the driver

    @property
    def counts(self) -> Indices:
        """Frames in each class."""
        counts = np.zeros(len(self.classes), np.intp)
        for take in self.takes:
            np.add.at(counts, take.labels[take.labels != UNLABELLED], 1)
        return counts

    def with_classes(self, first: Sequence[str] = ()) -> "Dataset":
        """With those classes first, then any other that has frames."""
        used = (name for name, count in zip(self.classes, self.counts, strict=True) if count)
        classes = tuple(dict.fromkeys([*first, *used]))
        index = np.array(
            [*(classes.index(name) if name in classes else UNLABELLED for name in self.classes), UNLABELLED]
        )
        return replace(self, classes=classes, takes=[replace(take, labels=index[take.labels]) for take in self.takes])


def admitted(names: Iterable[str]) -> tuple[str, ...]:
    """As classes. It is best asked before the slow part, since the nodes refuse a bundle that has too many."""
    if len(classes := tuple(dict.fromkeys(names))) > MOST_CLASSES:
        raise ObrError(f"The labels give {len(classes)} classes ({listed(classes)}), and the most is {MOST_CLASSES}.")
    return classes


def extracting(settings: Settings) -> Settings:
    """What extraction needs of these settings. It runs no bundle, whatever the vehicle does."""
    return Settings().with_changes({name: value for name, value in settings.changes.items() if _extracts(name)})


def _extracts(name: str) -> bool:
    return name.partition(".")[0] in {*FEATURE_SECTIONS, "calibration"} - {"model", "device", "landmarks"}


def on_disk(takes: Iterable[Take], folder: Path) -> list[Take]:
    """The same takes, with their values mapped from one nameless file, so that they need not fit in memory."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folder) as file:
        if not (kept := unloaded(takes, file)):
            raise ObrError("No labelled frame shows anybody. Check the mounting's settings with 'obr analyze --video'.")
        return mapped(kept, file)


def unloaded(takes: Iterable[Take], file: IO[bytes]) -> list[Take]:
    """The takes without their values, which go to the file."""
    kept = []
    for take in takes:
        file.write(take.values.astype(np.float32).tobytes())
        kept.append(replace(take, values=np.empty(0, np.float32)))
    file.flush()
    return kept


def mapped(takes: Sequence[Take], file: IO[bytes]) -> list[Take]:
    """The reverse of `unloaded`."""
    ends = np.cumsum([len(take.time_s) for take in takes])
    values = np.asarray(np.memmap(file, np.float32, "r")).reshape(ends[-1], -1)
    return [replace(take, values=own) for take, own in zip(takes, np.split(values, ends[:-1]), strict=True)]


def progress(items: Iterable[T], doing: str, total: int | None = None) -> Iterator[T]:
    yield from tqdm(items, doing, total, leave=False, disable=None)


def listed(names: Iterable[object]) -> str:
    texts = list(dict.fromkeys(map(str, names)))
    return ", ".join(texts[:LISTED]) + f" and {len(texts) - LISTED} more" * (len(texts) > LISTED)
