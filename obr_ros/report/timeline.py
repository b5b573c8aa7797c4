"""One seat's scores, labels and alerts along time, at a size that does not grow with the recording."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from obr_ros.core.behaviors import NORMAL
from obr_ros.core.metrics.spans import runs
from obr_ros.core.timeline import GAP_S
from obr_ros.io.labels import UNSURE, Span
from obr_ros.io.results.alerts import AlertRow
from obr_ros.io.results.table import Doubles
from obr_ros.report.words import clock

BINS, HEIGHT = 900, 24  # a lane's own units
TICKS_S = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)
MOST_TICKS = 10


class ScoreBins:
    """Each class's mean and peak in each slice of a recording."""

    def __init__(self, duration_s: float, classes: Sequence[str]) -> None:
        self.duration_s, self.classes = max(duration_s, 1e-3), classes
        self._frames = np.zeros(BINS)
        self._known, self._sums, self._peaks = np.zeros((3, BINS, len(classes)))

    def add(self, time_s: Doubles, scores: Doubles) -> None:
        """`scores` is frames x classes."""
        bins = np.clip(time_s * BINS / self.duration_s, 0, BINS - 1).astype(int)
        values = np.clip(np.nan_to_num(scores), 0, 1)
        np.add.at(self._frames, bins, 1)
        np.add.at(self._known, bins, ~np.isnan(scores))
        np.add.at(self._sums, bins, values)
        np.maximum.at(self._peaks, bins, values)

    def curves(self, name: str) -> tuple[Doubles, Doubles, NDArray[np.bool_]]:
        """The mean, the peak, and where the class is mostly unknown. A frame lasts until the next, short of a gap."""
        at, bins = self.classes.index(name), np.arange(BINS)
        latest = np.maximum.accumulate(np.where(self._frames > 0, bins, 0))
        fresh = (bins - latest) * self.duration_s / BINS <= GAP_S
        known = self._known[latest, at] * fresh
        mean = self._sums[latest, at] * fresh / np.maximum(known, 1)
        return mean, self._peaks[latest, at] * fresh, 2 * known <= self._frames[latest]


@dataclass(frozen=True)
class Bar:
    style: str
    x: float
    width: float
    title: str


@dataclass(frozen=True)
class Lane:
    name: str
    paths: dict[str, str] = field(default_factory=dict)  # SVG path data, by style
    bars: list[Bar] = field(default_factory=list)


@dataclass(frozen=True)
class Timeline:
    title: str
    score_lanes: list[Lane]
    alert_lanes: list[Lane]
    flat_classes: list[str]  # those that stayed at zero, and have no lane
    ticks: list[tuple[float, str]]  # per cent of the width, and the text


def draw_timeline(
    title: str,
    bins: ScoreBins,
    alerts: Iterable[AlertRow],
    labels: Iterable[Span] = (),
    errors: Iterable[tuple[str, str, float, float]] = (),
) -> Timeline:
    """`errors` are the kind, 'missed' or 'false', the start and the end."""

    def mark(lanes: dict[str, Lane], name: str, style: str, start_s: float, end_s: float, words: str) -> None:
        x, width = (round(BINS * time_s / bins.duration_s, 1) for time_s in (start_s, end_s - start_s))
        bar = Bar(style, x, max(width, 1.5), f"{words}, {clock(start_s)} to {clock(end_s)}")
        bars = lanes.setdefault(name, Lane(name)).bars
        # Thousands of marks on a few hundred pixels would only weigh the page down.
        if not any(each.style == style and each.x <= x and x + width <= each.x + each.width for each in bars[-3:]):
            bars.append(bar)

    spans = sorted((span for span in labels if span.label != NORMAL), key=lambda span: span.start)
    scores, flat = _score_lanes(bins, {span.label for span in spans})
    kinds: dict[str, Lane] = {}
    for span in spans:
        mark(scores, span.label, UNSURE if span.label == UNSURE else "label", span.start, span.end, "labelled")
    for row in alerts:
        mark(kinds, row.kind, f"onset {row.severity}", row.onset_s, row.raised_s, "building up")
        mark(kinds, row.kind, row.severity, row.raised_s, row.ended_s, f"{row.severity} {row.behavior}".strip())
    for kind, error, start_s, end_s in errors:
        mark(kinds, kind, error, start_s, end_s, error)
    return Timeline(title, list(scores.values()), list(kinds.values()), flat, _ticks(bins.duration_s))


def _score_lanes(bins: ScoreBins, labelled: set[str]) -> tuple[dict[str, Lane], list[str]]:
    """And the classes that need no lane: they stayed at zero, and were known whenever any class was."""
    curves = {name: bins.curves(name) for name in bins.classes}
    blind = np.all([unknown for _, _, unknown in curves.values()], axis=0)
    lanes, flat = {}, []
    for name, (mean, peak, unknown) in curves.items():
        if name not in labelled and unknown.all() and not peak.any():
            continue
        if name not in (NORMAL, *labelled) and peak.max() < 0.5 / HEIGHT and np.array_equal(unknown, blind):
            flat.append(name)
        else:
            gaps = "".join(f"M{start} 0H{stop}V{HEIGHT}H{start}z" for start, stop in runs(unknown))
            lanes[name] = Lane(name, {"unknown": gaps, "peak": _area(peak), "mean": _area(mean)})
    return lanes, flat


def _area(values: Doubles) -> str:
    levels = np.rint(HEIGHT * (1 - values)).astype(int)
    steps = np.flatnonzero(np.diff(levels, prepend=HEIGHT))
    return f"M0 {HEIGHT}{''.join(f'H{at}V{levels[at]}' for at in steps)}H{BINS}V{HEIGHT}z"


def _ticks(duration_s: float) -> list[tuple[float, str]]:
    hours_s = 3600 * int(duration_s / 3600 / MOST_TICKS + 1)
    step_s = next((each for each in TICKS_S if duration_s / each <= MOST_TICKS), hours_s)
    return [(round(100 * at / duration_s, 2), clock(at, 0)) for at in range(0, int(0.98 * duration_s) + 1, step_s)]
