"""Stored scores through the real alerts stage, with other settings."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from obr_ros.core.alerts import AlertStage
from obr_ros.core.metrics.events import AlertTimes
from obr_ros.core.settings import Settings
from obr_ros.core.types import Alert, Scores
from obr_ros.evaluation.bursts import frames_that_matter
from obr_ros.evaluation.settings import deciding
from obr_ros.evaluation.track import Track
from obr_ros.io.results.alerts import AlertRow, alert_rows


def alerts_under(track: Track, settings: Settings) -> list[AlertRow]:
    """The seat's stored alerts, unless these settings would decide otherwise."""
    unchanged = deciding(track.results.settings) == deciding(settings)
    alerts = track.results.alerts if unchanged else replay(track.table.frames(), settings)
    return [row for row in alerts if row.seat == track.seat]


def replay(frames: Iterable[Scores], settings: Settings) -> list[AlertRow]:
    stage = AlertStage(settings)
    return _ended(stage, [alert for scores in frames for alert in stage.process(scores) or ()])


def alert_times(alerts: Iterable[AlertRow], seat: str, kind: str) -> AlertTimes:
    times = [(row.onset_s, row.raised_s, row.ended_s) for row in alerts if (row.seat, row.kind) == (seat, kind)]
    return np.array(times, np.float64).reshape(-1, 3)


def replay_kind(track: Track, kind: str, variants: Sequence[Settings]) -> Iterator[AlertTimes]:
    """One kind's alerts under each of these. The stages run side by side, so no frame is built twice or kept."""
    needed = frames_that_matter(track, [settings.rules[kind] for settings in variants])
    stages = {number: AlertStage(variants[number]) for number in np.flatnonzero(needed.any(axis=0)).tolist()}
    messages: dict[int, list[Alert]] = {number: [] for number in stages}
    for at in np.flatnonzero(needed.any(axis=1)).tolist():
        frame = track.table.frame(at)
        for number in np.flatnonzero(needed[at]).tolist():
            messages[number] += stages[number].process(frame) or ()
    for number in range(len(variants)):
        yield alert_times(_ended(stages[number], messages[number]) if number in stages else (), track.seat, kind)


def _ended(stage: AlertStage, messages: list[Alert]) -> list[AlertRow]:
    return alert_rows(messages + stage.finish("end_of_input"))
