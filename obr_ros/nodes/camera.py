"""Publishes a camera device, a video file or the drawn driver, raw or as JPEG: whichever has a subscriber."""

import math

from diagnostic_msgs.msg import DiagnosticStatus
from sensor_msgs.msg import CompressedImage
from sensor_msgs.msg import Image as ImageMessage

from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.core.types import Image
from obr_ros.io import messages
from obr_ros.io.frames import frames_of
from obr_ros.io.source import parse_source
from obr_ros.nodes.listeners import wait_for_graph
from obr_ros.nodes.source import SourceNode
from obr_ros.nodes.wire import NEWEST_QOS, compressed_topic, image_message, jpeg_message

REOPEN_S = 0.5
CATCHING_UP = 1.25  # times a recording's own pace
STALL_S = 1.0  # a longer one is not made up for: it shows as a gap in the stamps, as a camera's would


class CameraNode(SourceNode):
    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__("camera", ("source", "camera"), settings)
        self._source = parse_source(self.settings.source)
        if self._source.kind == "bag":
            raise ObrError(f"source: {self._source.name} is a bag, which the player node plays.")
        if self._source.kind == "demo":
            self.get_logger().info("The demo is synthetic: a drawn driver, through the real models.")
        self._pictures = frames_of(self._source, self.settings.camera)
        self._raw = self.create_publisher(ImageMessage, messages.IMAGE, NEWEST_QOS)
        self._jpeg = self.create_publisher(CompressedImage, compressed_topic(self), NEWEST_QOS)
        self._moved = True
        self._frames, self._problem = 0, "no frame yet"
        self.every(1.0, self._report)

    def produce(self) -> None:
        if self._source.kind == "device":
            self._capture()
        else:
            self._play()
        self._problem = "the recording has ended"

    def progressed(self) -> bool:
        """A device's driver can block a read for ever."""
        moved, self._moved = self._moved, False
        return moved or self._source.kind != "device"

    def _capture(self) -> None:
        while True:
            for _, image in self._pictures:
                self._publish(image, self.now_s())
                if self._stop.is_set():
                    return
            self._problem, self._moved = f"camera {self._source.name} gives no picture", True
            cure = "Is it plugged in, free, and open to this user? For a Pi's CSI camera, use topic:/name"
            self.get_logger().error(f"{self._problem}; trying again. {cure}", throttle_duration_sec=60.0)
            if self._stop.wait(REOPEN_S):
                return
            self._pictures = frames_of(self._source, self.settings.camera)

    def _play(self) -> None:
        """At the recording's own pace, stamped with its own intervals."""
        wait_for_graph(self, self._stop, (messages.IMAGE, self._jpeg.topic_name))
        start_s, last_s, behind_s = -math.inf, 0.0, 0.0
        for time_s, image in self._pictures:
            step_s, last_s = time_s - last_s, time_s
            if not self.pace(step_s / CATCHING_UP if behind_s > step_s else step_s):
                return
            now_s = self.now_s()
            if now_s - (start_s + time_s) > max(behind_s, 0.0) + STALL_S:
                start_s = now_s - time_s
            behind_s = now_s - (start_s + time_s)
            self._publish(image, start_s + time_s)

    def _publish(self, image: Image, time_s: float) -> None:
        if self._raw.get_subscription_count():
            self._raw.publish(image_message(image, time_s))
        if self._jpeg.get_subscription_count():
            self._jpeg.publish(jpeg_message(image, time_s, self.settings.camera.jpeg_quality))
        self._frames, self._problem, self._moved = self._frames + 1, "", True

    def _report(self) -> None:
        if self.error:
            raise self.error
        frames, self._frames = self._frames, 0
        problem = self._problem or ("" if frames else "the camera has stalled")
        self.diagnose(DiagnosticStatus.ERROR if problem else DiagnosticStatus.OK, problem or "OK", {"fps": frames})
