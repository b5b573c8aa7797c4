"""How well alerts match labelled events: the edge paper's metrics, with recall and precision."""

from dataclasses import dataclass, fields
from statistics import fmean, median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from obr_ros.core.metrics.intervals import poisson_interval, share_interval
from obr_ros.core.metrics.spans import ALWAYS, Spans, covered, inside, lengths, merged, without
from obr_ros.core.settings import GlanceRule, Rule
from obr_ros.core.timeline import TOLERANCE_S

MIN_TIOU = 0.3
BORDERLINE = 2 / 3  # of a rule's time. Labels are not exact enough to call an alert false beyond this.

AlertTimes = NDArray[np.float64]  # rows (onset_s, raised_s, ended_s)


@dataclass(frozen=True)
class Reference:
    """What the labels ask of one kind of alert, in one seat."""

    due: Spans  # events that must raise it
    short: Spans  # events too short for the rule
    doubt: Spans  # time in which an alert is neither right nor false

    @classmethod
    def of(cls, labelled: Spans, unsure: Spans, rule: Rule) -> "Reference":
        events = merged(labelled)
        is_due = lengths(events) >= rule.hold_s - TOLERANCE_S
        due, short = events[is_due], events[~is_due]
        possible = merged(events, unsure)
        nearly = lengths(possible) >= BORDERLINE * rule.hold_s - TOLERANCE_S
        if isinstance(rule, GlanceRule) and rule.total_s:
            windows = possible[:, 1:] - [rule.window_s, 0.0]
            nearly |= covered(events, windows) >= BORDERLINE * rule.total_s
        return cls(due, short, without(merged(unsure, possible[nearly]), due))


@dataclass(frozen=True)
class Tally:
    """Counts that add up over kinds, recordings and people."""

    events: int = 0
    short_events: int = 0
    false_alerts: int = 0
    stray_alerts: int = 0  # the false ones that overlap no due event
    unscored_alerts: int = 0
    delays_s: tuple[float, ...] = ()  # one for each detected event
    fragments: tuple[int, ...] = ()  # one for each event that any alert overlaps
    watched_s: float = 0.0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))

    @property
    def missed(self) -> int:
        return self.events - len(self.delays_s)

    @property
    def false_per_hour(self) -> float | None:
        return 3600 * self.false_alerts / self.watched_s if self.watched_s else None

    def summary(self) -> dict[str, Any]:
        """Ready for JSON. What cannot be measured is None."""
        detected, hours = len(self.delays_s), self.watched_s / 3600
        return {
            "events": self.events,
            "detected": detected,
            "missed": self.missed,
            "short_events": self.short_events,
            "false_alerts": self.false_alerts,
            "stray_alerts": self.stray_alerts,
            "unscored_alerts": self.unscored_alerts,
            "watched_s": self.watched_s,
            "recall": detected / self.events if self.events else None,
            "recall_interval": share_interval(detected, self.events) if self.events else None,
            "precision": detected / (detected + self.false_alerts) if detected + self.false_alerts else None,
            "false_per_minute": self.false_alerts / hours / 60 if hours else None,
            "false_per_hour": self.false_per_hour,
            "false_per_hour_interval": [end / hours for end in poisson_interval(self.false_alerts)] if hours else None,
            "time_to_detect_s": fmean(self.delays_s) if detected else None,
            "median_time_to_detect_s": median(self.delays_s) if detected else None,
            "fragmentation": fmean(self.fragments) if self.fragments else None,
        }


class Matching:
    """Pairs alerts with due events, one to one, greedily by their overlap from the onset."""

    def __init__(self, reference: Reference, alerts: AlertTimes, min_tiou: float = MIN_TIOU) -> None:
        self.reference, self.alerts = reference, alerts
        due, spans = reference.due, alerts[:, [0, 2]]
        doubt_s = covered(reference.doubt, spans)
        first, stop = np.searchsorted(due[:, 1], spans[:, 0], "right"), np.searchsorted(due[:, 0], spans[:, 1])
        pairs = [(each, at) for each in np.flatnonzero(stop > first) for at in range(first[each], stop[each])]
        alert, event = np.array(pairs, np.intp).reshape(-1, 2).T
        shared_s = np.minimum(spans[alert, 1], due[event, 1]) - np.maximum(spans[alert, 0], due[event, 0])
        either_s = lengths(spans)[alert] - doubt_s[alert] + lengths(due)[event] - shared_s
        tiou = shared_s / np.maximum(either_s, TOLERANCE_S)

        self.right = np.zeros(len(alerts), bool)  # by alert
        self.delay_s = np.full(len(due), np.nan)  # by event; NaN if it was missed
        for pair in np.argsort(-tiou, kind="stable")[: np.count_nonzero(tiou >= min_tiou - 1e-9)]:
            if not self.right[alert[pair]] and np.isnan(self.delay_s[event[pair]]):
                self.right[alert[pair]] = True
                self.delay_s[event[pair]] = alerts[alert[pair], 1] - due[event[pair], 0]
        self.false = ~self.right & ~((doubt_s > 0) & (doubt_s >= lengths(spans) / 2))
        self._stray = self.false & (stop <= first)
        self._fragments = np.bincount(event, minlength=len(due))

    def tally(self, watched_s: float, part: Spans = ALWAYS) -> Tally:
        """`part` keeps the events that start, and the alerts that are raised, in those spans."""
        events, alerts = inside(part, self.reference.due[:, 0]), inside(part, self.alerts[:, 1])
        return Tally(
            events=int(events.sum()),
            short_events=int(inside(part, self.reference.short[:, 0]).sum()),
            false_alerts=int(self.false[alerts].sum()),
            stray_alerts=int(self._stray[alerts].sum()),
            unscored_alerts=int((~self.right & ~self.false)[alerts].sum()),
            delays_s=tuple(self.delay_s[events & ~np.isnan(self.delay_s)].tolist()),
            fragments=tuple(self._fragments[events & (self._fragments > 0)].tolist()),
            watched_s=watched_s,
        )

    def errors(self) -> list[tuple[str, float, float]]:
        """Each missed event and false alert, with its start and end."""
        spans = {"missed": self.reference.due[np.isnan(self.delay_s)], "false": self.alerts[self.false][:, [0, 2]]}
        return [(error, start_s, end_s) for error in spans for start_s, end_s in spans[error].tolist()]
