"""One labelled recording as takes. This is the part that runs in a worker."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from obr_ros.analysis.features import features_of
from obr_ros.analysis.notes import kept_notes
from obr_ros.core.classifier import ClassifierStage
from obr_ros.core.declare import Value
from obr_ros.core.encoding import row
from obr_ros.core.errors import ObrError, listed
from obr_ros.core.sampling import Run, Times
from obr_ros.core.settings import Settings
from obr_ros.core.timeline import LOOP_S
from obr_ros.core.types import DRIVER, Features, Floats
from obr_ros.io.bag.recording import BagRecording
from obr_ros.io.labels import Clip, Span, frame_classes
from obr_ros.io.recording import Recording, open_recording
from obr_ros.io.video import Video
from obr_ros.perception.features import UNTRACKED
from obr_training.data.dataset import Take
from obr_training.data.reading import extracting
from obr_training.data.snapshots import snapshots

log = logging.getLogger(__name__)

Frames = list[tuple[float, Floats]]


@dataclass(frozen=True)
class Job:
    """One recording, as a worker needs it."""

    name: str
    path: Path
    topic: str
    changes: Mapping[str, Value]
    cache: Path
    classes: tuple[str, ...]
    landmarks: bool
    pictures: bool
    clips: Sequence[Clip] = ()

    def settings(self, recording: Recording) -> Settings:
        return extracting(recording.settings).with_changes(self.changes)


def rough_times(job: Job) -> Times:
    recording = open_recording(job.path, job.topic)
    if job.pictures and not recording.holds_pictures:
        raise ObrError(f"{job.path} has no pictures for a frame model. Choose --topic, or a recipe such as 'tcn'.")
    if isinstance(recording, BagRecording) and recording.holds_features:
        time_s = np.array([features.time_s for features in recording.features()])
    elif isinstance(recording, BagRecording) or not recording.frames:
        time_s = np.array([picture.time_s for picture in recording.pictures()])
    else:
        time_s = np.linspace(0, Video(job.path).duration_s, recording.frames, endpoint=False)
    if (np.diff(time_s) < -LOOP_S).any():
        raise ObrError(f"{job.path}: its time runs backwards, so a label could mean two moments. Cut it there.")
    return time_s - time_s[0]


def duration_s(time_s: Times) -> float:
    return float(time_s[-1] + time_s[-1] / max(1, len(time_s) - 1))


def labelled_spans(job: Job, time_s: Times) -> list[Span]:
    return [span for clip in job.clips for span in clip.spans(time_s, duration_s(time_s))]


def takes_of(job: Job) -> tuple[list[Take], list[str]]:
    with kept_notes() as notes:
        recording = open_recording(job.path, job.topic)
        settings = job.settings(recording)
        stamps, runs = _runs(_features(recording, settings, job), settings)
        spans = labelled_spans(job, stamps - stamps[0])
        pictures = snapshots(recording, settings, job.cache) if job.pictures else None
        takes = []
        for seat in dict.fromkeys([DRIVER, *(span.seat for span in spans)]):
            own = [span for span in spans if span.seat == seat]
            columns = _shared_columns(own, job)
            subject = columns.pop("subject", "")
            if unseen := len(stamps) - sum(map(len, runs[seat])):
                log.warning("%s: %d of %d frames show no %s, and are left out.", job.name, unseen, len(stamps), seat)
            for run in runs[seat]:
                time_s, values = (np.array(each) for each in zip(*run, strict=True))
                labels = frame_classes(own, time_s - stamps[0], job.classes)
                files = pictures.at(time_s) if pictures else {}
                takes.append(Take(job.name, subject, time_s, values, labels, files, columns, seat))
    return takes, notes


def _features(recording: Recording, settings: Settings, job: Job) -> Iterator[Features]:
    if job.landmarks:
        return features_of(recording, settings, job.cache)
    return (Features(picture.time_s, (UNTRACKED,)) for picture in recording.pictures())


def _runs(frames: Iterator[Features], settings: Settings) -> tuple[Times, dict[str, list[Frames]]]:
    """Every frame's time, and each seat's unbroken runs. The classifier stage learns the normals, as it does live."""
    stage, stamps = ClassifierStage(settings), []
    runs: dict[str, list[Frames]] = defaultdict(list)
    watches: dict[str, Run] = defaultdict(Run)
    for features in filter(stage.process, frames):
        stamps.append(features.time_s)
        for seat in features.seats:
            if watches[seat.seat].breaks(features.time_s, seat.occupant):
                runs[seat.seat].append([])
            runs[seat.seat][-1].append((features.time_s, row(seat.values, stage.normals.latest(seat.seat))))
    return np.array(stamps), runs


def _shared_columns(spans: list[Span], job: Job) -> dict[str, str]:
    """Those of the label file's further columns that hold for the whole recording."""
    cells: dict[str, set[str]] = defaultdict(set)
    for name, cell in chain.from_iterable(span.columns.items() for span in spans):
        cells[name].add(cell)
    if len(cells.get("subject", ())) > 1:
        raise ObrError(f"{job.name}: one seat has several subjects ({listed(sorted(cells['subject']))}). Cut it up.")
    return {name: min(found) for name, found in cells.items() if len(found) == 1}
