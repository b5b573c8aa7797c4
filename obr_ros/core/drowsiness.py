"""Drowsiness builds up over minutes: PERCLOS, and repeated yawns or microsleeps."""

import math

from obr_ros.core.gate import Gate
from obr_ros.core.settings import Drowsiness, Rule
from obr_ros.core.timeline import Tick, reached
from obr_ros.core.types import Alert, Phase, SeatScores
from obr_ros.core.window import Window

PERCLOS_CLOSURE = 0.8


class DrowsinessWatch:
    def __init__(self, seat: str, settings: Drowsiness) -> None:
        self.gate = Gate(seat, "drowsiness", Rule(hold_s=0.0, release_s=settings.release_s))
        self._settings = settings
        self.enabled = settings.enabled and seat in settings.seats
        self._watched_s = 0.0
        self._seen, self._shut = Window(settings.perclos_window_s), Window(settings.perclos_window_s)
        self._limits = {"yawning": settings.yawns, "eyes_closed": settings.microsleeps}
        self._counts = {kind: Window(settings.count_window_s) for kind in self._limits}

    @property
    def perclos(self) -> float:
        """NaN until the eyes have been seen for half of the window."""
        enough = reached(self._seen.total, self._settings.perclos_window_s / 2)
        return self._shut.total / self._seen.total if enough else math.nan

    def update(self, tick: Tick, seat: SeatScores, alerts: list[Alert]) -> Alert | None:
        """`alerts` are the seat's other messages of this frame."""
        seen, shut = seat.eye_closure >= 0, seat.eye_closure >= PERCLOS_CLOSURE
        self._watched_s += tick.dt_s * seat.face_visible
        self._seen.add(tick.time_s, tick.dt_s * seen)
        self._shut.add(tick.time_s, tick.dt_s * shut)
        raised = [alert.kind for alert in alerts if alert.phase == Phase.RAISED]
        for kind, count in self._counts.items():
            count.add(tick.time_s, raised.count(kind))
        if not self.enabled or not reached(self._watched_s, self._settings.perclos_window_s):
            return None

        signs = {kind for kind, count in self._counts.items() if count.total >= self._limits[kind]}
        if self.perclos >= self._settings.perclos:
            signs.add("eyes_closed")
        # Raised as a sign shows, so that the driver knows what it is for.
        if showing := signs.intersection(raised + ["eyes_closed"] * shut):
            return self.gate.update(tick, 1.0, min(showing))
        measured = seen or (seat.face_visible and self.gate.behavior == "yawning")
        if seat.face_visible and math.isnan(self.perclos) and not (measured or signs):
            return self.gate.end(tick.time_s, "unmeasurable")
        return self.gate.update(tick, 0.0 if measured and not signs else math.nan)
