"""The vehicle's speed from the messages that commonly carry it, live or from a bag."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from obr_ros.core.speed import Speedometer


def _of_twist(twist: Any) -> float:
    return math.hypot(twist.linear.x, twist.linear.y)


SPEED_MPS: dict[str, Callable[[Any], float]] = {
    "geometry_msgs/msg/TwistStamped": lambda message: _of_twist(message.twist),
    "nav_msgs/msg/Odometry": lambda message: _of_twist(message.twist.twist),
    "std_msgs/msg/Float32": lambda message: message.data,
    "autoware_vehicle_msgs/msg/VelocityReport": lambda message: message.longitudinal_velocity,
    "autoware_auto_vehicle_msgs/msg/VelocityReport": lambda message: message.longitudinal_velocity,
}
# Autoware's message, for reading it from a bag where Autoware is not installed.
VELOCITY_REPORT = (
    "std_msgs/Header header\nfloat32 longitudinal_velocity\nfloat32 lateral_velocity\nfloat32 heading_rate"
)


class RecordedSpeed:
    """Plays a recording's (time, speed) pairs alongside its frames."""

    def __init__(self, samples: Iterator[tuple[float, float]], timeout_s: float) -> None:
        self._samples, self._next = samples, next(samples, None)
        self._speedometer = Speedometer(timeout_s)

    def at(self, time_s: float) -> float:
        while self._next and self._next[0] <= time_s:
            self._speedometer.set(self._next[1], self._next[0])
            self._next = next(self._samples, None)
        return self._speedometer.speed_mps(time_s)
