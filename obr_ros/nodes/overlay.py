"""Images, features and state in; the annotated picture out. It draws only while somebody subscribes."""

import time
from collections import deque
from contextlib import suppress
from typing import Any

from sensor_msgs.msg import Image as ImageMessage

from obr_ros import msg
from obr_ros.core.errors import ObrError
from obr_ros.core.meter import Meter
from obr_ros.core.settings import Settings
from obr_ros.core.timeline import GAP_S, TOLERANCE_S
from obr_ros.core.types import CabinState, Features, Image, Status
from obr_ros.io import messages
from obr_ros.io.codec import BadImageError, decode
from obr_ros.io.source import OVERLAY
from obr_ros.nodes.base import ObrNode
from obr_ros.nodes.bystander import contained
from obr_ros.nodes.image_input import ImageInput
from obr_ros.nodes.wire import DATA_QOS, image_message
from obr_ros.report.overlay import draw_overlay

KEPT_IMAGES = 5


class OverlayNode(ObrNode):
    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__("overlay", ("source", "overlay", "picture", "seats"), settings)
        self._images: deque[Any] = deque(maxlen=KEPT_IMAGES)
        self._state = CabinState(Status.UNKNOWN, "waiting for the monitor", (), ())
        self._meter, self._heard_s = Meter(), 0.0
        self._publisher = self.create_publisher(ImageMessage, OVERLAY, 1)  # reliable, which every viewer hears
        ImageInput(self, lambda image: self._images.append(image))  # rclpy cannot inspect a built-in
        self.create_subscription(msg.Features, messages.FEATURES, contained(self, self._on_features), DATA_QOS)
        self.create_subscription(msg.CabinState, messages.STATE, contained(self, self._on_state), 10)

    def _on_features(self, message: Any) -> None:
        with suppress(ObrError):  # another layout, which the state reports
            features = messages.read_features(message)
            self._meter.add(features.time_s, (), usable=True)
            self._heard_s = time.monotonic()
            self._draw(features, features.time_s, self._meter.fps)

    def _on_state(self, message: Any) -> None:
        self._state = messages.read_state(message)
        if time.monotonic() - self._heard_s > GAP_S:  # the last picture must not stay up as if all were well
            self._images.clear()
            self._draw(None, messages.seconds(message.header.stamp), 0.0)

    def _draw(self, features: Features | None, time_s: float, fps: float) -> None:
        if self._publisher.get_subscription_count():
            self._publisher.publish(
                image_message(draw_overlay(self._image(time_s), features, self._state, fps, self.settings), time_s)
            )

    def _image(self, time_s: float) -> Image | None:
        """The frame's own if we have caught it, and otherwise the newest."""
        own = [each for each in self._images if abs(messages.seconds(each.header.stamp) - time_s) < TOLERANCE_S]
        with suppress(BadImageError):
            return decode((own or self._images)[-1]) if self._images else None
        return None
