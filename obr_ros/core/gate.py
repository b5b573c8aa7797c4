"""The edge paper's temporal gate, timed in seconds: confidence, persistence, hysteresis and cooldown."""

import math
import uuid
from collections import Counter
from dataclasses import replace

from obr_ros.core.settings import QuietRule, Rule
from obr_ros.core.timeline import Tick, reached
from obr_ros.core.types import Alert, Phase, Severity

LONGEST_FIRST_FRAME_S = 0.1  # a behaviour began some time before the frame that first shows it, but not long before


class Gate:
    """One seat's one kind of alert. Evidence of NaN holds the timers: it neither raises nor clears."""

    def __init__(self, seat: str, kind: str, rule: Rule, strict: bool = False) -> None:
        self.seat, self.kind, self.rule, self._strict = seat, kind, rule, strict
        self.active: Alert | None = None
        self.hold_s = rule.hold_s
        self._cooldown_s = rule.cooldown_s if isinstance(rule, QuietRule) else 0.0
        self._ended_s = -math.inf
        self._reset()

    def _reset(self) -> None:
        self.held_s = self._low_s = self._evidence = 0.0
        self._onset_s: float | None = None
        self._frames: Counter[str] = Counter()
        self.behavior = ""  # the latest to give evidence

    def update(
        self, tick: Tick, evidence: float, behavior: str = "", *, outscored: bool = False, at_once: bool = False
    ) -> Alert | None:
        """The message that this frame causes, if any. `at_once` waives the persistence."""
        if math.isnan(evidence):
            return None
        rule = self.rule
        confident = evidence >= rule.threshold and not (self._strict and outscored)
        if confident or (self.active and evidence >= rule.release_threshold):
            self._count(tick, evidence, behavior)
            return self._escalate(tick) if self.active else self._raise(tick, at_once)
        weak = evidence < rule.release_threshold
        self._low_s = self._low_s + tick.dt_s if weak else 0.0
        if (weak and reached(self._low_s, rule.release_s)) or (self._strict and not self.active):
            return self.end(tick.time_s, "cleared")
        return None

    def end(self, time_s: float, reason: str) -> Alert | None:
        """End the alert if there is one, and start the timers afresh."""
        alert, self.active = self.active, None
        if self._onset_s is not None:
            self._reset()
        if not alert:
            return None
        self._ended_s = time_s = max(time_s, alert.time_s)
        return replace(alert, time_s=time_s, phase=Phase.ENDED, ended_s=time_s, end_reason=reason)

    def _count(self, tick: Tick, evidence: float, behavior: str) -> None:
        if self._onset_s is None:
            self._onset_s = tick.time_s
            self.held_s = min(tick.dt_s, LONGEST_FIRST_FRAME_S)
        else:
            self.held_s += tick.dt_s
        self._low_s = 0.0
        self._evidence += evidence
        self._frames[behavior] += 1
        self.behavior = behavior

    def _raise(self, tick: Tick, at_once: bool) -> Alert | None:
        held = at_once or reached(self.held_s, self.hold_s)
        if not held or not reached(tick.time_s - self._ended_s, self._cooldown_s):
            return None
        assert self._onset_s is not None
        self.active = Alert(
            time_s=tick.time_s,
            id=str(uuid.uuid4()),
            seat=self.seat,
            kind=self.kind,
            behavior=self._frames.most_common(1)[0][0],
            severity=Severity[self.rule.severity.upper()],
            phase=Phase.RAISED,
            onset_s=self._onset_s,
            raised_s=tick.time_s,
            confidence=self._evidence / self._frames.total(),
        )
        return self.active

    def _escalate(self, tick: Tick) -> Alert | None:
        assert self.active
        limit_s = self.rule.escalate_s
        if not limit_s or self.active.severity == Severity.CRITICAL or not reached(self.held_s, limit_s):
            return None
        self.active = replace(self.active, time_s=tick.time_s, phase=Phase.ESCALATED, severity=Severity.CRITICAL)
        return self.active
