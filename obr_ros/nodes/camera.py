"""Publishes a camera device, a video file or the drawn driver."""

import threading
import time
from collections.abc import Iterable
from pathlib import Path

from diagnostic_msgs.msg import DiagnosticStatus
from sensor_msgs.msg import Image as ImageMessage

from obr_ros.core.settings import Settings
from obr_ros.core.types import Image
from obr_ros.io import demo, messages
from obr_ros.io.camera import Device
from obr_ros.io.source import parse_source
from obr_ros.nodes.base import IMAGE_QOS, MESSAGES, ObrNode

GRAPH_WAIT_S = 10.0
REOPEN_S = 0.5


class CameraNode(ObrNode):
    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__("camera", ("source", "camera"), settings)
        self._source = parse_source(self.settings.source)
        self._recording = self._open_recording()
        self._publisher = self.create_publisher(ImageMessage, messages.IMAGE, IMAGE_QOS)
        self._frames, self._problem = 0, "no frame yet"
        self.finished = threading.Event()
        self.error: Exception | None = None
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        self.every(1.0, self._report)

    def close(self, reason: str) -> None:
        self._stop.set()
        self._thread.join(timeout=1.0)

    def _open_recording(self) -> Iterable[tuple[float, Image]]:
        if self._source.kind == "video":
            from obr_ros.io.video import Video  # FFmpeg is 30 MB that a vehicle does not need

            return Video(Path(self._source.name))
        if self._source.kind == "demo":
            self.get_logger().info("The demo is synthetic: a drawn driver, through the real models.")
            return demo.frames(fps=self.settings.camera.fps)
        return ()

    def _run(self) -> None:
        try:
            if self._source.kind == "device":
                self._capture()
            else:
                self._play()
        except Exception as error:  # raised again on the executor's thread, which ends the process
            self.error = error
        self._problem = "the recording has ended"
        self.finished.set()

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
        self._wait_for_graph()
        start_s = steady_start_s = None
        for time_s, image in self._recording:
            if start_s is None or steady_start_s is None:
                start_s, steady_start_s = self.now_s(), time.monotonic()
            # After a stall, carry on from here: a burst would only be dropped by the subscriber.
            steady_start_s = max(steady_start_s, time.monotonic() - time_s - 0.05)
            if self._stop.wait(steady_start_s + time_s - time.monotonic()):
                return
            self._publish(image, start_s + time_s)

    def _wait_for_graph(self) -> None:
        """A recording's first frames come only once."""
        deadline_s = time.monotonic() + GRAPH_WAIT_S
        topics = [self.resolve_topic_name(topic) for topic in (messages.IMAGE, messages.FEATURES, messages.SCORES)]
        while time.monotonic() < deadline_s and not self._stop.wait(0.05):
            if self._publisher.get_subscription_count() and all(map(self.count_subscribers, topics)):
                self._stop.wait(0.2)  # the other nodes may learn of each other a little later than we do
                return

    def _publish(self, image: Image, time_s: float) -> None:
        height, width, channels = image.shape
        message = ImageMessage(
            header=MESSAGES.header(time_s), height=height, width=width, encoding="bgr8", step=width * channels
        )
        message.data.frombytes(image.data.cast("B"))  # assigning would copy it again
        self._publisher.publish(message)
        self._frames, self._problem = self._frames + 1, ""

    def _report(self) -> None:
        if self.error:
            raise self.error
        frames, self._frames = self._frames, 0
        problem = self._problem or ("" if frames else "the camera has stalled")
        self.diagnose(DiagnosticStatus.ERROR if problem else DiagnosticStatus.OK, problem or "OK", {"fps": frames})
