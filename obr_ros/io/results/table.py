"""One seat's frames by column, as evaluation and the report read them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from obr_ros.core.types import Scores, SeatScores

MEASURES: dict[str, Any] = {each.name: each.type for each in fields(SeatScores) if each.name not in ("seat", "scores")}

Doubles = NDArray[np.float64]


@dataclass(frozen=True)
class SeatTable:
    """A row for every frame of the recording. Where the seat is not occupied, its own values are NaN."""

    seat: str
    classes: tuple[str, ...]
    time_s: Doubles
    fault: NDArray[np.object_]
    speed_mps: Doubles
    occupied: NDArray[np.bool_]
    state: Doubles  # frames x MEASURES
    scores: Doubles  # frames x classes
    features: Doubles  # frames x the features that were asked for

    @classmethod
    def joined(cls, parts: Sequence["SeatTable"]) -> "SeatTable":
        columns = (np.concatenate([getattr(part, each.name) for part in parts]) for each in fields(cls)[2:])
        return cls(parts[0].seat, parts[0].classes, *columns)

    def frame(self, at: int) -> Scores:
        """What the alerts stage was given of this seat. No other seat bears on its alerts."""
        seats = (self._seat_scores(at),) if self.occupied[at] else ()
        return Scores(float(self.time_s[at]), seats, self.fault[at], float(self.speed_mps[at]))

    def frames(self) -> Iterator[Scores]:
        return map(self.frame, range(len(self.time_s)))

    def _seat_scores(self, at: int) -> SeatScores:
        state = (kind(value) for kind, value in zip(MEASURES.values(), self.state[at].tolist(), strict=True))
        return SeatScores(self.seat, dict(zip(self.classes, self.scores[at].tolist(), strict=True)), *state)
