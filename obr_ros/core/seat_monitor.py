"""All the alert rules of one seat, and its state."""

from obr_ros.core.behaviors import likeliest
from obr_ros.core.drowsiness import DrowsinessWatch
from obr_ros.core.gate import Gate
from obr_ros.core.rules import watch_for
from obr_ros.core.settings import Settings
from obr_ros.core.speed import moving
from obr_ros.core.timeline import Tick, reached
from obr_ros.core.types import DRIVER, Alert, SeatScores, SeatState

LEFT_S = 10.0  # a passenger who is unseen for this long has got out; a driver may have slumped


class SeatMonitor:
    def __init__(self, seat: str, settings: Settings) -> None:
        self._seat, self._settings = seat, settings
        rules = {kind: rule for kind, rule in settings.rules.items() if rule.enabled and seat in rule.seats}
        self._watches = [watch_for(seat, kind, rule, settings) for kind, rule in rules.items()]
        self._drowsiness = DrowsinessWatch(seat, settings.drowsiness)
        self._latest: SeatScores | None = None
        self._empty_s = 0.0

    @property
    def gates(self) -> list[Gate]:
        return [*(watch.gate for watch in self._watches), self._drowsiness.gate]

    def update(self, tick: Tick, scores: SeatScores | None, speed_mps: float) -> list[Alert]:
        """Take a good frame. `scores` is None if nobody is seen in the seat."""
        self._latest = scores
        was_empty, self._empty_s = reached(self._empty_s, LEFT_S), 0.0 if scores else self._empty_s + tick.dt_s
        if self._seat != DRIVER and reached(self._empty_s, LEFT_S):
            return [alert for gate in self.gates if (alert := gate.end(tick.time_s, "seat_empty"))]
        alerts: list[Alert] = []
        if scores and was_empty and not moving(speed_mps):  # someone else, or rested
            alerts += filter(None, [self._drowsiness.gate.end(tick.time_s, "seat_empty")])
            self._drowsiness = DrowsinessWatch(self._seat, self._settings.drowsiness)
        scores, speed_kmh = scores or SeatScores(self._seat, {}), 3.6 * speed_mps
        alerts += [alert for watch in self._watches if (alert := watch.update(tick, scores, speed_kmh))]
        if drowsy := self._drowsiness.update(tick, scores, alerts):
            alerts.append(drowsy)
        return alerts

    def state(self) -> SeatState:
        if not (seat := self._latest):
            return SeatState(self._seat)
        kinds = [watch.gate.kind for watch in self._watches if watch.measured]
        if self._drowsiness.enabled and seat.face_visible:
            kinds.append("drowsiness")
        behavior, confidence = likeliest(seat.scores)
        return SeatState(
            seat=self._seat,
            occupied=True,
            face_visible=seat.face_visible,
            behavior=behavior,
            confidence=confidence,
            gaze_yaw_deg=seat.gaze_yaw_deg,
            gaze_pitch_deg=seat.gaze_pitch_deg,
            eye_closure=seat.eye_closure,
            perclos=self._drowsiness.perclos,
            calibration=seat.calibration,
            monitored_kinds=tuple(kinds),
        )
