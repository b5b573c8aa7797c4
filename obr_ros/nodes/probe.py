"""Listens to a running graph as a user's node would, and notes when each message comes."""

import math
import time
from collections import defaultdict
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.node import Node

from obr_ros import msg
from obr_ros.core.meter import Meter
from obr_ros.core.types import DRIVER
from obr_ros.io import messages
from obr_ros.nodes.wire import DATA_QOS


class ProbeNode(Node):
    def __init__(self, namespace: str) -> None:
        super().__init__("probe", namespace=namespace, start_parameter_services=False)
        self.first_state_s = self.first_frame_s = self.last_frame_s = math.nan  # on the steady clock
        self.start_counting()
        self.create_subscription(msg.Scores, messages.SCORES, self._on_scores, DATA_QOS)
        self.create_subscription(msg.Alert, messages.ALERTS, self._on_alert, DATA_QOS)
        self.create_subscription(msg.CabinState, messages.STATE, self._on_state, 10)
        self.create_subscription(DiagnosticArray, "diagnostics", self._on_diagnostics, 10)

    def start_counting(self) -> None:
        self.meter = Meter()
        self.driver_frames = 0
        self.frame_ages_ms: list[float] = []
        self.alert_ages_ms: list[float] = []
        self.reported: dict[str, list[str]] = defaultdict(list)  # each value of the diagnostics, by its key

    def _age_ms(self, message: Any) -> float:
        return 1e3 * (self.get_clock().now().nanoseconds / 1e9 - messages.seconds(message.header.stamp))

    def _on_scores(self, message: Any) -> None:
        self.frame_ages_ms.append(self._age_ms(message))
        self.meter.add(messages.seconds(message.header.stamp), (), usable=not message.fault)
        self.driver_frames += any(seat.seat == DRIVER for seat in message.seats)
        self.last_frame_s = time.monotonic()
        if math.isnan(self.first_frame_s):
            self.first_frame_s = self.last_frame_s

    def _on_alert(self, message: Any) -> None:
        if message.kind != "not_monitored":  # the watchdog's is stamped with no frame's time
            self.alert_ages_ms.append(self._age_ms(message))

    def _on_state(self, _: Any) -> None:
        if math.isnan(self.first_state_s):
            self.first_state_s = time.monotonic()

    def _on_diagnostics(self, message: Any) -> None:
        for pair in message.status[0].values:
            self.reported[pair.key].append(pair.value)
