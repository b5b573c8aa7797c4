"""The window of frames that a sequence model reads. Live and training cut it with this same code."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from obr_ros.core.timeline import GAP_S, TOLERANCE_S
from obr_ros.core.types import Floats

Times = NDArray[np.float64]


@dataclass(frozen=True)
class Sampling:
    span_s: float
    samples: int

    def rows(self, time_s: Times, end: int) -> NDArray[np.intp]:
        """The newest frame at each of the evenly spaced times up to frame `end`. The first stands in for any before."""
        wanted_s = time_s[end] - np.arange(self.samples)[::-1] * self.span_s / self.samples
        return np.clip(np.searchsorted(time_s, wanted_s + TOLERANCE_S, "right") - 1, 0, end)


class Run:
    """Tells where one seat's frames break off: no window crosses a gap, a loop or a change of occupant."""

    def __init__(self) -> None:
        self._last = math.nan, 0

    def breaks(self, time_s: float, occupant: int) -> bool:
        (last_s, last_occupant), self._last = self._last, (time_s, occupant)
        return occupant != last_occupant or not 0 < time_s - last_s <= GAP_S + TOLERANCE_S


class History:
    """One seat's recent frames."""

    def __init__(self, sampling: Sampling) -> None:
        self._sampling, self._run = sampling, Run()
        self._frames: deque[tuple[float, Floats]] = deque()

    def add(self, time_s: float, occupant: int, row: Floats) -> None:
        if self._run.breaks(time_s, occupant):
            self._frames.clear()
        self._frames.append((time_s, row))
        while time_s - self._frames[0][0] > self._sampling.span_s + 2 * GAP_S:
            self._frames.popleft()

    def window(self) -> Floats:
        rows = self._sampling.rows(np.array([time_s for time_s, _ in self._frames]), len(self._frames) - 1)
        return np.stack([self._frames[row][1] for row in rows.tolist()])
