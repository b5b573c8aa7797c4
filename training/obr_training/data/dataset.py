"""Labelled frames, whatever they came from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from obr_ros.core import layout
from obr_ros.core.encoding import ROW_NAMES
from obr_ros.core.errors import ObrError, listed
from obr_ros.core.limits import MOST_CLASSES
from obr_ros.core.sampling import Times
from obr_ros.core.settings import Picture
from obr_ros.core.types import DRIVER, Floats
from obr_ros.io.labels import UNLABELLED

Indices = NDArray[np.intp]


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

    @property
    def subjects(self) -> set[str]:
        return {take.subject for take in self.takes}

    @property
    def seats(self) -> set[str]:
        return {take.seat for take in self.takes}

    def labelled(self) -> "Dataset":
        """Without the takes that have no label at all."""
        return replace(self, takes=[take for take in self.takes if (take.labels != UNLABELLED).any()])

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
