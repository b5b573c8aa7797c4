"""Images in, features out."""

import time
from typing import Any

from diagnostic_msgs.msg import DiagnosticStatus
from std_srvs.srv import Trigger

from obr_ros.core.load import TOO_BUSY, Load
from obr_ros.core.settings import FEATURE_SECTIONS, Settings
from obr_ros.io import messages
from obr_ros.io.codec import BadImageError, decode
from obr_ros.msg import Features
from obr_ros.nodes.base import ObrNode
from obr_ros.nodes.image_input import ImageInput
from obr_ros.nodes.speed_input import SpeedInput
from obr_ros.nodes.wire import DATA_QOS, MESSAGES
from obr_ros.perception.features import FeatureStage

CHECK_S = 2.0
MOST_CAUSES = 20


class FeaturesNode(ObrNode):
    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__("features", ("source", *FEATURE_SECTIONS), settings)
        self._stage = FeatureStage(self.settings)
        self._publisher = self.create_publisher(Features, messages.FEATURES, DATA_QOS)
        self._input = ImageInput(self, self._on_image)
        self._speed = SpeedInput(self)
        self.create_service(Trigger, "obr/reset_calibration", self._reset)
        self._heard = False
        self._logged: set[str] = set()
        self._waiting: Any = None
        self._load = Load()
        self.every(CHECK_S, self._check_input)
        self.every(1.0, self._report)

    def _on_image(self, message: Any) -> None:
        """The work queues up behind the executor's other events, or a backlog of images would starve the timers."""
        if self._waiting is None:
            self.executor.create_task(self._process)
        self._waiting, self._heard = message, True

    def _process(self) -> None:
        message, self._waiting = self._waiting, None
        start_s, now_s = time.perf_counter(), self.now_s()
        time_s = messages.seconds(message.header.stamp) or now_s
        self._stage.speedometer.set(self._speed.speed_mps, time_s - self._speed.age_s())
        try:
            image = decode(message)
        except BadImageError as error:
            self._log_once(str(error))
            features = self._stage.reject(str(error), time_s)
        else:
            age_s = now_s - time_s if 0 < now_s - time_s < 1 else 0.0  # otherwise the stamp is on another clock
            features = self._stage.process(image, time_s, 1e3 * (age_s + time.perf_counter() - start_s))
        if features:
            self._publisher.publish(MESSAGES.features(features))
        else:
            self._log_once("its stamp is no later than the last frame's")
        self._load.add(time_s, time.perf_counter() - start_s)
        self._stage.slow_share = self._load.share

    def _report(self) -> None:
        load, problem = self._load, ""
        body_hz = self.settings.body_hz * load.share
        if load.share < 1:
            problem = f"the machine is too busy: body and bundle run at {load.share:.0%} of their rates"
            problem += ", and still frames may be dropped" if load.busy > TOO_BUSY else ", so that the eyes keep theirs"
        values = {"body_hz": f"{body_hz:g}", "busy_percent": f"{100 * load.busy:.0f}"}
        self.diagnose(DiagnosticStatus.WARN if problem else DiagnosticStatus.OK, problem or "OK", values)

    def _reset(self, _: Any, response: Any) -> Any:
        self._stage.reset_calibration()
        response.success, response.message = True, "Seats and people are being learned afresh."
        return response

    def _log_once(self, cause: str) -> None:
        if cause not in self._logged and len(self._logged) < MOST_CAUSES:
            self._logged.add(cause)
            self.get_logger().warning(f"Dropping frames from {self._input.topic}: {cause}")

    def _check_input(self) -> None:
        if not self._heard:
            self.get_logger().warning(f"Waiting for images on {self._input.topic}", throttle_duration_sec=30.0)
        self._heard = False
