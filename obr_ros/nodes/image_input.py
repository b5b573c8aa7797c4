"""Subscribes to an image topic, raw or compressed, whichever it turns out to be."""

import time
from collections.abc import Callable
from typing import Any

from rclpy.exceptions import InvalidTopicNameException
from rclpy.validate_topic_name import validate_topic_name

from obr_ros.core.errors import ObrError
from obr_ros.io import messages
from obr_ros.nodes.base import IMAGE_QOS, ObrNode, message_class
from obr_ros.nodes.listeners import SETTLE_S, listeners, listening

TYPES = ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage")
POLL_S = 0.05
RECORDER_WAIT_S = 3.0


class ImageInput:
    def __init__(self, node: ObrNode, callback: Callable[[Any], None]) -> None:
        source = node.settings.source
        name = source.removeprefix("topic:") if source.startswith("topic:") else messages.IMAGE
        try:
            validate_topic_name(name)
        except InvalidTopicNameException as error:
            raise ObrError(f"source: {error}") from None
        self.topic = node.resolve_topic_name(name)
        self._node, self._name, self._callback = node, name, callback
        # A replay is exact only if the recorder and the classifier start on one frame. But alerts come first.
        self._awaited = listeners(node.settings) if node.settings.record.folder else []
        self._start_s = time.monotonic() + RECORDER_WAIT_S * bool(self._awaited)
        self._timer = node.every(POLL_S, self._look)

    def _look(self) -> None:
        if self._awaited and listening(self._node, self._awaited):
            self._awaited, self._start_s = [], time.monotonic() + SETTLE_S
        if time.monotonic() < self._start_s:
            return
        types = {info.topic_type for info in self._node.get_publishers_info_by_topic(self.topic)}
        for name in TYPES:
            if name in types:
                self._node.create_subscription(message_class(name), self._name, self._callback, IMAGE_QOS)
                self._timer.cancel()
                return
        if types:
            self._node.get_logger().error(f"{self.topic} carries {types.pop()}, not images", once=True)
