"""What the cues and a bundle make of each frame of a recording."""

import logging
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from obr_ros.analysis.features import features_of
from obr_ros.core import layout
from obr_ros.core.classifier import ClassifierStage
from obr_ros.core.errors import ObrError
from obr_ros.core.sampling import Times
from obr_ros.core.settings import Settings
from obr_ros.core.timeline import LOOP_S, TOLERANCE_S
from obr_ros.core.types import Floats, Image
from obr_ros.core.upright import upright
from obr_ros.io.codec import BadImageError
from obr_ros.io.params import load_settings
from obr_ros.io.recording import Recording
from obr_ros.perception.bundle import trained_scorer
from obr_training.data.progress import progress
from obr_training.data.reading import extracting

log = logging.getLogger(__name__)
CUES, BUNDLE = "cues", "bundle"

Opinion = dict[str, Floats]  # each class's score on each frame; NaN where it has none


@dataclass(frozen=True)
class Watched:
    """One seat of one recording."""

    time_s: Times  # on the recording's own clock
    values: Floats  # frames x the layout
    opinions: Mapping[str, Opinion]  # by who holds them

    def column(self, name: str) -> Floats:
        return self.values[:, layout.NAMES.index(name)]

    def point(self, name: str) -> Floats:
        return np.column_stack([self.column(f"{name}_{axis}") for axis in "xy"])


def watch(recording: Recording, settings: Settings, seat: str, cache: Path) -> Watched:
    """With no bundle, these are the features that a later fit finds in the cache."""
    measuring = load_settings(changes={"model": settings.model}, base=extracting(settings))
    stages = {CUES: ClassifierStage(settings.with_changes({"cues.enabled": True}))}
    if settings.model:
        stages[BUNDLE] = ClassifierStage(settings.with_changes({"cues.enabled": False}), trained_scorer(measuring))
    scored: dict[str, list[Mapping[str, float]]] = {name: [] for name in stages}
    times_s: list[float] = []
    values = []
    for features in progress(features_of(recording, measuring, cache), "Watching", recording.frames):
        if times_s and features.time_s < times_s[-1] - LOOP_S:
            raise ObrError(f"{recording.path}: its time runs backwards, so a label could mean two moments.")
        if times_s and features.time_s <= times_s[-1]:
            continue
        times_s.append(features.time_s)
        values.append(next((each.values for each in features.seats if each.seat == seat), layout.pack({})))
        for name, stage in stages.items():
            seats = scores.seats if (scores := stage.process(features)) else ()
            scored[name].append(next((each.scores for each in seats if each.seat == seat), {}))
    return Watched(np.array(times_s), np.array(values), {name: _by_class(rows) for name, rows in scored.items()})


def pictures_of(
    recording: Recording, settings: Settings, time_s: Times, frames: Collection[int]
) -> Iterator[tuple[int, Image]]:
    """Those frames upright, in order, as far as the recording has them. A bag may hold fewer pictures than frames."""
    wanted = sorted(frames, reverse=True)
    for picture in recording.pictures() if recording.holds_pictures else ():
        while wanted and time_s[wanted[-1]] < picture.time_s + TOLERANCE_S:
            frame = wanted.pop()
            try:
                yield frame, upright(picture.load(), settings.picture)
            except BadImageError as error:
                log.warning("%s: a picture is left out: %s", recording.path, error)
        if not wanted:
            return


def _by_class(rows: Sequence[Mapping[str, float]]) -> Opinion:
    classes = dict.fromkeys(name for row in rows for name in row)
    return {name: np.array([row.get(name, np.nan) for row in rows], np.float32) for name in classes}
