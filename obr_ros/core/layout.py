"""The feature vector: its blocks and their order. docs/features.md explains each value."""

import math
from collections.abc import Mapping
from operator import itemgetter

import numpy as np

from obr_ros.core.types import Floats

VERSION = 1
SIDES = ("left", "right")
KEYPOINTS = (  # COCO's 17
    "nose",
    *(
        f"{side}_{part}"
        for part in ("eye", "ear", "shoulder", "elbow", "wrist", "hip", "knee", "ankle")
        for side in SIDES
    ),
)
ARM = ("hand_x", "hand_y", "hand_visibility", "elbow_deg", "forearm_rise", "elbow_depth_m", "wrist_depth_m")
FINGERS = ("palm_x", "palm_y", "knuckles_x", "knuckles_y", "fingertips_x", "fingertips_y")
# The first three blocks are the sequence paper's 48 values.
BLOCKS = {
    "pose": tuple(f"{point}_{axis}" for point in KEYPOINTS for axis in "xy"),
    "gaze": ("gaze_yaw_deg", "gaze_pitch_deg"),
    "face": (
        *("eye_open_left", "eye_open_right", "brow_raise_left", "brow_raise_right", "brow_gap", "cheek_raise"),
        *("mouth_open", "mouth_width", "mouth_corner_lift", "upper_lip_raise", "lip_thickness", "jaw_drop"),
    ),
    "head": ("head_yaw_deg", "head_pitch_deg", "head_roll_deg", "face_x", "face_y", "face_size"),
    "light": ("eye_light_left", "eye_light_right", "iris_light_left", "iris_light_right"),
    "posture": ("mouth_x", "mouth_y", "head_size", "pose_yaw_deg", "pose_pitch_deg", "shoulder_yaw_deg"),
    "arms": tuple(f"{side}_{name}" for side in SIDES for name in ARM),
    "fingers": tuple(f"{side}_{name}" for side in SIDES for name in FINGERS),
}
NAMES = tuple(name for block in BLOCKS.values() for name in block)

_UNKNOWN, _in_order = dict.fromkeys(NAMES, math.nan), itemgetter(*NAMES)

Values = Mapping[str, float]


def pack(values: Values) -> Floats:
    """The vector of named values. Those left out are NaN, which is how a value is marked invalid."""
    return np.array(_in_order({**_UNKNOWN, **values}), np.float32)


def unpack(vector: Floats) -> dict[str, float]:
    return dict(zip(NAMES, vector.tolist(), strict=True))
