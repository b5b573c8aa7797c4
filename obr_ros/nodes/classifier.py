"""Features in, behaviour scores out."""

from pathlib import Path
from typing import Any

from std_srvs.srv import Trigger

from obr_ros.core import types
from obr_ros.core.classifier import ClassifierStage
from obr_ros.core.errors import ObrError
from obr_ros.core.settings import BUNDLE_SECTIONS, Settings
from obr_ros.io import messages
from obr_ros.io.calibration import write_calibration
from obr_ros.msg import Features, Scores
from obr_ros.nodes.base import ObrNode
from obr_ros.nodes.wire import DATA_QOS, MESSAGES
from obr_ros.perception.bundle import trained_scorer


class ClassifierNode(ObrNode):
    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__("classifier", ("cues", "seats", "calibration", *BUNDLE_SECTIONS), settings)
        self._stage = ClassifierStage(self.settings, trained_scorer(self.settings))
        self._publisher = self.create_publisher(Scores, messages.SCORES, DATA_QOS)
        self.create_subscription(Features, messages.FEATURES, self._on_features, DATA_QOS)
        self.create_service(Trigger, "obr/save_calibration", self._save)

    def _save(self, _: Any, response: Any) -> Any:
        try:
            if not (file := self.settings.calibration.file):
                raise ObrError("Set calibration.file to say where to save.")
            seats = write_calibration(Path(file).expanduser(), self._stage.normals.learned())
            response.success, response.message = True, f"Saved {', '.join(seats)} to {file}"
        except (ObrError, OSError) as error:
            response.success, response.message = False, str(error)
        return response

    def _on_features(self, message: Any) -> None:
        try:
            features = messages.read_features(message)
            scores = self._stage.process(features)
        except ObrError as error:
            scores = types.Scores(messages.seconds(message.header.stamp), fault=str(error))
        if scores:
            self._publisher.publish(MESSAGES.scores(scores))
