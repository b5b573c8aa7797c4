"""The edge paper's four simpler ways from frames to alerts. Each offers settings to tune, its default first."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from obr_ros.core.metrics.events import AlertTimes
from obr_ros.core.metrics.spans import runs
from obr_ros.core.settings import Rule
from obr_ros.core.timeline import TOLERANCE_S
from obr_ros.evaluation.track import Track
from obr_ros.io.results.table import Doubles

Flags = NDArray[np.bool_]
Trials = Iterator[tuple[str, AlertTimes]]  # a setting in words, and its alerts

WINDOWS_S = (1.0, 0.5, 2.0, 3.0, 5.0)
TIME_CONSTANTS_S = (0.5, 0.25, 1.0, 2.0, 4.0)
THRESHOLDS = (0.75, 0.5, 0.9)
EYE_OPENINGS = (0.1, 0.06, 0.15, 0.2)  # lid gap over eye width
MOUTH_OPENINGS = (0.5, 0.3, 0.4, 0.7)  # lip gap over mouth width
HOLD_FACTORS = (1.0, 0.5, 1.5)


def frame_only(track: Track, rule: Rule) -> Trials:
    votes = _votes(track, rule)
    yield "likeliest class", _alerts(track, votes, votes)


def majority_vote(track: Track, rule: Rule) -> Trials:
    votes = _votes(track, rule)
    total, stop = np.append(0, np.cumsum(votes)), np.arange(len(votes)) + 1
    for window_s in WINDOWS_S:
        start = np.searchsorted(track.time_s, track.time_s - window_s + TOLERANCE_S)
        yield f"window {window_s:g} s", _alerts(track, 2 * (total[stop] - total[start]) > stop - start, votes)


def moving_average(track: Track, rule: Rule) -> Trials:
    evidence = track.evidence(rule)
    for constant_s in TIME_CONSTANTS_S:
        average = _averaged(evidence, 1 - np.exp(-track.step_s / constant_s))
        for threshold in THRESHOLDS:
            setting = f"time constant {constant_s:g} s, threshold {threshold:g}"
            yield setting, _alerts(track, average >= threshold, evidence >= threshold)


def landmark_heuristic(track: Track, rule: Rule) -> Trials:
    """Fixed limits on the raw eye and mouth openings, the same for everybody. It knows no other behaviour."""
    if rule.behaviors == ("eyes_closed",):
        eyes = (track.features["eye_open_left"] + track.features["eye_open_right"]) / 2
        cues = {f"eye opening under {limit:g}": eyes < limit for limit in EYE_OPENINGS}
    elif rule.behaviors == ("yawning",):
        cues = {f"mouth opening over {limit:g}": track.features["mouth_open"] > limit for limit in MOUTH_OPENINGS}
    else:
        return
    for words, cue in cues.items():
        held_s = track.time_s + track.step_s - track.time_s[_run_starts(cue)]
        for hold_s in (factor * rule.hold_s for factor in HOLD_FACTORS):
            yield f"{words} for {hold_s:g} s", _alerts(track, cue & (held_s >= hold_s - TOLERANCE_S), cue)


BASELINES: dict[str, Callable[[Track, Rule], Trials]] = {
    each.__name__: each for each in (frame_only, majority_vote, moving_average, landmark_heuristic)
}


def _votes(track: Track, rule: Rule) -> Flags:
    return np.isin(track.predicted, track.indices(rule.behaviors))


def _averaged(values: Doubles, weights: Doubles) -> Doubles:
    """An unknown value holds the average, as it holds the gate."""
    average, averages = 0.0, []
    for value, weight in zip(values.tolist(), weights.tolist(), strict=True):
        if not math.isnan(value):
            average += weight * (value - average)
        averages.append(average)
    return np.array(averages)


def _run_starts(flags: Flags) -> NDArray[np.intp]:
    """For each frame, the first of the run of set flags that leads up to it."""
    return np.maximum.accumulate(np.where(flags & np.append(False, flags[:-1]), 0, np.arange(len(flags))))


def _alerts(track: Track, active: Flags, cue: Flags) -> AlertTimes:
    """An alert for each active run. Like the gate's, its onset goes back to where its cue began."""
    first, stop = runs(active).T
    ended_s = track.time_s[stop - 1] + track.step_s[stop - 1]
    return np.column_stack([track.time_s[_run_starts(cue)[first]], track.time_s[first], ended_s])
