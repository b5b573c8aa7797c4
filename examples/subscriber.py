#!/usr/bin/env python3
"""A subscriber to copy. It acts on alerts, and treats a state that has expired as a fault."""

import time
from contextlib import suppress

import rclpy
from rclpy.clock import Clock, ClockType
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node

from obr_ros.msg import Alert, CabinState

STATUSES = {CabinState.STATUS_OK: "ok", CabinState.STATUS_DEGRADED: "degraded"}  # any other is a fault


def tell_the_driver(monitoring: str, warnings: dict[str, int]) -> None:
    """Called on every change. Put your lamps and chimes here. `warnings` has each open kind's severity."""
    print(f"monitoring={monitoring} warnings={warnings}", flush=True)


class Subscriber(Node):
    def __init__(self) -> None:
        super().__init__("obr_subscriber")
        self._monitoring, self._expires_s = "fault", 0.0
        self._open: dict[str, Alert] = {}
        self._told: object = None
        self.create_subscription(CabinState, "obr/state", self._on_state, 1)  # an older state is worth nothing
        self.create_subscription(Alert, "obr/alerts", self._on_alert, 100)
        # On the steady clock, which neither a step of the wall clock nor a paused /clock can stop.
        self.create_timer(0.05, self._act, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def _on_state(self, state: CabinState) -> None:
        self._monitoring = STATUSES.get(state.status, "fault")
        self._expires_s = time.monotonic() + state.valid_for.sec + state.valid_for.nanosec / 1e9
        # The state has the last word: we may have joined late, and a node that is killed ends no alerts.
        self._open = {alert.id: alert for alert in state.active}
        self._act()

    def _on_alert(self, alert: Alert) -> None:
        """Up to 0.2 s sooner than the state."""
        if alert.phase == Alert.PHASE_ENDED:
            self._open.pop(alert.id, None)
        else:
            self._open[alert.id] = alert
        self._act()

    def _act(self) -> None:
        monitoring = self._monitoring if time.monotonic() < self._expires_s else "fault"
        warnings = {alert.kind: alert.severity for alert in self._open.values() if alert.seat == "driver"}
        if (monitoring, warnings) != self._told:
            self._told = monitoring, warnings
            tell_the_driver(monitoring, warnings)


if __name__ == "__main__":
    rclpy.init()
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(Subscriber())
    rclpy.try_shutdown()
