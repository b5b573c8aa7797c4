"""How data is to be read, and which of the monitor's settings count for that."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

from obr_ros.core.declare import Value, flatten
from obr_ros.core.settings import FEATURE_SECTIONS, Settings


@dataclass(frozen=True)
class Reading:
    settings: Settings
    cache: Path
    executor: Executor  # the slow part runs on it
    landmarks: bool = True  # these two say what is needed
    pictures: bool = True
    labels: Sequence[Path] = ()
    classes: Sequence[str] = ()  # beyond the 17
    mapping: Path | None = None
    topic: str = ""
    fps: float = 30.0  # of arrays that give none
    given: Sequence[str] = ()  # the settings that the user named

    @property
    def changes(self) -> dict[str, Value]:
        """What goes on top of a bag's own settings. It includes a default that the user asked for."""
        values = flatten(self.settings)
        return {name: values[name] for name in (*self.settings.changes, *self.given) if _extracts(name)}


def extracting(settings: Settings) -> Settings:
    """What extraction needs of these settings. It runs no bundle, whatever the vehicle does."""
    return Settings().with_changes({name: value for name, value in settings.changes.items() if _extracts(name)})


def _extracts(name: str) -> bool:
    return name.partition(".")[0] in {*FEATURE_SECTIONS, "calibration"} - {"model", "device", "landmarks"}
