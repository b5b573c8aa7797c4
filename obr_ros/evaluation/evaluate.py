"""A study's results against its labels, as one tree of plain values."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import add
from typing import Any

from obr_ros.core.errors import ObrError, suggestion
from obr_ros.core.metrics.events import MIN_TIOU, Tally
from obr_ros.evaluation.baselines import BASELINES
from obr_ros.evaluation.scoring import TUNED_GATE, Counts, Scored, score_track
from obr_ros.evaluation.settings import agreed_settings, without_plumbing
from obr_ros.evaluation.study import Study
from obr_ros.evaluation.sweep import Point, sweep_points
from obr_ros.evaluation.tuning import choose, held_out, split_by_person, total
from obr_ros.report.timeline import Timeline

VERSION = 1
UNTUNED = (
    "Nothing is tuned on other people: the baselines run at their defaults, and tuned.yaml is untested. "
    "That takes two people or more, and a subject for every recording (see --clips)."
)


@dataclass(frozen=True)
class Options:
    params: Sequence[str] = ()
    changes: Mapping[str, object] = field(default_factory=dict)
    by: Sequence[str] = ()
    min_tiou: float = MIN_TIOU
    max_false_per_hour: float | None = None


@dataclass(frozen=True)
class Evaluation:
    metrics: dict[str, Any]  # evaluation.json
    parameters: dict[str, object]  # the evaluated settings, with each kind's chosen point
    timelines: list[Timeline]  # those with the most errors first


def evaluate(study: Study, options: Options) -> Evaluation:
    settings = agreed_settings(study.recordings, options.params, options.changes)
    sweeps = {kind: sweep_points(settings, kind) for kind, rule in settings.rules.items() if rule.enabled}
    by = list(dict.fromkeys([*options.by, "subject", "seat", "recording"]))
    tracks = [score_track(track, settings, sweeps, by, options.min_tiou) for track in study.tracks()]
    columns = set[str]().union(*(track.columns for track in tracks))
    if unknown := [column for column in options.by if column not in columns]:
        raise ObrError(f"The labels have no column '{unknown[0]}'. {suggestion(unknown[0], sorted(columns))}")

    folds = [[tracks[at] for at in fold] for fold in split_by_person([track.people for track in tracks])]
    whole = reduce(add, (track.whole for track in tracks))
    gate = {kind: sum((track.kinds.get(kind, Tally()) for track in tracks), Tally()) for kind in sweeps}
    methods = {"gate": _method(gate, whole.events.watched_s)}
    for method in [TUNED_GATE, *BASELINES] if len(folds) > 1 else BASELINES:
        methods[method] = _tuned(method, sweeps, folds, options, whole.events.watched_s)
    swept = {kind: _sweep(kind, points, tracks, options) for kind, points in sweeps.items() if gate[kind].watched_s}
    breakdowns = {column: _breakdown(column, tracks) for column in by}
    metrics = {
        "format_version": VERSION,
        "recordings": list(study.recordings),
        "settings": settings.changes,
        "min_tiou": options.min_tiou,
        "max_false_per_hour": options.max_false_per_hour,
        "tuning_folds": len(folds),
        "notes": study.notes if len(folds) > 1 else [*study.notes, UNTUNED],
        "frames": whole.frames.summary(),
        "events": whole.events.summary(),
        "kinds": methods["gate"]["kinds"],
        "other_alerts": dict(sum((track.other_alerts for track in tracks), Counter[str]())),
        "by": {column: rows for column, rows in breakdowns.items() if column in options.by or len(rows) > 1},
        "methods": methods,
        "sweep": swept,
        "errors": [error for track in tracks for error in track.errors],
    }
    chosen = {name: value for sweep in swept.values() for name, value in sweep["chosen"]["changes"].items()}
    worst_first = sorted(tracks, key=lambda track: -len(track.errors))
    return Evaluation(metrics, without_plumbing(settings.changes) | chosen, [track.timeline for track in worst_first])


def _method(kinds: Mapping[str, Tally], watched_s: float) -> dict[str, Any]:
    events = replace(sum(kinds.values(), Tally()), watched_s=watched_s)
    return {"events": events.summary(), "kinds": {kind: tally.summary() for kind, tally in kinds.items()}}


def _tuned(
    method: str, kinds: Iterable[str], folds: list[list[Scored]], options: Options, watched_s: float
) -> dict[str, Any]:
    tallies, used = {}, {}
    for kind in kinds:
        trials = [total(track.trials.get((method, kind), {}) for track in fold) for fold in folds]
        if scored := held_out(trials, options.max_false_per_hour):
            tallies[kind] = sum((tally for _, tally in scored), Tally())
            used[kind] = dict(Counter(setting for setting, _ in scored).most_common())
    return _method(tallies, watched_s) | {"settings": used}


def _sweep(kind: str, points: list[Point], tracks: list[Scored], options: Options) -> dict[str, Any]:
    trial = total(track.trials.get((TUNED_GATE, kind), {}) for track in tracks)
    rows = {
        point.words: {"threshold": point.threshold, "hold_s": point.hold_s, "changes": point.changes}
        | trial[point.words].summary()
        for point in points
    }
    chosen = choose(trial, options.max_false_per_hour)
    return {"current": rows[points[0].words], "chosen": rows[chosen], "points": list(rows.values())}


def _breakdown(column: str, tracks: list[Scored]) -> dict[str, Any]:
    groups: dict[str, Counts] = {}
    for track in tracks:
        for value, counts in track.parts[column].items():
            groups[value] = groups[value] + counts if value in groups else counts
    return {
        value: {"frames": counts.frames.summary(), "events": counts.events.summary()}
        for value, counts in sorted(groups.items())
    }
