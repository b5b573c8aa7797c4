"""What the face's geometry tells, against this person's normal. NaN in gives NaN out."""

import math
from dataclasses import dataclass

from obr_ros.core.direction import relative_deg
from obr_ros.core.layout import Values
from obr_ros.core.ramps import clip, known_or, over
from obr_ros.core.settings import Cues

# Lid gap over eye width, as the attention mesh reads it.
TYPICAL_OPEN_EYE, NARROWEST_OPEN_EYE, SHUT_EYE = 0.25, 0.10, 0.03
PROFILE_DEG = 50.0  # seen from further round, the mesh guesses at the lids
MESH_IN_PROFILE_DEG = 47.0  # what the mesh reads for any head that is turned further
PROFILE_TRUST = 0.7  # what is read from a profile is noisy, so it must be larger to count
DARKEST_EYE, BRIGHTEST_IRIS = 0.35, 1.5  # against the skin
LOWERED_LIDS = 0.4  # what is left of an open eye when it looks far down
WIDEST_RESTING_MOUTH = 0.1
SUNK_HEADS, SUNK_DEG = 0.75, 45.0  # a head this far below its place, with its face lost, counts as dropped this far


@dataclass(frozen=True)
class FaceReading:
    gaze_yaw_deg: float
    gaze_pitch_deg: float
    eye_closure: float
    scores: dict[str, float]


def read_face(now: Values, normal: Values, cues: Cues) -> FaceReading:
    yaw, pitch = _head_turn_deg(now, normal)
    closure = _eye_closure(now, normal, pitch)
    if _eye_opening(now) > 0.55 * _open_eye(normal):  # an iris behind the lid is a guess
        yaw += _eye_in_head_deg(now, normal, "yaw")
        pitch += _eye_in_head_deg(now, normal, "pitch") + max(0.0, -pitch) / 2 * _peering_up(now, normal)
    down = over(-pitch, cues.down_deg, 0.6 * cues.down_deg)
    side = over(abs(yaw), cues.side_deg, 0.6 * cues.side_deg)
    # The three looks are summed as evidence, so a diagonal one goes wholly to the stronger direction.
    side, down = (side, 0 * down) if side > down else (0 * side, down)
    scores = {
        "look_left": side * (yaw > 0),
        "look_down": down,
        "look_right": side * (yaw < 0),
        "yawning": over(_mouth_gape(now, normal), cues.yawn_ratio, 0.75 * cues.yawn_ratio),
        "eyes_closed": closure,
    }
    return FaceReading(yaw, pitch, closure, scores)


def at_rest(now: Values, reading: FaceReading) -> bool:
    """Whether this frame may teach what is normal. Sleep must not, even if it is all that we have seen."""
    return not (_eye_opening(now) < NARROWEST_OPEN_EYE or reading.eye_closure > 0.6 or reading.scores["yawning"] > 0.6)


def _from_the_side(values: Values) -> bool:
    return abs(values["pose_yaw_deg"] + values["shoulder_yaw_deg"]) / 2 > PROFILE_DEG


def _head_turn_deg(now: Values, normal: Values) -> tuple[float, float]:
    """From straight ahead: by the mesh, or by the pose where the mesh cannot hold a profile."""
    ahead = normal["head_yaw_deg"], normal["head_pitch_deg"], normal["head_roll_deg"]
    yaw, pitch = relative_deg(now["head_yaw_deg"], now["head_pitch_deg"], *ahead)
    pose_yaw = now["pose_yaw_deg"] - normal["pose_yaw_deg"]
    pose_pitch = PROFILE_TRUST * (now["pose_pitch_deg"] - normal["pose_pitch_deg"])
    if _from_the_side(normal):
        # The mesh is only a guess at this person's normal. It is good when they turn to the camera.
        towards = now["head_yaw_deg"] - known_or(ahead[0], math.copysign(MESH_IN_PROFILE_DEG, normal["pose_yaw_deg"]))
        both = known_or(0.6 * towards + 0.3 * pose_yaw, towards)
        return known_or(both, PROFILE_TRUST * pose_yaw), known_or(pose_pitch, pitch)
    if now["mouth_y"] - normal["mouth_y"] > SUNK_HEADS * normal["head_size"]:
        pose_pitch = -SUNK_DEG  # a fast fall shows neither shut eyes nor a nod
    return known_or(yaw, pose_yaw), known_or(pitch, pose_pitch)


def _eye_opening(values: Values) -> float:
    """NaN where the mesh would invent it."""
    yaw = values["head_yaw_deg"]
    in_profile = abs(yaw) > PROFILE_DEG or _from_the_side(values)
    sunglasses = values["eye_light_right" if yaw > 0 else "eye_light_left"] < DARKEST_EYE
    glare = min(values["iris_light_left"], values["iris_light_right"]) > BRIGHTEST_IRIS
    if in_profile or sunglasses or glare:
        return math.nan
    return (values["eye_open_left"] + values["eye_open_right"]) / 2


def _open_eye(normal: Values) -> float:
    return max(known_or(_eye_opening(normal), TYPICAL_OPEN_EYE), NARROWEST_OPEN_EYE)


def _eye_closure(now: Values, normal: Values, pitch_deg: float) -> float:
    if _from_the_side(normal):
        return math.nan  # their open eye can never be learned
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
    gape = now["mouth_open"] - resting - min(max(0.0, widening - 1.15), 0.15)
    return PROFILE_TRUST * gape if _from_the_side(normal) else gape
