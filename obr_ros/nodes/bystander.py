"""For nodes that only look on. Under `obr run` they share the alerts' process, which their errors must not end."""

from collections.abc import Callable
from typing import Any

from rclpy.node import Node


def contained(node: Node, callback: Callable[[Any], None]) -> Callable[[Any], None]:
    def call(message: Any) -> None:
        try:
            callback(message)
        except Exception as error:
            node.get_logger().error(f"{error!r}. Alerts go on.", throttle_duration_sec=60.0)

    return call
