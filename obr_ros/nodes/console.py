"""Prints what comes over obr/alerts, and changes of status."""

from collections.abc import Callable
from typing import Any

from rclpy.node import Node

from obr_ros import msg
from obr_ros.core.types import Status
from obr_ros.io import messages
from obr_ros.nodes.wire import DATA_QOS


class ConsoleNode(Node):
    def __init__(self, first_frame_s: Callable[[], float | None]) -> None:
        super().__init__("console", start_parameter_services=False)
        self._first_frame_s = first_frame_s
        self._fault = ""
        self.create_subscription(msg.Alert, messages.ALERTS, self._on_alert, DATA_QOS)
        self.create_subscription(msg.CabinState, messages.STATE, self._on_state, 10)

    def _on_alert(self, message: Any) -> None:
        alert, start_s = messages.read_alert(message), self._first_frame_s()
        elapsed_s = 0.0 if start_s is None else alert.time_s - start_s
        detail = alert.end_reason or f"{alert.severity.name.lower()}, confidence {alert.confidence:.2f}"
        if alert.behavior not in ("", alert.kind):
            detail = f"{alert.behavior}, {detail}"
        print(f"{elapsed_s:7.2f} s  {alert.phase.name.lower():9}  {alert.kind:15}  {alert.seat}: {detail}", flush=True)

    def _on_state(self, message: Any) -> None:
        fault = message.reason if message.status == Status.FAULT and message.active else ""
        if fault and fault != self._fault:
            self.get_logger().error(fault)
        self._fault = fault
