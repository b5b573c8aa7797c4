"""What pictures and windows have in common: each is a labelled moment of a take."""

import copy
import logging
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

import numpy as np

from obr_ros.core.errors import ObrError, listed
from obr_ros.core.types import Floats
from obr_ros.io.labels import UNLABELLED
from obr_training.data.dataset import Dataset

log = logging.getLogger(__name__)


class Samples(ABC):
    """Indexed as torch's loaders index a dataset."""

    def __init__(self, data: Dataset, moments: Iterable[tuple[int, int, int]]) -> None:
        self.data, self.augmented = data, False
        table = np.array([each for each in moments if each[2] != UNLABELLED], np.intp).reshape(-1, 3)
        self.takes, self.frames, self.labels = table.T

    def __len__(self) -> int:
        return len(self.labels)

    @abstractmethod
    def __getitem__(self, index: int) -> tuple[Floats, int]:
        """The model's input, and its class."""

    @abstractmethod
    def measured(self, index: int) -> bool:
        """Whether the nodes would run the model on it. Otherwise its class is unknown."""

    def batch(self, indices: Iterable[int]) -> Floats:
        """Their inputs, stacked."""
        return np.stack([self[at][0] for at in indices])

    def drop_unmeasured(self, side: str) -> None:
        kept = np.array([self.measured(at) for at in range(len(self))], bool)
        if not kept.all():
            names = listed(self.data.takes[at].recording for at in self.takes[~kept])
            log.warning("%d %s samples have no measured features, and are left out: %s.", (~kept).sum(), side, names)
        self.takes, self.frames, self.labels = self.takes[kept], self.frames[kept], self.labels[kept]
        lost = [self.data.classes[at] for at in np.flatnonzero(self.data.counts) if at not in self.labels]
        cause = (
            f"No usable {side} sample is left of {listed(lost)}: it is unmeasured, or brief beside span_s or step_s."
        )
        if len(self) < 2 or (lost and side == "training"):
            raise ObrError(cause if lost else f"There are too few {side} samples. Label more.")
        if lost:
            log.warning("%s", cause)

    def only(self, indices: Sequence[int]) -> "Samples":
        part = copy.copy(self)
        part.takes, part.frames, part.labels = (each[list(indices)] for each in (self.takes, self.frames, self.labels))
        return part

    def spread(self, count: int) -> list[int]:
        """That many indices at most, with the classes taking turns."""
        order = np.random.default_rng(0).permutation(len(self))
        turn = np.zeros(len(self), np.intp)
        for label in np.unique(self.labels):
            own = order[self.labels[order] == label]
            turn[own] = np.arange(len(own))
        return np.argsort(turn, kind="stable")[:count].tolist()
