"""Everything that is counted on one track. It is small, so the frames need not be kept."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from obr_ros.core.metrics.events import AlertTimes, Matching, Tally
from obr_ros.core.metrics.frames import Confusion
from obr_ros.core.metrics.spans import ALWAYS, Spans
from obr_ros.core.settings import Rule, Settings
from obr_ros.evaluation.baselines import BASELINES
from obr_ros.evaluation.replay import alert_times, alerts_under, replay_kind
from obr_ros.evaluation.sweep import Point
from obr_ros.evaluation.track import NO_VALUE, Track
from obr_ros.evaluation.tuning import Trial
from obr_ros.io.labels import key
from obr_ros.report.timeline import ScoreBins, Timeline, draw_timeline

TUNED_GATE = "tuned_gate"


@dataclass(frozen=True)
class Counts:
    frames: Confusion
    events: Tally  # of all kinds

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.frames + other.frames, self.events + other.events)


@dataclass(frozen=True)
class Scored:
    people: set[str]
    columns: set[str]
    whole: Counts
    parts: dict[str, dict[str, Counts]]  # by column and value
    kinds: dict[str, Tally]
    trials: Mapping[tuple[str, str], Trial]  # by method and kind
    other_alerts: Counter[str]  # of kinds that no label speaks for
    errors: list[dict[str, object]]
    timeline: Timeline


def score_track(
    track: Track,
    settings: Settings,
    sweeps: Mapping[str, list[Point]],
    by: Sequence[str],
    min_tiou: float,
) -> Scored:
    alerts = alerts_under(track, settings)
    rules = {kind: settings.rules[kind] for kind in sweeps if track.seat in settings.rules[kind].seats}
    watched_s = track.watched_s()
    matchings: dict[str, Matching] = {}
    trials: dict[tuple[str, str], dict[str, Tally]] = {}
    for kind, rule in rules.items():
        reference = track.reference(rule)
        matchings[kind] = Matching(reference, alert_times(alerts, track.seat, kind), min_tiou)
        tallies: dict[bytes, Tally] = {}  # most settings give the same alerts as another, or none
        for method, setting, times in _tried(track, kind, rule, sweeps[kind]):
            if (same := times.tobytes()) not in tallies:
                tallies[same] = Matching(reference, times, min_tiou).tally(watched_s)
            trials.setdefault((method, kind), {})[setting] = tallies[same]

    def counts(part: Spans) -> Counts:
        events = sum((matching.tally(0.0, part) for matching in matchings.values()), Tally())
        return Counts(track.confusion(part), replace(events, watched_s=track.watched_s(part) if rules else 0.0))

    errors = [(kind, *error) for kind, matching in matchings.items() for error in matching.errors()]
    bins = ScoreBins(track.results.duration_s, track.classes)
    bins.add(track.time_s, track.scores)
    return Scored(
        # A clip of two people is written a+b.
        people={key(name) for each in track.parts("subject") if each != NO_VALUE for name in each.split("+")},
        columns=track.column_names,
        whole=counts(ALWAYS),
        parts={column: {value: counts(part) for value, part in track.parts(column).items()} for column in by},
        kinds={kind: matching.tally(watched_s) for kind, matching in matchings.items()},
        trials=trials,
        other_alerts=Counter(row.kind for row in alerts if row.kind not in rules),
        errors=[
            {"recording": track.name, "seat": track.seat, "kind": kind, "error": error, "start_s": start, "end_s": end}
            for kind, error, start, end in sorted(errors, key=lambda error: error[2])
        ],
        timeline=draw_timeline(f"{track.name}, {track.seat}", bins, alerts, track.spans, errors),
    )


def _tried(track: Track, kind: str, rule: Rule, points: list[Point]) -> Iterator[tuple[str, str, AlertTimes]]:
    """Each method at each of its settings, with the alerts that it raises."""
    for method, baseline in BASELINES.items():
        yield from ((method, setting, times) for setting, times in baseline(track, rule))
    for point, times in zip(points, replay_kind(track, kind, [point.alone for point in points]), strict=True):
        yield TUNED_GATE, point.words, times
