"""Videos and bags, with label files."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from obr_ros.analysis.inputs import find_inputs
from obr_ros.core.behaviors import BEHAVIORS
from obr_ros.core.errors import ObrError, listed
from obr_ros.io.labels import match_clips, read_labels
from obr_ros.io.recording import open_recording
from obr_training.data.dataset import Dataset, Take, admitted
from obr_training.data.extraction import Job, duration_s, labelled_spans, rough_times, takes_of
from obr_training.data.label_files import label_files, own_classes
from obr_training.data.mapped import on_disk
from obr_training.data.progress import progress
from obr_training.data.reading import Reading

log = logging.getLogger(__name__)


def find_recordings(path: Path) -> dict[str, Path]:
    return {each.folder.as_posix(): each.path for each in find_inputs([path], Path())}


def read_recordings(path: Path, reading: Reading) -> Dataset:
    files = label_files(path, reading)
    own = (name for file in files for name in own_classes(file.parent))
    classes = admitted([*BEHAVIORS, *reading.classes, *own])
    clips = [clip for file in files for clip in read_labels(file, classes, reading.mapping)]
    shared = reading.topic, reading.changes, reading.cache, classes, reading.landmarks, reading.pictures
    jobs = {name: Job(name, each, *shared) for name, each in find_recordings(path).items()}
    times = dict(zip(jobs, reading.executor.map(rough_times, jobs.values()), strict=True))
    matched, missing = match_clips(clips, {name: duration_s(time_s) for name, time_s in times.items()})
    if missing:
        raise ObrError(f"The labels name recordings that are not in {path}: {listed(missing)}.")
    if unlabelled := [name for name in jobs if name not in matched]:
        log.warning("These recordings have no labels, and are left out: %s.", listed(unlabelled))
    labelled = [replace(jobs[name], clips=clips) for name, clips in sorted(matched.items())]
    for job in labelled:
        labelled_spans(job, times[job.name])  # a time past the end is refused before the slow part
    wheel_side = _wheel_side(labelled)

    def takes() -> Iterator[Take]:
        for found, notes in progress(reading.executor.map(takes_of, labelled), "Reading recordings", len(labelled)):
            for note in notes:
                log.warning("%s", note)
            yield from found

    return Dataset(classes, on_disk(takes(), reading.cache), wheel_side=wheel_side)


def _wheel_side(jobs: Sequence[Job]) -> str:
    sides = {job.settings(open_recording(job.path, job.topic)).seats.wheel_side: job.name for job in jobs}
    if len(sides) > 1:
        raise ObrError(
            f"{sides['left']} has the wheel on the left, and {sides['right']} on the right. A bundle knows one side, "
            "so use them apart, or set seats.wheel_side for all with --params."
        )
    return next(iter(sides), "left")
