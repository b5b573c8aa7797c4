"""How each kind of alert gets its evidence from one seat's scores."""

import math
from dataclasses import replace

from obr_ros.core.behaviors import LOOKS
from obr_ros.core.gate import Gate
from obr_ros.core.settings import GlanceRule, Rule, Settings
from obr_ros.core.speed import STANDSTILL_KMH
from obr_ros.core.timeline import Tick, reached
from obr_ros.core.types import Alert, SeatScores
from obr_ros.core.window import Window

SLUMP_BEHAVIORS = ("eyes_closed", "look_down")
SIDEWAYS = {"look_left", "look_right"}
LONGEST_BLINK_S = 0.35
FALL_S = 0.6  # the mesh misreads a falling face for about this long before it loses it
UNMEASURABLE_S = 10.0  # of a face in view that gives a rule no evidence, as behind sunglasses


class Watch:
    """Gates the sum of a group of classes."""

    def __init__(self, seat: str, kind: str, rule: Rule, strict: bool) -> None:
        self.gate = Gate(seat, kind, rule, strict)
        self.measured = False
        self._strict = strict
        self._unmeasured_s = 0.0

    def update(self, tick: Tick, seat: SeatScores, speed_kmh: float) -> Alert | None:
        """An unknown speed is NaN, which is below no limit."""
        if speed_kmh < self.gate.rule.min_speed_kmh:
            self.measured = False
            return self.gate.end(tick.time_s, "muted")
        evidence, behavior = self._evidence(tick, seat)
        if {behavior, self.gate.behavior} == SIDEWAYS and not (self._strict or self.gate.active) and evidence > 0.5:
            self.gate.end(tick.time_s, "")  # from one side to the other, the gaze has crossed the road
        group = self.gate.rule.behaviors
        outscored = self._strict and any(score > evidence for name, score in seat.scores.items() if name not in group)
        alert = self.gate.update(tick, evidence, behavior, outscored=outscored, at_once=self._adds_up(tick, evidence))
        # Nothing else would ever end an alert that has no evidence. A hidden face ends none.
        self._unmeasured_s = self._unmeasured_s + tick.dt_s * seat.face_visible if math.isnan(evidence) else 0.0
        return self.gate.end(tick.time_s, "unmeasurable") if reached(self._unmeasured_s, UNMEASURABLE_S) else alert

    def _evidence(self, tick: Tick, seat: SeatScores) -> tuple[float, str]:
        known = {name: seat.scores[name] for name in self.gate.rule.behaviors if seat.scores.get(name, -1) >= 0}
        self.measured = bool(known)
        total = min(1.0, sum(known.values()))
        # Other classes of the group cannot vouch for the one that started the timer and is now out of sight.
        if not known or (self.gate.behavior and self.gate.behavior not in known and total < self.gate.rule.threshold):
            return math.nan, ""
        return total, max(known, key=known.__getitem__)

    def _adds_up(self, tick: Tick, evidence: float) -> bool:
        return False


class GlanceWatch(Watch):
    """Also raises when many short glances add up."""

    def __init__(self, seat: str, kind: str, rule: GlanceRule, strict: bool) -> None:
        super().__init__(seat, kind, rule, strict)
        self._rule = rule
        self._glances = Window(rule.window_s)
        self._on_road_s = 0.0

    def update(self, tick: Tick, seat: SeatScores, speed_kmh: float) -> Alert | None:
        self.gate.hold_s = self._rule.slow_hold_s if speed_kmh < self._rule.slow_kmh else self._rule.hold_s
        return super().update(tick, seat, speed_kmh)

    def _adds_up(self, tick: Tick, evidence: float) -> bool:
        rule = self._rule
        away = evidence >= rule.threshold
        self._glances.add(tick.time_s, tick.dt_s * away)
        self._on_road_s = 0.0 if away else self._on_road_s + tick.dt_s * (evidence < rule.threshold)
        if self.gate.active or (rule.reset_s and reached(self._on_road_s, rule.reset_s)):
            self._glances.clear()
        return rule.total_s > 0 and reached(self._glances.total, rule.total_s)


class SlumpWatch(Watch):
    """Runs on when the face is lost after closed eyes or a dropped head."""

    def __init__(self, seat: str, kind: str, rule: Rule, strict: bool, parked_may_look: bool) -> None:
        super().__init__(seat, kind, rule, strict)
        self._parked_may_look = parked_may_look
        self._sinking = ""  # the behaviour, while it is fresh
        self._saw_eyes = False
        self._upright_s, self._eyes_read_s = 0.0, -math.inf

    def update(self, tick: Tick, seat: SeatScores, speed_kmh: float) -> Alert | None:
        if speed_kmh < STANDSTILL_KMH and self._parked_may_look and (seat.face_visible or not self._sinking):
            # Parked, a driver who looks away, or down before getting out, is not unresponsive.
            seat = replace(seat, scores={**seat.scores, **dict.fromkeys(LOOKS, 0.0)})
        return super().update(tick, seat, speed_kmh)

    def _evidence(self, tick: Tick, seat: SeatScores) -> tuple[float, str]:
        evidence, behavior = super()._evidence(tick, seat)
        if seat.eye_closure >= 0:
            self._eyes_read_s = tick.time_s
        # A camera that cannot read the eyes loses the face all the time: there the whole head must be lost.
        if self._sinking and not seat.face_visible and (self._saw_eyes or math.isnan(evidence)):
            return 1.0, self._sinking
        down = evidence >= self.gate.rule.threshold and behavior in SLUMP_BEHAVIORS
        self._upright_s = 0.0 if down else self._upright_s + tick.dt_s
        dropped = seat.scores.get("look_down", 0) >= self.gate.rule.threshold
        if down and (dropped or reached(self.gate.held_s + tick.dt_s, LONGEST_BLINK_S)):
            self._sinking = behavior
            self._saw_eyes |= not reached(tick.time_s - self._eyes_read_s, FALL_S)
        elif reached(self._upright_s, FALL_S):
            self._sinking, self._saw_eyes = "", False
        return evidence, behavior


def watch_for(seat: str, kind: str, rule: Rule, settings: Settings) -> Watch:
    strict = settings.strict_gate
    if isinstance(rule, GlanceRule):
        return GlanceWatch(seat, kind, rule, strict)
    if kind == "unresponsive":
        return SlumpWatch(seat, kind, rule, strict, parked_may_look=settings.eyes_off_road.min_speed_kmh > 0)
    return Watch(seat, kind, rule, strict)
