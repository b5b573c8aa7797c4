"""Choosing among settings, and scoring that choice on people who had no part in it."""

from collections.abc import Iterable, Mapping, Sequence

from obr_ros.core.metrics.events import Tally

Trial = Mapping[str, Tally]  # by setting, the default first


def total(trials: Iterable[Trial]) -> dict[str, Tally]:
    sums: dict[str, Tally] = {}
    for trial in trials:
        for setting, tally in trial.items():
            sums[setting] = sums[setting] + tally if setting in sums else tally
    return sums


def choose(trial: Trial, max_false_per_hour: float | None = None) -> str:
    """The fewest missed events and false alerts together or, given a budget, the fewest misses within it."""
    default = next(iter(trial))
    if not trial[default].events:  # with nothing to find, silence would win
        return default

    def cost(setting: str) -> tuple[float, ...]:
        tally = trial[setting]
        if max_false_per_hour is None:
            return (tally.missed + tally.false_alerts, tally.missed)
        return (max(0.0, (tally.false_per_hour or 0.0) - max_false_per_hour), tally.missed, tally.false_alerts)

    return min(trial, key=cost)


def held_out(folds: Sequence[Trial], max_false_per_hour: float | None = None) -> list[tuple[str, Tally]]:
    """Each fold under the setting that is best on the others. A lone fold gets the default."""
    scored = []
    for fold in filter(None, folds):
        others = total(other for other in folds if other is not fold)
        setting = choose(others, max_false_per_hour) if others else next(iter(fold))
        scored.append((setting, fold[setting]))
    return scored


def split_by_person(people: Sequence[set[str]], most: int = 10) -> list[list[int]]:
    """Folds of indices that share nobody. If anybody is unnamed they could be anyone, and there is one fold."""
    if not all(people):
        return [list(range(len(people)))]
    groups: list[set[str]] = []
    for names in people:
        linked = names.union(*(group for group in groups if group & names))
        groups = [*(group for group in groups if not group & names), linked]
    groups.sort(key=sorted)
    folds = [set[str]().union(*groups[at::most]) for at in range(min(most, len(groups)))]
    return [[at for at, names in enumerate(people) if names & fold] for fold in folds]
