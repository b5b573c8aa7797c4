"""Frames by column, as evaluation and the report read them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from obr_ros.core.types import Scores, SeatScores

MEASURES = {each.name: each.type for each in fields(SeatScores) if each.name not in ("seat", "scores")}

Doubles = NDArray[np.float64]


@dataclass(frozen=True)
class FrameTable:
    """Rows of frames.csv, by column. A frame has a row for each seat, or one with no seat if it shows nobody."""

    classes: tuple[str, ...]
    time_s: Doubles
    seat: NDArray[np.object_]
    fault: NDArray[np.object_]
    speed_mps: Doubles
    state: Doubles  # rows x MEASURES
    scores: Doubles  # rows x classes
    features: Doubles  # rows x the features that were asked for

    def frame(self, rows: Sequence[int]) -> Scores:
        """What the alerts stage was given for the frame that has these rows."""
        seats = tuple(self._seat_scores(row) for row in rows if self.seat[row])
        return Scores(float(self.time_s[rows[0]]), seats, self.fault[rows[0]], float(self.speed_mps[rows[0]]))

    def _seat_scores(self, row: int) -> SeatScores:
        kinds: Any = MEASURES.values()
        state = (kind(value) for kind, value in zip(kinds, self.state[row].tolist(), strict=True))
        return SeatScores(self.seat[row], dict(zip(self.classes, self.scores[row].tolist(), strict=True)), *state)

    @property
    def frame_bounds(self) -> NDArray[np.intp]:
        """Frame i has the rows from bounds[i] up to bounds[i + 1]."""
        return np.flatnonzero(np.diff(self.time_s, prepend=-np.inf, append=np.inf))

    def replay(self) -> Iterator[Scores]:
        bounds = self.frame_bounds.tolist()
        return map(self.frame, map(range, bounds, bounds[1:]))
