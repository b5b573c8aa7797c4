"""The vehicle's speed from the messages that commonly carry it, live or from a bag."""

import math
from collections.abc import Callable
from typing import Any


def _of_twist(twist: Any) -> float:
    return math.hypot(twist.linear.x, twist.linear.y)


SPEED_MPS: dict[str, Callable[[Any], float]] = {
    "geometry_msgs/msg/TwistStamped": lambda message: _of_twist(message.twist),
    "nav_msgs/msg/Odometry": lambda message: _of_twist(message.twist.twist),
    "std_msgs/msg/Float32": lambda message: message.data,
    "autoware_vehicle_msgs/msg/VelocityReport": lambda message: message.longitudinal_velocity,
    "autoware_auto_vehicle_msgs/msg/VelocityReport": lambda message: message.longitudinal_velocity,
}
