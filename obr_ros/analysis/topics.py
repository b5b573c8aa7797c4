"""topics.mcap: what the nodes would have published. Foxglove opens it, and it replays like any bag of features."""

from collections.abc import Iterable
from pathlib import Path

from obr_ros.core.settings import Settings
from obr_ros.core.types import Alert
from obr_ros.io import messages
from obr_ros.io.bag.cdr import MESSAGES
from obr_ros.io.bag.writer import BagWriter
from obr_ros.monitor import Result


class TopicsWriter:
    def __init__(self, path: Path, settings: Settings) -> None:
        self._bag = BagWriter(path, settings)
        self._state_period: float | None = None

    def add(self, result: Result) -> None:
        if not (result.features and result.scores):
            return
        time_s = result.scores.time_s
        self._bag.add(f"/{messages.FEATURES}", time_s, MESSAGES.features(result.features))
        self._bag.add(f"/{messages.SCORES}", time_s, MESSAGES.scores(result.scores))
        self.add_alerts(result.alerts)
        if (period := time_s // messages.STATE_PERIOD_S) != self._state_period:
            self._state_period = period
            self._bag.add(f"/{messages.STATE}", time_s, MESSAGES.state(result.state, time_s))

    def add_alerts(self, alerts: Iterable[Alert]) -> None:
        for alert in alerts:
            self._bag.add(f"/{messages.ALERTS}", alert.time_s, MESSAGES.alert(alert))

    def close(self) -> None:
        self._bag.close()
