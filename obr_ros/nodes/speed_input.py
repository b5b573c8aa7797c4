"""The vehicle's latest speed, and its age. Its stamps are ignored: they may be on another clock than the images'."""

import math
import time
from typing import Any

from obr_ros.io.messages import SPEED
from obr_ros.io.source import parse_source
from obr_ros.io.speed import SPEED_MPS
from obr_ros.nodes.any_type import AnyTypeSubscription
from obr_ros.nodes.base import ObrNode


class SpeedInput:
    def __init__(self, node: ObrNode) -> None:
        self.speed_mps = self._heard_s = math.nan
        if topic := node.settings.speed.topic:
            # A bag names its speed's topic, and a player must not publish on the vehicle's own.
            topic = SPEED if parse_source(node.settings.source).kind == "bag" else topic
            self._subscription = AnyTypeSubscription(node, topic, SPEED_MPS, self._on_speed)

    def age_s(self) -> float:
        return time.monotonic() - self._heard_s

    def _on_speed(self, message: Any) -> None:
        self.speed_mps, self._heard_s = SPEED_MPS[self._subscription.type](message), time.monotonic()
