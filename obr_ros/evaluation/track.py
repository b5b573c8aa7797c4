"""One seat of one recording: what the monitor saw on each frame, and what the labels say."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from obr_ros.core.metrics.events import Reference
from obr_ros.core.metrics.frames import UNKNOWN, Confusion, predict
from obr_ros.core.metrics.spans import ALWAYS, Spans, inside, merged, without
from obr_ros.core.settings import Rule
from obr_ros.core.timeline import GAP_S, TOLERANCE_S
from obr_ros.io.labels import UNLABELLED, UNSURE, Span, frame_classes
from obr_ros.io.results import Results
from obr_ros.io.results.table import Doubles, SeatTable

FEATURES = ("eye_open_left", "eye_open_right", "mouth_open")  # all that the landmark baseline reads
NO_VALUE = "(none)"


class Track:
    def __init__(
        self,
        name: str,
        results: Results,
        table: SeatTable,
        classes: Sequence[str],
        spans: list[Span],
        columns: Mapping[str, str],
    ) -> None:
        """`classes` are those of all the recordings, and `columns` hold throughout this one."""
        self.name, self.seat, self.results, self.classes = name, table.seat, results, tuple(classes)
        self.spans, self._columns = spans, {**columns, "recording": name, "seat": table.seat}
        self.time_s = table.time_s
        steps_s = np.diff(self.time_s, append=results.duration_s)
        self.step_s = np.where(steps_s <= GAP_S + TOLERANCE_S, steps_s, 0.0)  # nobody is watched during a gap

        faulty = table.fault != ""
        self.scores = np.full((len(self.time_s), len(classes)), np.nan)
        self.scores[:, self.indices(table.classes)] = table.scores
        self.scores[faulty] = np.nan
        self.features: dict[str, Doubles] = dict(zip(FEATURES, np.where(faulty, np.nan, table.features.T), strict=True))
        self.table = replace(table, classes=self.classes, scores=self.scores)

        self.predicted = predict(self.scores)
        self._labelled = frame_classes(spans, self.time_s, classes, self.predicted)

    def indices(self, classes: Sequence[str]) -> NDArray[np.intp]:
        return np.array([self.classes.index(name) for name in classes if name in self.classes], np.intp)

    def evidence(self, rule: Rule) -> Doubles:
        """The sum of the rule's classes, or NaN where none of them is known."""
        scores = self.scores[:, self.indices(rule.behaviors)]
        return np.where(np.isnan(scores).all(axis=1), np.nan, np.minimum(np.nansum(scores, axis=1), 1.0))

    def reference(self, rule: Rule) -> Reference:
        return Reference.of(self._times(rule.behaviors), self._times([UNSURE]), rule)

    def confusion(self, part: Spans = ALWAYS) -> Confusion:
        scored = self._scored(part)
        return Confusion.of(self.classes, self._labelled[scored], self.predicted[scored])

    def watched_s(self, part: Spans = ALWAYS) -> float:
        """The time in which an alert could have been false. Time spent blind would flatter the rate."""
        return float(self.step_s[self._scored(part) & (self.predicted != UNKNOWN)].sum())

    @property
    def column_names(self) -> set[str]:
        return set(self._columns).union(*(span.columns for span in self.spans))

    def parts(self, column: str) -> dict[str, Spans]:
        """When the column has each of its values. One value holds throughout; several hold for their own spans."""
        if column in self._columns:
            return {self._columns[column]: ALWAYS}
        spans = [span for span in self.spans if column in span.columns]
        values = dict.fromkeys(span.columns[column] for span in spans)
        if len(values) <= 1:
            return {next(iter(values), NO_VALUE): ALWAYS}
        parts, rest = {}, ALWAYS
        for value in values:
            own = merged([(span.start, span.end) for span in spans if span.columns[column] == value])
            parts[value], rest = without(rest, without(rest, own)), without(rest, own)
        return parts | {NO_VALUE: rest}

    def _scored(self, part: Spans) -> NDArray[np.bool_]:
        return (self._labelled != UNLABELLED) & inside(part, self.time_s)

    def _times(self, labels: Sequence[str]) -> Spans:
        return merged([(span.start, span.end) for span in self.spans if span.label in labels])
