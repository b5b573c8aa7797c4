"""Scores in; alerts, state and diagnostics out. It keeps publishing when everything upstream has stopped."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from diagnostic_msgs.msg import DiagnosticStatus

from obr_ros import msg
from obr_ros.core.alerts import AlertStage
from obr_ros.core.meter import Meter
from obr_ros.core.settings import Settings
from obr_ros.core.timeline import GAP_S
from obr_ros.core.types import Alert, CabinState, SeatState, Status
from obr_ros.io import messages
from obr_ros.io.source import parse_source
from obr_ros.nodes.base import ObrNode
from obr_ros.nodes.lateness import Lateness
from obr_ros.nodes.wire import DATA_QOS, MESSAGES

SECTIONS = ("source", "seats", "strict_gate", "drowsiness", "not_monitored", "landmarks", *Settings().rule_sections)
WATCHDOG_S = 0.1
MOST_FPS = 500
LATE = "frames are decided over 0.5 s after their stamps: the link or machine is slow, or the camera's clock is behind"
CRAWLING = "the frames' stamps hardly advance"
LEVELS = {
    Status.UNKNOWN: DiagnosticStatus.STALE,
    Status.OK: DiagnosticStatus.OK,
    Status.DEGRADED: DiagnosticStatus.WARN,
    Status.FAULT: DiagnosticStatus.ERROR,
}


class AlertsNode(ObrNode):
    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__("alerts", SECTIONS, settings)
        self._stage = AlertStage(self.settings, self.settings.source)
        self._meter = Meter()
        self._simulated = self.get_parameter("use_sim_time").value
        self._heard_s, self._heard_ros_s = time.monotonic(), 0.0
        self._lateness, self._replay = Lateness(), parse_source(self.settings.source).kind == "bag"
        self.first_frame_s: float | None = None
        self._alerts = self.create_publisher(msg.Alert, messages.ALERTS, DATA_QOS)
        self._state = self.create_publisher(msg.CabinState, messages.STATE, 10)
        self.create_subscription(msg.Scores, messages.SCORES, self._on_scores, DATA_QOS)
        self.every(WATCHDOG_S, lambda: self._publish(self._stage.silence(self._silent_s(), self.now_s())))
        self.every(messages.STATE_PERIOD_S, lambda: self._publish_state(self._current_state()))
        self.every(1.0, self._report)

    def close(self, reason: str) -> None:
        self._publish(self._stage.finish(reason))
        self._publish_state(replace(self._stage.state(), reason=reason))

    def _on_scores(self, message: Any) -> None:
        start_s = time.perf_counter()
        scores = messages.read_scores(message)
        if (alerts := self._stage.process(scores)) is None:
            return
        decided_s = time.perf_counter()
        self._publish(alerts)
        self._heard_s, self._heard_ros_s = time.monotonic(), self.now_s()
        self._lateness.add(scores.time_s, self._heard_ros_s, self._heard_ros_s if self._simulated else self._heard_s)
        if self.first_frame_s is None:
            self.first_frame_s = scores.time_s
        *upstream_ms, scoring_ms = scores.stage_ms or (0.0,)
        own_ms = scoring_ms + 1e3 * (decided_s - start_s), 1e3 * (time.perf_counter() - decided_s)
        self._meter.add(scores.time_s, (*upstream_ms, *own_ms), usable=not scores.fault)

    def _silent_s(self) -> float:
        """On the steady clock; but a simulated clock that stands still stops this too."""
        silent_s = time.monotonic() - self._heard_s
        if not self._simulated:
            return silent_s
        now_s = self.now_s()
        if not 0 < self._heard_ros_s <= now_s:  # the clock has only just started, or has gone back
            self._heard_ros_s = now_s
        return min(silent_s, now_s - self._heard_ros_s)

    def _current_state(self) -> CabinState:
        state = self._stage.state(self._silent_s())
        if self._simulated and state.status != Status.FAULT and time.monotonic() - self._heard_s > GAP_S:
            seats = tuple(SeatState(seat.seat) for seat in state.seats)
            return replace(state, status=Status.UNKNOWN, reason="the simulated clock is paused", seats=seats)
        if state.status != Status.FAULT and self._meter.fps > MOST_FPS:
            return replace(state, status=Status.FAULT, reason=CRAWLING)
        if state.status == Status.OK and self._lateness.late_s > GAP_S and not self._replay:
            return replace(state, status=Status.DEGRADED, reason=LATE)
        return state

    def _publish(self, alerts: Iterable[Alert]) -> None:
        for alert in alerts:
            self._alerts.publish(MESSAGES.alert(alert))

    def _publish_state(self, state: CabinState) -> None:
        self._state.publish(MESSAGES.state(state, self.now_s()))

    def _report(self) -> None:
        state, meter = self._current_state(), self._meter
        values: dict[str, object] = {
            "fps": f"{meter.fps if self._silent_s() <= GAP_S else 0:.1f}",
            "frames": meter.frames,
            "frame_age_ms": f"{1e3 * self._lateness.late_s:.0f}",
            "dropped_frames": meter.dropped,
            "unusable_frames": meter.unusable,
        }
        for stage, (median, p95) in meter.stage_ms().items():
            values |= {f"{stage}_median_ms": f"{median:.2f}", f"{stage}_p95_ms": f"{p95:.2f}"}
        self.diagnose(LEVELS[state.status], state.reason or "OK", values)
