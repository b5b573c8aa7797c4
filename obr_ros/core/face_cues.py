"""What the face's geometry tells, against this person's normal. NaN in gives NaN out."""

import math
from dataclasses import dataclass

from obr_ros.core.direction import relative_deg
from obr_ros.core.layout import Values
from obr_ros.core.settings import Cues

# Lid gap over eye width, as the attention mesh reads it.
TYPICAL_OPEN_EYE, NARROWEST_OPEN_EYE, SHUT_EYE = 0.25, 0.10, 0.03
PROFILE_DEG = 50.0  # seen from further round, the mesh guesses at the lids
LOWERED_LIDS = 0.4  # what is left of an open eye when it looks far down
WIDEST_RESTING_MOUTH = 0.1


@dataclass(frozen=True)
class FaceReading:
    gaze_yaw_deg: float
    gaze_pitch_deg: float
    eye_closure: float
    scores: dict[str, float]


def read_face(now: Values, normal: Values, cues: Cues) -> FaceReading:
    ahead = normal["head_yaw_deg"], normal["head_pitch_deg"], normal["head_roll_deg"]
    yaw, pitch = relative_deg(now["head_yaw_deg"], now["head_pitch_deg"], *ahead)
    closure = _eye_closure(now, normal, pitch)
    if _eye_opening(now) > 0.55 * _open_eye(normal):  # an iris behind the lid is a guess
        yaw += _eye_in_head_deg(now, normal, "yaw")
        pitch += _eye_in_head_deg(now, normal, "pitch") + max(0.0, -pitch) / 2 * _peering_up(now, normal)
    down = past(-pitch, cues.down_deg)
    side = past(abs(yaw), cues.side_deg)
    # The three looks are summed as evidence, so a diagonal one goes wholly to the stronger direction.
    side, down = (side, 0 * down) if side > down else (0 * side, down)
    scores = {
        "look_left": side * (yaw > 0),
        "look_down": down,
        "look_right": side * (yaw < 0),
        "yawning": past(_mouth_gape(now, normal), cues.yawn_ratio, 0.25),
        "eyes_closed": closure,
    }
    return FaceReading(yaw, pitch, closure, scores)


def at_rest(now: Values, reading: FaceReading) -> bool:
    """Whether this frame may teach what is normal. Sleep must not, even if it is all that we have seen."""
    return not (_eye_opening(now) < NARROWEST_OPEN_EYE or reading.eye_closure > 0.6 or reading.scores["yawning"] > 0.6)


def past(value: float, limit: float, start: float = 0.4) -> float:
    """A score that is 0 at the share `start` of the limit, and 0.75 at the limit."""
    return clip(0.75 * (value / limit - start) / (1 - start))


def clip(value: float) -> float:
    return 0.0 if value < 0 else 1.0 if value > 1 else value


def known_or(value: float, default: float) -> float:
    return default if math.isnan(value) else value


def _eye_opening(values: Values) -> float:
    if abs(values["head_yaw_deg"]) > PROFILE_DEG:
        return math.nan
    return (values["eye_open_left"] + values["eye_open_right"]) / 2


def _open_eye(normal: Values) -> float:
    return max(known_or(_eye_opening(normal), TYPICAL_OPEN_EYE), NARROWEST_OPEN_EYE)


def _eye_closure(now: Values, normal: Values, pitch_deg: float) -> float:
    # Lids follow the gaze down, so a lowered head must show eyes that are fully shut.
    open_eye = _open_eye(normal) * (1 - (1 - LOWERED_LIDS) * known_or(clip((-pitch_deg - 8) / 12), 0))
    return clip((open_eye - _eye_opening(now)) / (open_eye - SHUT_EYE))


def _eye_in_head_deg(now: Values, normal: Values, axis: str) -> float:
    gaze, head = f"gaze_{axis}_deg", f"head_{axis}_deg"
    return known_or((now[gaze] - now[head]) - (normal[gaze] - normal[head]), 0)


def _peering_up(now: Values, normal: Values) -> float:
    """From above, lids hide eyes that look down. Open lids and a high iris have not followed the head down."""
    from_above = clip((-now["head_pitch_deg"] - 10) / 10)
    wide_open = clip((_eye_opening(now) / _open_eye(normal) - 0.7) / 0.2)
    return from_above * wide_open * clip(_eye_in_head_deg(now, normal, "pitch") / 2)


def _mouth_gape(now: Values, normal: Values) -> float:
    resting = min(known_or(normal["mouth_open"], 0), WIDEST_RESTING_MOUTH)
    # A laugh opens the mouth too, but also pulls it wide.
    widening = known_or(now["mouth_width"] / normal["mouth_width"], 1)
    return now["mouth_open"] - resting - max(0.0, widening - 1.15)
