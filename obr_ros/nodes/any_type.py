"""Subscribes to a topic once its publisher shows which of several types it has."""

from collections.abc import Callable, Collection
from typing import Any

from rclpy.exceptions import InvalidTopicNameException
from rclpy.validate_topic_name import validate_topic_name

from obr_ros.core.errors import ObrError
from obr_ros.nodes.base import ObrNode
from obr_ros.nodes.wire import NEWEST_QOS, message_class

POLL_S = 0.05


class AnyTypeSubscription:
    def __init__(self, node: ObrNode, name: str, types: Collection[str], callback: Callable[[Any], None]) -> None:
        try:
            validate_topic_name(name)
        except InvalidTopicNameException as error:
            raise ObrError(str(error)) from None
        self.topic, self.type = node.resolve_topic_name(name), ""
        self._node, self._name, self._types, self._callback = node, name, types, callback
        self._problem = ""
        self._timer = node.every(POLL_S, self._look)

    def _look(self) -> None:
        offered = {info.topic_type for info in self._node.get_publishers_info_by_topic(self.topic)}
        if not (usable := offered.intersection(self._types)):
            if offered:
                self._complain(f"{self.topic} carries {min(offered)}, which is none of {', '.join(self._types)}")
            return
        self.type = max(usable)  # a raw image rather than a compressed one
        self._timer.cancel()
        try:
            self._node.create_subscription(message_class(self.type), self._name, self._callback, NEWEST_QOS)
        except ImportError:
            self._complain(f"{self.topic} carries {self.type}, whose package is not installed")

    def _complain(self, problem: str) -> None:
        if problem != self._problem:
            self._node.get_logger().error(problem)
        self._problem = problem
