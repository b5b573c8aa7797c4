"""Stored scores through the real alerts stage, with other settings."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from obr_ros.core.alerts import AlertStage
from obr_ros.core.metrics.events import AlertTimes
from obr_ros.core.rules import FALL_S
from obr_ros.core.settings import GlanceRule, Rule, Settings
from obr_ros.core.timeline import FIRST_FRAME_S, GAP_S, TOLERANCE_S
from obr_ros.core.types import Scores
from obr_ros.evaluation.track import Track
from obr_ros.io.results.alerts import AlertRow, alert_rows

ROUNDING = 1e-9  # the gate adds the same scores in another order


def replay(frames: Iterable[Scores], settings: Settings) -> list[AlertRow]:
    stage = AlertStage(settings)
    messages = [alert for scores in frames for alert in stage.process(scores) or ()]
    return alert_rows(messages + stage.finish("end_of_input"))


def alert_times(alerts: Iterable[AlertRow], seat: str, kind: str) -> AlertTimes:
    times = [(row.onset_s, row.raised_s, row.ended_s) for row in alerts if (row.seat, row.kind) == (seat, kind)]
    return np.array(times, np.float64).reshape(-1, 3)


class KindReplay:
    """One kind's alerts under many settings. For speed, the stage is spared the frames that cannot change them."""

    def __init__(self, track: Track, kind: str) -> None:
        self._track, self._kind = track, kind
        self._frame = cache(lambda at: track.table.frame(range(track.bounds[at], track.bounds[at + 1])))
        self._bursts: dict[tuple[float, float], NDArray[np.intp]] = {}

    def alerts(self, settings: Settings) -> AlertTimes:
        """From call to call, the rule may differ in its thresholds and its hold time."""
        track, rule = self._track, settings.rules[self._kind]
        if (thresholds := (rule.threshold, rule.release_threshold)) not in self._bursts:
            self._bursts[thresholds] = np.array(list(_bursts(track, rule)), np.intp).reshape(-1, 3)
        bursts = self._bursts[thresholds]
        bursts = bursts[_may_raise(track, rule, bursts)]
        frames = (self._frame(at) for first, _, last in bursts.tolist() for at in range(first, last + 1))
        return alert_times(replay(frames, settings), track.seat, self._kind)


def _bursts(track: Track, rule: Rule) -> Iterator[tuple[int, int, int]]:
    """Outside these the rule is surely at rest. Each is a frame before evidence, the last that may be, and its end."""
    evidence = track.evidence(rule)
    known_bits = ~np.isnan(track.scores[:, track.indices(rule.behaviors)])
    known = (known_bits @ np.array([1 << bit for bit in range(known_bits.shape[1])], object)).tolist()
    weak = (evidence < rule.release_threshold - ROUNDING).tolist()
    steps_s = [0.0, *track.step_s.tolist()]
    rest_s = max(FALL_S, rule.release_s, rule.reset_s if isinstance(rule, GlanceRule) else 0.0)
    # Bad frames just before evidence count towards it, so the stage must see those too.
    before = np.maximum(np.searchsorted(track.time_s, track.time_s - GAP_S - TOLERANCE_S) - 1, 0).tolist()
    last = -1
    for start in np.flatnonzero(evidence >= rule.threshold - ROUNDING).tolist():
        if start <= last:
            continue
        previous, latest, witnesses, calm_s = max(last, 0), start, 0, 0.0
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
