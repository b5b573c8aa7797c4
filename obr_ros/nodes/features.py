"""Images in, features out."""

import time
from typing import Any

from std_srvs.srv import Trigger

from obr_ros.core.settings import FEATURE_SECTIONS, Settings
from obr_ros.io import messages
from obr_ros.io.codec import BadImageError, decode
from obr_ros.msg import Features
from obr_ros.nodes.base import DATA_QOS, MESSAGES, ObrNode
from obr_ros.nodes.image_input import ImageInput
from obr_ros.nodes.speed_input import SpeedInput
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
        self.every(CHECK_S, self._check_input)

    def _on_image(self, message: Any) -> None:
        self._heard = True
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
