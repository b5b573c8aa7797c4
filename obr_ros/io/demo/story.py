"""What a person does and when, and the pose that follows from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .figure import Pose

_MOVES = {
    "phone_talk_left": {"phone_left": 1.0},
    "phone_talk_right": {"phone_right": 1.0},
    "drinking": {"drinking": 1.0},
    "phone_text_left": {"text_left": 1.0, "gaze_pitch_deg": -12.0},
    "phone_text_right": {"text_right": 1.0, "gaze_pitch_deg": -12.0},
    "smoking_left": {"smoke_left": 1.0},
    "smoking_right": {"smoke_right": 1.0},
    "eating": {"eating": 1.0, "mouth_open": 0.2},
    "reaching_behind": {"reach_behind": 1.0, "lean_cm": 6.0, "yaw_deg": -20.0},
    "control_panel": {"reach_panel": 1.0},
    "chin_rest": {"chin_rest": 1.0},
    "hand_on_hair": {"hand_on_hair": 1.0},
    "lean_in": {"lean_cm": 25.0},
}
# Each behaviour pulls these fields of the pose to these values. Where acts overlap, the later row wins.
_TARGETS: dict[str, dict[str, float]] = {
    "talking": {"mouth_open": 0.25},
    "yawning": {"mouth_open": 1.0, "eyes_open": 0.75, "pitch_deg": 5.0},
    "mirror_check": {"yaw_deg": -28.0, "pitch_deg": 6.0, "gaze_yaw_deg": -15.0},
    "look_left": {"yaw_deg": 50.0, "gaze_yaw_deg": 12.0},
    "look_right": {"yaw_deg": -50.0, "gaze_yaw_deg": -12.0},
    "glance_down": {"gaze_pitch_deg": -20.0, "eyes_open": 0.55},
    "look_down": {"pitch_deg": -32.0, "gaze_pitch_deg": -10.0, "eyes_open": 0.7},
    **_MOVES,
    "blink": {"eyes_open": 0.0},
    "eyes_closed": {"eyes_open": 0.0},
    "slump": {"eyes_open": 0.0, "pitch_deg": -30.0, "sunk": 1.0},
    "absent": {},
}
ACTS = tuple(_TARGETS)
_USUAL_EASE_S = 0.2
_EASE_S = {"blink": 0.06, **dict.fromkeys(_MOVES, 0.6)}
_SINK_S = 1.5
_SYLLABLES_HZ = 3.5


def _ramp(share: float) -> float:
    share = min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)


@dataclass(frozen=True)
class Act:
    """One behaviour. It is half eased in at `start_s` and half eased out at `end_s`, so those times are the truth."""

    behavior: str
    start_s: float
    end_s: float

    def __post_init__(self) -> None:
        if self.behavior not in _TARGETS:
            raise ValueError(f"unknown behavior {self.behavior!r}: use one of {', '.join(_TARGETS)}")
        if not self.start_s < self.end_s:
            raise ValueError(f"{self.behavior} runs from {self.start_s} s to {self.end_s} s: end it after it starts")

    def applied(self, pose: Pose, time_s: float) -> Pose:
        """The pose with this act's effect at that time."""
        ease_s = _EASE_S.get(self.behavior, _USUAL_EASE_S)
        elapsed_s = time_s - self.start_s
        weight = _ramp(0.5 + min(elapsed_s, self.end_s - time_s) / ease_s)
        if weight == 0:
            return pose
        if self.behavior == "absent":
            return replace(pose, present=pose.present and not self.start_s <= time_s < self.end_s)
        targets = dict(_TARGETS[self.behavior])
        if self.behavior == "talking":
            targets["mouth_open"] *= math.sin(math.pi * _SYLLABLES_HZ * elapsed_s) ** 2
        if self.behavior == "slump":
            targets["sunk"] *= min(max(elapsed_s / _SINK_S, 0.0), 1.0) ** 2  # A fall gathers speed.
        eased = {name: (1 - weight) * getattr(pose, name) + weight * value for name, value in targets.items()}
        return replace(pose, **eased)


@dataclass(frozen=True)
class Story:
    """A drive. Outside its acts, which may overlap, the person watches the road."""

    duration_s: float
    acts: Sequence[Act] = ()

    def pose_at(self, time_s: float) -> Pose:
        pose = Pose()
        for act in sorted(self.acts, key=lambda act: list(_TARGETS).index(act.behavior)):
            pose = act.applied(pose, time_s)
        return pose


DEMO = Story(
    34.0,
    (
        *(Act("blink", start_s, start_s + 0.15) for start_s in (1.2, 3.9, 7.0, 13.0, 16.5, 20.0, 22.8, 25.8)),
        Act("mirror_check", 5.0, 5.8),
        Act("yawning", 8.5, 12.0),
        Act("look_left", 14.7, 19.0),
        Act("phone_talk_left", 20.5, 25.0),
        Act("eyes_closed", 26.8, 35.0),  # It outlasts the story, so that the eyes stay shut in the last frame.
    ),
)
DEMO_PASSENGER = Story(
    DEMO.duration_s,
    (
        *(Act("blink", start_s, start_s + 0.15) for start_s in (2.1, 5.6, 9.4, 19.3, 23.5, 27.7, 31.2)),
        Act("eyes_closed", 12.5, 17.0),
    ),
)
