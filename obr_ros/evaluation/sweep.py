"""The thresholds and hold times to try for each kind of alert."""

from dataclasses import dataclass

from obr_ros.core.declare import walk
from obr_ros.core.settings import Rule, Settings

THRESHOLDS = (0.5, 0.6, 0.75, 0.85, 0.95)
HOLD_FACTORS = (0.25, 0.5, 1.0, 1.5, 2.0)


@dataclass(frozen=True)
class Point:
    threshold: float
    hold_s: float
    changes: dict[str, float]
    alone: Settings  # with those changes, and every other rule switched off

    @property
    def words(self) -> str:
        return f"threshold {self.threshold:g}, hold {self.hold_s:g} s"


def sweep_points(settings: Settings, kind: str) -> list[Point]:
    """The present setting first, and then by distance from it, so that a tie changes the least."""
    rule, section = settings.rules[kind], "own" if kind in settings.own.behaviors else kind
    longest_s = next(spec.limits[1] for name, _, spec in walk(rule) if name == "hold_s" and spec.limits)
    holds_s = {rule.hold_s, *(min(round(factor * (rule.hold_s or 1.0), 3), longest_s) for factor in HOLD_FACTORS)}
    grid = sorted(
        ((threshold, hold_s) for threshold in {rule.threshold, *THRESHOLDS} for hold_s in holds_s),
        key=lambda at: (abs(at[0] - rule.threshold) + abs(at[1] - rule.hold_s) / (rule.hold_s or 1.0), at),
    )
    if section == "own" and len(settings.own.behaviors) > 1:
        del grid[1:]  # they share one rule, so none can be tuned by itself
    alone = settings.with_changes({f"{other}.enabled": other == section for other in settings.rule_sections})
    changes = [{f"{section}.{name}": value for name, value in _fields(rule, *at).items()} for at in grid]
    return [Point(*at, each, alone.with_changes(each)) for at, each in zip(grid, changes, strict=True)]


def _fields(rule: Rule, threshold: float, hold_s: float) -> dict[str, float]:
    """The release threshold keeps its proportion, and escalation never comes before the alert."""
    release = rule.release_threshold
    if threshold != rule.threshold:
        release = round(release * threshold / (rule.threshold or 1.0), 3)
    escalation = {"escalate_s": hold_s} if 0 < rule.escalate_s < hold_s else {}
    return {"threshold": threshold, "hold_s": hold_s, "release_threshold": release, **escalation}
