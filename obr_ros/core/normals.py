"""Each seat's calibration, as its occupants come and go."""

from dataclasses import dataclass

from obr_ros.core.calibration import NEW_OCCUPANT_S, Calibration
from obr_ros.core.layout import Values
from obr_ros.core.saved_calibration import parse_normals
from obr_ros.core.speed import moving
from obr_ros.core.timeline import reached
from obr_ros.core.types import Features, Floats, SeatFeatures


@dataclass(frozen=True)
class _Occupant:
    number: int
    seen_s: float
    calibration: Calibration


class Normals:
    def __init__(self, saved: str) -> None:
        self._saved = parse_normals(saved)
        self._seats: dict[str, _Occupant] = {}

    def calibration(self, seat: SeatFeatures, frame: Features) -> Calibration:
        if not (last := self._seats.get(seat.seat)):
            calibration = Calibration(self._saved.get(seat.seat) if seat.occupant == 0 else None)
        elif last.number == seat.occupant:
            calibration = last.calibration
        elif not reached(frame.time_s - last.seen_s, NEW_OCCUPANT_S):
            calibration = Calibration()  # nobody left, so this is a reset
        else:
            calibration = last.calibration if moving(frame.speed_mps) else last.calibration.successor()
        self._seats[seat.seat] = _Occupant(seat.occupant, frame.time_s, calibration)
        return calibration

    def latest(self, seat: str) -> Floats:
        """As far as it is learned."""
        return self._seats[seat].calibration.vector

    def learned(self) -> dict[str, Values]:
        return {seat: each.calibration.normal for seat, each in self._seats.items() if each.calibration.progress == 1}

    def clear(self) -> None:
        self._seats.clear()
