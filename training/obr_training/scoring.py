"""Scores a model, or a bundle's exported files, on labelled data."""

import logging
from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np

from obr_ros.core.encoding import softmax
from obr_ros.core.errors import ObrError, listed
from obr_ros.core.metrics.frames import Confusion, predict
from obr_ros.core.trained import Model
from obr_ros.core.types import Floats
from obr_ros.perception.bundle import Bundle
from obr_training.data.dataset import Dataset
from obr_training.data.pictures import Pictures
from obr_training.data.progress import progress
from obr_training.data.samples import Samples
from obr_training.data.windows import Windows
from obr_training.recipe import FrameRecipe, SequenceRecipe

log = logging.getLogger(__name__)
MOST_GROUPS = 100

Summary = dict[str, Any]


def run_on(model: Model, samples: Samples) -> Floats:
    """Samples x classes; NaN where the nodes would give no scores. Classes that the model lacks score 0."""
    scores = np.full((len(samples), len(samples.data.classes)), np.nan, np.float32)
    for at in progress(filter(samples.measured, range(len(samples))), "Scoring", len(samples)):
        own = softmax(model(samples[at][0]))
        scores[at] = np.pad(own, (0, scores.shape[1] - len(own)))
    return scores


def frame_scores(model: Model, data: Dataset, size: int, crop: str, classes: int) -> list[Floats]:
    """For each frame of each take. As in the nodes, a picture's scores stand until the next one's."""
    pictures = Pictures.every(data, size, crop)
    scores = np.vstack([run_on(model, pictures)[:, :classes], np.full(classes, np.nan)]).astype(np.float32)
    latest = [np.full(len(take.time_s), -1) for take in data.takes]
    for at, (take, frame) in enumerate(zip(pictures.takes, pictures.frames, strict=True)):
        latest[take][frame] = at
    return [scores[np.maximum.accumulate(each)] for each in latest]


def summary(samples: Samples, scores: Floats) -> Summary:
    return Confusion.of(samples.data.classes, samples.labels, predict(scores)).summary()


def score(model: Model, samples: Samples) -> Summary:
    """The summary, and `by`: its main figures for each subject, and for each value of any other column."""
    scores = run_on(model, samples)
    groups: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for at, take in enumerate(samples.data.takes[each] for each in samples.takes):
        for column, value in {"subject": take.subject, **take.columns}.items():
            groups[column][value].append(at)

    def figures(rows: list[int]) -> Summary:
        own = summary(samples.only(rows), scores[rows])
        return {name: own[name] for name in ("frames", "accuracy", "macro_f1")}

    by = {
        column: {value: figures(rows) for value, rows in sorted(values.items())}
        for column, values in groups.items()
        if any(values) and len(values) <= MOST_GROUPS
    }
    return summary(samples, scores) | {"by": by}


def score_bundle(bundle: Bundle, data: Dataset) -> Summary:
    """Its exported files, on the seats that the nodes would run them on."""
    manifest = bundle.manifest
    if not manifest.reads(data.columns.layout, data.columns.names):
        raise ObrError(f"{bundle.folder} was fitted on another feature layout than this data's.")
    data = data.labelled()
    if others := data.seats - set(manifest.seats):
        log.warning("The bundle does not score the seat %s, so its labels are left out.", listed(sorted(others)))
    data = replace(data, takes=[take for take in data.takes if take.seat not in others]).with_classes(manifest.classes)
    if strangers := data.classes[len(manifest.classes) :]:
        log.warning("The bundle has no class %s, so it is wrong on all of those.", listed(strangers))
    samples, model = _samples(bundle, data)
    if not len(samples):
        raise ObrError("No sample of this data has a label to score against.")
    return score(model, samples)


def _samples(bundle: Bundle, data: Dataset) -> tuple[Samples, Model]:
    frame, part = bundle.manifest.frame, bundle.manifest.sequence
    if not part:
        assert frame
        return Pictures(data, FrameRecipe(size=frame.size, crop=frame.crop)), bundle.load(frame)
    recipe = SequenceRecipe(
        span_s=part.sampling.span_s, samples=part.sampling.samples, step_s=part.step_s, label=part.label
    )
    windows = Windows(data, recipe, part.encoding)
    if frame:
        windows.frame_scores = frame_scores(
            bundle.load(frame), data, frame.size, frame.crop, len(bundle.manifest.classes)
        )
    return windows, bundle.load(part)
