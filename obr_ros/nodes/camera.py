"""Publishes a camera device, a video file or the drawn driver."""

from collections.abc import Iterable
from pathlib import Path

from diagnostic_msgs.msg import DiagnosticStatus
from sensor_msgs.msg import Image as ImageMessage

from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.core.types import Image
from obr_ros.io import messages
from obr_ros.io.camera import Device
from obr_ros.io.demo import demo_frames
from obr_ros.io.source import parse_source
from obr_ros.nodes.base import NEWEST_QOS, image_message
from obr_ros.nodes.listeners import wait_for_graph
from obr_ros.nodes.source import SourceNode

REOPEN_S = 0.5


class CameraNode(SourceNode):
    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__("camera", ("source", "camera"), settings)
        self._source = parse_source(self.settings.source)
        if self._source.kind == "bag":
            raise ObrError(f"source: {self._source.name} is a bag, which the player node plays.")
        self._recording = self._open_recording()
        self._publisher = self.create_publisher(ImageMessage, messages.IMAGE, NEWEST_QOS)
        self._frames, self._problem = 0, "no frame yet"
        self.start_thread()
        self.every(1.0, self._report)

    def produce(self) -> None:
        if self._source.kind == "device":
            self._capture()
        else:
            self._play()
        self._problem = "the recording has ended"

    def _open_recording(self) -> Iterable[tuple[float, Image]]:
        if self._source.kind == "video":
            from obr_ros.io.video import Video  # FFmpeg is 30 MB that a vehicle does not need

            return Video(Path(self._source.name))
        if self._source.kind == "demo":
            self.get_logger().info("The demo is synthetic: a drawn driver, through the real models.")
            return demo_frames(self.settings.camera.fps)
        return ()

    def _capture(self) -> None:
        device = Device(self._source.name, self.settings.camera)
        missing = f"camera {self._source.name} gives no picture; trying again (for a Pi's CSI camera, use topic:/name)"
        while not self._stop.is_set():
            if (image := device.read()) is not None:
                self._publish(image, self.now_s())
                continue
            if self._problem != missing:
                self.get_logger().error(missing)
            self._problem = missing
            self._stop.wait(REOPEN_S)
        device.close()

    def _play(self) -> None:
        """At the recording's own pace, stamped with its own intervals."""
        wait_for_graph(self, self._stop)
        start_s, last_s = None, 0.0
        for time_s, image in self._recording:
            if not self.pace(time_s - last_s):
                return
            start_s, last_s = self.now_s() if start_s is None else start_s, time_s
            self._publish(image, start_s + time_s)

    def _publish(self, image: Image, time_s: float) -> None:
        self._publisher.publish(image_message(image, time_s))
        self._frames, self._problem = self._frames + 1, ""

    def _report(self) -> None:
        if self.error:
            raise self.error
        frames, self._frames = self._frames, 0
        problem = self._problem or ("" if frames else "the camera has stalled")
        self.diagnose(DiagnosticStatus.ERROR if problem else DiagnosticStatus.OK, problem or "OK", {"fps": frames})
