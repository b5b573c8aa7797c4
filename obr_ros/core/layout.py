"""The feature vector: its blocks and their order. docs/features.md explains each value."""

import math
from collections.abc import Mapping

import numpy as np

from obr_ros.core.types import Floats

VERSION = 1
BLOCKS = {
    "gaze": ("gaze_yaw_deg", "gaze_pitch_deg"),
    "face": (
        *("eye_open_left", "eye_open_right", "brow_raise_left", "brow_raise_right", "brow_gap", "cheek_raise"),
        *("mouth_open", "mouth_width", "mouth_corner_lift", "upper_lip_raise", "lip_thickness", "jaw_drop"),
    ),
    "head": ("head_yaw_deg", "head_pitch_deg", "head_roll_deg", "face_x", "face_y", "face_size"),
}
NAMES = tuple(name for block in BLOCKS.values() for name in block)

Values = Mapping[str, float]


def pack(values: Values) -> Floats:
    """The vector of named values. Those left out are NaN, which is how a value is marked invalid."""
    return np.array([values.get(name, math.nan) for name in NAMES], np.float32)


def unpack(vector: Floats) -> dict[str, float]:
    return dict(zip(NAMES, vector.tolist(), strict=True))
