"""The nodes' stages, chained in one object, with no ROS."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from obr_ros.core.alerts import AlertStage
from obr_ros.core.classifier import ClassifierStage
from obr_ros.core.settings import Settings
from obr_ros.core.types import Alert, CabinState, Features, Image, Scores
from obr_ros.io.calibration import write_calibration
from obr_ros.perception.bundle import trained_scorer
from obr_ros.perception.features import FeatureStage


@dataclass(frozen=True)
class Result:
    """What one frame would publish. A late frame is dropped, and has no features or scores."""

    alerts: list[Alert]
    state: CabinState
    features: Features | None = None
    scores: Scores | None = None


class Monitor:
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self._classifier = ClassifierStage(self.settings, trained_scorer(self.settings))
        self._alerts = AlertStage(self.settings)

    @cached_property
    def _features(self) -> FeatureStage:
        """Made on first use, since replaying features needs no models."""
        return FeatureStage(self.settings)

    def process(self, image_bgr: Image, time_s: float, speed_mps: float | None = None) -> Result:
        if speed_mps is not None:
            self._features.speedometer.set(speed_mps, time_s)
        return self.decide(self._features.process(image_bgr, float(time_s)))

    def decide(self, features: Features | None) -> Result:
        """Carry on from features that were extracted earlier."""
        scores = self._classifier.process(features) if features else None
        alerts = self._alerts.process(scores) if scores else None
        return Result(alerts or [], self._alerts.state(), features, scores)

    def reset_calibration(self) -> None:
        self._features.reset_calibration()

    def save_calibration(self, path: str | Path) -> list[str]:
        """For the setting calibration.file. Returns the seats that were saved."""
        return write_calibration(Path(path), self._classifier.normals.learned())

    def finish(self) -> list[Alert]:
        """End the alerts that are still open when the input ends."""
        return self._alerts.finish("end_of_input")
