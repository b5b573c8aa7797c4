"""All the alert rules of one seat, and its state."""

from obr_ros.core.behaviors import likeliest
from obr_ros.core.rules import DrowsinessWatch, watch_for
from obr_ros.core.settings import Settings
from obr_ros.core.timeline import Tick
from obr_ros.core.types import Alert, SeatScores, SeatState


class SeatMonitor:
    def __init__(self, seat: str, settings: Settings) -> None:
        self._seat, self._settings = seat, settings
        rules = {kind: rule for kind, rule in settings.rules.items() if rule.enabled}
        self._watches = [watch_for(seat, kind, rule, settings.strict_gate) for kind, rule in rules.items()]
        self._drowsiness = DrowsinessWatch(seat, settings.drowsiness)
        self.gates = [*(watch.gate for watch in self._watches), self._drowsiness.gate]
        self._latest: SeatScores | None = None

    def update(self, tick: Tick, scores: SeatScores | None) -> list[Alert]:
        """Take a good frame. `scores` is None if nobody is seen in the seat."""
        self._latest = scores
        scores = scores or SeatScores(self._seat, {})
        alerts = [alert for watch in self._watches if (alert := watch.update(tick, scores))]
        if drowsy := self._drowsiness.update(tick, scores, alerts):
            alerts.append(drowsy)
        return alerts

    def state(self) -> SeatState:
        if not (seat := self._latest):
            return SeatState(self._seat)
        kinds = [watch.gate.kind for watch in self._watches if watch.measured]
        if self._settings.drowsiness.enabled and seat.face_visible:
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
