"""The alerts stage: scores to alerts and the cabin's state."""

from dataclasses import replace

from obr_ros.core.gate import Gate
from obr_ros.core.health import Health
from obr_ros.core.seat_monitor import SeatMonitor
from obr_ros.core.settings import Settings
from obr_ros.core.timeline import GAP_S, Timeline
from obr_ros.core.types import Alert, CabinState, Scores, SeatState, Status


class AlertStage:
    def __init__(self, settings: Settings, source: str = "") -> None:
        self._settings, self._source = settings, source
        self._start()

    def _start(self) -> None:
        self._timeline = Timeline()
        self._skipped_s = 0.0
        self._health = Health(self._settings.not_monitored, self._source, self._settings.landmarks)
        self._seats = {name: SeatMonitor(name, self._settings) for name in self._settings.seats.names}

    def process(self, scores: Scores) -> list[Alert] | None:
        """The messages that this frame causes, or None if it is late."""
        last_s = self._timeline.last_s
        if not (tick := self._timeline.advance(scores.time_s)):
            return None
        if tick.restarted:
            self._timeline.last_s = last_s
            ended = self.finish("time_jumped_back")
            self._health.distrust()
            return ended + (self.process(scores) or [])

        # Replayed, a gap raises what the watchdog raised live.
        alerts = self.silence(tick.gap_s, tick.time_s) if tick.gap_s else []
        seen = {seat.seat: seat for seat in scores.seats}
        if alert := self._health.frame(tick, scores.fault, seen):
            alerts.append(alert)
        if tick.gap_s:
            self._skipped_s = 0.0  # bad frames before a gap say nothing of what is seen after it
        if scores.fault:
            self._skipped_s += tick.dt_s
        else:
            # A few bad frames count as lost ones do: towards the next good one. Or they would slow every timer.
            if 0 < self._skipped_s <= GAP_S - tick.dt_s:
                tick = replace(tick, dt_s=tick.dt_s + self._skipped_s)
            self._skipped_s = 0.0
            for name, seat in self._seats.items():
                alerts += seat.update(tick, seen.get(name), scores.speed_mps)
        return alerts

    def silence(self, silent_s: float, now_s: float) -> list[Alert]:
        """For a watchdog: say how long it has been since the last frame."""
        return [alert] if (alert := self._health.silence(silent_s, now_s)) else []

    def finish(self, reason: str) -> list[Alert]:
        """End every open alert, and start afresh."""
        time_s = self._timeline.last_s or 0.0
        alerts = [alert for gate in self._gates() if (alert := gate.end(time_s, reason))]
        self._start()
        return alerts

    def state(self, silent_s: float = 0.0) -> CabinState:
        status, reason = self._health.status(silent_s)
        seats = (SeatState(name) if status == Status.FAULT else seat.state() for name, seat in self._seats.items())
        return CabinState(status, reason, tuple(seats), tuple(gate.active for gate in self._gates() if gate.active))

    def _gates(self) -> list[Gate]:
        return [self._health.gate, *(gate for seat in self._seats.values() for gate in seat.gates)]
