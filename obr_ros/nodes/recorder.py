"""Our topics in, a bag out. Its failure is reported and stops nothing else, and a new bag is tried."""

import time
from functools import partial
from typing import Any

from diagnostic_msgs.msg import DiagnosticStatus

from obr_ros.core.settings import Settings
from obr_ros.io import messages
from obr_ros.io.bag.recorder import Recorder
from obr_ros.io.bag.records import Topic
from obr_ros.io.bag.settings import SETTINGS
from obr_ros.nodes.base import ObrNode
from obr_ros.nodes.image_input import ImageInput
from obr_ros.nodes.wire import DATA_QOS, compressed_topic, message_class

RETRY_S = 5.0
TYPES = {
    messages.SCORES: "Scores",
    messages.ALERTS: "Alert",
    messages.STATE: "CabinState",
    messages.FEATURES: "Features",
}


class RecorderNode(ObrNode):
    LINGER_S = 0.4  # for the ends of the open alerts, when every process is stopped at once

    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__("recorder", ("source", "record"), settings)
        self._recorder = Recorder(self.settings, self.resolve_topic_name(SETTINGS))
        self._said, self._retry_s = "", 0.0
        for name, kind in TYPES.items():
            topic = Topic(self.resolve_topic_name(name), f"obr_ros/msg/{kind}")
            self.create_subscription(message_class(topic.type), name, partial(self._on_data, topic), DATA_QOS, raw=True)
        if self.settings.record.pictures:
            self._picture_topic = compressed_topic(self)
            ImageInput(self, self._on_image)
        self.every(1.0, self._report)

    def close(self, reason: str) -> None:
        self._recorder.close()
        self.error = self.error or self._recorder.error
        if dropped := self._recorder.dropped_pictures:
            self.get_logger().warning(f"{dropped} pictures were not recorded")

    def _on_data(self, topic: Topic, data: bytes) -> None:
        self._recorder.add(topic, self.now_s(), data)

    def _on_image(self, message: Any) -> None:
        now_s = self.now_s()
        self._recorder.add_image(self._picture_topic, now_s, messages.seconds(message.header.stamp) or now_s, message)

    def _report(self) -> None:
        recorder = self._recorder
        self.error = recorder.error or self.error
        error, dropped = recorder.error or (None if recorder.saved else self.error), recorder.dropped_pictures
        if recorder.error and recorder.stopped and time.monotonic() > self._retry_s:
            self._recorder = Recorder(self.settings, self.resolve_topic_name(SETTINGS))
            self._retry_s = time.monotonic() + RETRY_S
        text = f"{error} Alerts go on." if error else f"Recording to {recorder.folder or 'a disk that is slow'}"
        if text != self._said and error:
            self.get_logger().error(text)
        elif text != self._said:
            self.get_logger().info(text)
        self._said = text
        level = DiagnosticStatus.ERROR if error else DiagnosticStatus.WARN if dropped else DiagnosticStatus.OK
        self.diagnose(level, text, {"dropped_pictures": dropped})
