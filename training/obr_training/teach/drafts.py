"""Weighs the opinions on a recording, and cuts it into stretches of one class."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from obr_ros.core.behaviors import FACIAL, LOOKS, NORMAL
from obr_ros.core.sampling import Times
from obr_ros.core.timeline import GAP_S
from obr_ros.core.types import Floats
from obr_ros.io.labels import UNSURE
from obr_training.teach.watch import BUNDLE, CUES, Opinion, Watched

SIGLIP = "SigLIP"
# From each one's scores to a common scale, on which a half is a yes. No single one is ever sure.
SCALES = {
    CUES: ((0, 0.5, 0.75, 1), (0, 0.15, 0.5, 0.8)),
    BUNDLE: ((0, 0.5, 1), (0, 0.5, 0.95)),
    SIGLIP: ((0, 0.25, 1), (0, 0.5, 0.95)),
}
YES, BUNDLE_WEIGHT = 0.5, 0.7
UNSEEN_CERTAINTY = 0.85  # the most for normal driving that could be sleep
SMOOTHING_S, SHORTEST_S, LONGEST_S = 0.6, 0.7, 15.0


@dataclass(frozen=True)
class Draft:
    label: str
    frames: range
    start_s: float
    end_s: float
    certainty: float  # NaN where nothing could be seen
    evidence: str


def drafts(watched: Watched) -> Iterator[Draft]:
    """They cover the whole recording, so that what was missed can be found too."""
    time_s = watched.time_s - watched.time_s[0]
    weighed = _weighed(watched.opinions, len(time_s))
    scores = {name: _smoothed(each, time_s) for name, each in weighed.items()}
    known = np.any([np.isfinite(each) for each in weighed.values()], axis=0) if weighed else np.zeros(len(time_s), bool)
    labels = np.where(known, NORMAL, UNSURE).astype(object)
    # A frame has one class: a look gives way to what the hands do, and that to the eyes and the mouth.
    for group in (LOOKS, [name for name in scores if name not in FACIAL], ("yawning",), ("eyes_closed",)):
        if names := [name for name in group if name in scores]:
            table = np.stack([scores[name] for name in names])
            winners = np.where(known & (table.max(axis=0) >= YES), table.argmax(axis=0), -1)
            for start, end in _runs(winners):
                if winners[start] >= 0 and time_s[end - 1] - time_s[start] >= SHORTEST_S:
                    labels[start:end] = names[winners[start]]

    step_s = min(float(np.median(np.diff(time_s))), GAP_S) if len(time_s) > 1 else GAP_S
    ends_s = np.append(time_s[1:], time_s[-1] + step_s)
    for start, end in _runs(labels):
        pieces = np.ceil((time_s[end - 1] - time_s[start]) / LONGEST_S) if labels[start] == NORMAL else 1
        for first, last in pairwise(np.unique(np.linspace(start, end, max(1, int(pieces)) + 1).astype(int)).tolist()):
            verdict = _verdict(labels[first], slice(first, last), scores, watched.opinions)
            yield Draft(labels[first], range(first, last), time_s[first], ends_s[last - 1], *verdict)


def _weighed(opinions: Mapping[str, Opinion], frames: int) -> Opinion:
    cues, bundle, things = (
        {name: np.interp(scores, *SCALES[who]) for name, scores in opinions.get(who, {}).items() if name != NORMAL}
        for who in (CUES, BUNDLE, SIGLIP)
    )
    scores, unknown = {}, np.full(frames, np.nan)
    for name in cues | bundle:
        cue, trained = cues.get(name, unknown), bundle.get(name, unknown)
        mixed = BUNDLE_WEIGHT * trained + (1 - BUNDLE_WEIGHT) * cue
        scores[name] = np.where(np.isnan(mixed) | (name in FACIAL), np.fmax(cue, trained), mixed)
    # A thing that is seen in a hand speaks for its class and against the others. Seeing none says little.
    strongest = np.max(list(things.values()), axis=0) if things else np.zeros(frames)
    for name in [name for name in scores | things if name not in FACIAL]:
        before, own = scores.get(name, unknown), things.get(name, np.zeros(frames))
        backed = 1 - (1 - np.nan_to_num(before)) * (1 - own)
        scores[name] = np.where(own > 0, backed, before) * (1 - (strongest - own))
    return {name: each.astype(np.float32) for name, each in scores.items()}


def _smoothed(scores: Floats, time_s: Times) -> Floats:
    """The mean of those that are known, over a moment. With none it is 0."""
    first, last = np.searchsorted(time_s, [time_s - SMOOTHING_S / 2, time_s + SMOOTHING_S / 2])
    total, count = (np.cumsum([0.0, *each]) for each in (np.nan_to_num(scores), np.isfinite(scores)))
    return (total[last] - total[first]) / np.maximum(1, count[last] - count[first])


def _runs(values: np.ndarray) -> Iterator[tuple[int, int]]:
    return pairwise([0, *(np.flatnonzero(values[1:] != values[:-1]) + 1).tolist(), len(values)])


def _verdict(label: str, during: slice, scores: Opinion, opinions: Mapping[str, Opinion]) -> tuple[float, str]:
    """An event is as certain as its score, and normal driving as the strongest doubt about it allows."""
    if label == UNSURE:
        return np.nan, "nobody could be seen"
    if label == NORMAL:
        doubts = {name: float(each[during].mean() + each[during].max()) / 2 for name, each in scores.items()}
        nearest = max(doubts, key=doubts.__getitem__)
        eyes = [own["eyes_closed"][during] for own in opinions.values() if "eyes_closed" in own]
        unseen = not eyes or bool(np.isnan(eyes).all(axis=0).mean() > 0.5)
        remarks = [f"perhaps {nearest}"] * (doubts[nearest] > YES / 2) + ["eyes not seen"] * unseen
        return min(1 - doubts[nearest], UNSEEN_CERTAINTY if unseen else 1), ", ".join(remarks)
    said = (f"{who} {np.nan_to_num(own[label][during]).mean():.2f}" for who, own in opinions.items() if label in own)
    return float(scores[label][during].mean()), ", ".join(said)
