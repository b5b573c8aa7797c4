"""The stretches of a track in which a rule may alert. For speed, a sweep spares the alerts stage all the rest."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from obr_ros.core.rules import FALL_S
from obr_ros.core.settings import GlanceRule, Rule
from obr_ros.core.timeline import FIRST_FRAME_S, GAP_S, TOLERANCE_S
from obr_ros.evaluation.track import Track

ROUNDING = 1e-9  # the gate adds the same scores in another order


def frames_that_matter(track: Track, rules: Sequence[Rule]) -> NDArray[np.bool_]:
    """Frames x rules. The rules may differ in their thresholds and their hold time."""
    by_thresholds = {(rule.threshold, rule.release_threshold): rule for rule in rules}
    found = {pair: np.array(list(_bursts(track, rule)), np.intp).reshape(-1, 3) for pair, rule in by_thresholds.items()}
    needed = np.zeros((len(track.time_s), len(rules)), bool)
    for number, rule in enumerate(rules):
        bursts = found[rule.threshold, rule.release_threshold]
        for first, _, last in bursts[_may_raise(track, rule, bursts)].tolist():
            needed[first : last + 1, number] = True
    return needed


def _bursts(track: Track, rule: Rule) -> Iterator[tuple[int, int, int]]:
    """Outside these the rule is surely at rest. Each is a frame before evidence, the last that may be, and its end."""
    evidence = track.evidence(rule)
    known_bits = ~np.isnan(track.scores[:, track.indices(rule.behaviors)])
    known = (known_bits @ np.array([1 << bit for bit in range(known_bits.shape[1])], object)).tolist()
    weak = (evidence < rule.release_threshold - ROUNDING).tolist()
    steps_s = [0.0, *track.step_s.tolist()]
    rest_s = max(FALL_S, rule.release_s, rule.reset_s if isinstance(rule, GlanceRule) else 0.0)
    # Just before evidence, bad frames count towards it and eyes that are read bear on a slump: the stage must see both.
    lead_s = max(GAP_S, FALL_S) + TOLERANCE_S
    before = np.maximum(np.searchsorted(track.time_s, track.time_s - lead_s) - 1, 0).tolist()
    last = -1
    for start in np.flatnonzero(evidence >= rule.threshold - ROUNDING).tolist():
        if start <= last:
            continue
        previous, latest, calm_s = max(last, 0), start, 0.0
        witnesses = reduce(or_, known[before[start] : start], 0)
        for last in range(start, len(weak)):
            # A class that may have given evidence, and is now out of sight, holds the timers.
            if not weak[last] or witnesses & ~known[last]:
                latest, witnesses, calm_s = last, witnesses | known[last], 0.0
            elif (calm_s := calm_s + steps_s[last]) >= rest_s:
                break
        yield max(before[start], previous), latest, last


def _may_raise(track: Track, rule: Rule, bursts: NDArray[np.intp]) -> NDArray[np.bool_]:
    start_s, end_s = track.time_s[bursts[:, 0]], track.time_s[bursts[:, 1]]
    slack_s = FIRST_FRAME_S + 2 * TOLERANCE_S
    may = end_s - start_s + slack_s >= rule.hold_s
    if isinstance(rule, GlanceRule) and rule.total_s:
        evidence = track.evidence(rule)
        known_s = np.maximum.accumulate(np.where(np.isnan(evidence), track.time_s[0], track.time_s))
        most_s = np.minimum(np.append(0.0, track.time_s[1:] - known_s[:-1]), GAP_S + TOLERANCE_S)
        away_s = np.cumsum(most_s * (evidence >= rule.threshold - ROUNDING))
        before_s = np.append(0.0, away_s)[np.searchsorted(track.time_s, track.time_s - rule.window_s)]
        full_s = track.time_s[away_s - before_s + slack_s >= rule.total_s]
        may |= np.searchsorted(full_s, end_s + rule.window_s, "right") > np.searchsorted(full_s, start_s)
    return may
