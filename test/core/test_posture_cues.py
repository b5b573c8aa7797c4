"""One body in 3D, seen by cameras all round the cabin: a rule that works from one side only is a fault."""

import math

import numpy as np
import pytest

from obr_ros.core import layout
from obr_ros.core.behaviors import likeliest
from obr_ros.core.posture_cues import read_posture
from obr_ros.perception.body import Body
from obr_ros.perception.body_measures import measure_body, measure_fingers

# Centimetres from between the ears: x to the person's left, y up, z forward.
TRUNK = {0: (0, 0, 11), 2: (3, 3, 9), 5: (-3, 3, 9), 7: (7.4, 0, 0), 8: (-7.4, 0, 0), 9: (2, -5, 9), 10: (-2, -5, 9)}
TRUNK |= {11: (18, -20, -2), 12: (-18, -20, -2), 23: (10, -66, 2), 24: (-10, -66, 2)}
# The left arm's elbow, wrist and fingertips.
ARMS = {
    "wheel": [(21, -38, 22), (17, -30, 47), (15, -25, 58)],
    "call": [(20, -38, 18), (13, -15, 8), (9, 1, 1)],
    "drink": [(20, -38, 20), (8, -15, 18), (1, -3, 17)],
    "text": [(20, -46, 8), (12, -34, 28), (8, -26, 38)],
    "chin": [(14, -42, 18), (3, -20, 12), (1, -11, 9)],
    "fist on cheek": [(18, -40, 14), (10, -12, 6), (8, -4, 4)],
    "hair": [(28, -14, 18), (14, 6, 8), (4, 14, 0)],
    "behind": [(34, -34, -14), (42, -42, -36), (44, -44, -48)],
}
CAMERAS = {"dashboard": (0, 0), "column": (0, -15), "mirror": (-30, 15), "a-pillar": (30, 5), "side": (-75, 10)}


def seen(camera, left="wheel", right="wheel"):
    yaw, pitch = np.radians(CAMERAS[camera])
    towards = np.array([math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch)])
    across = np.array([math.cos(yaw), 0, -math.sin(yaw)])
    view = np.array([across, -np.cross(towards, across), -towards])
    cm, hands = np.zeros((35, 3)), {}
    cm[list(TRUNK)] = list(TRUNK.values())
    for i, (side, pose) in enumerate({"left": left, "right": right}.items()):
        elbow, wrist, tips = np.multiply(ARMS[pose], (1 - 2 * i, 1, 1))
        cm[[13 + i, 15 + i]] = elbow, wrist
        cm[[17 + i, 19 + i, 21 + i]] = 0.6 * wrist + 0.4 * tips
        hands[side] = np.array([wrist] + [tips] * 20)

    def pixels(points):
        return np.float32(4 * points @ view.T + (320, 130, 0))

    values = measure_body(Body(pixels(cm), np.ones(35), cm @ view.T / 100, 1.0), 640, 480)
    for side, points in hands.items():
        values |= measure_fingers(pixels(points)[:, :2], side, 480)
    return layout.unpack(layout.pack(values))


def reading(camera, gaze_deg=(0.0, 0.0), **arms):
    name, score = likeliest(read_posture(seen(camera, **arms), seen(camera), gaze_deg, "left"))
    return name if score >= 0.75 else "normal"


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize("side", layout.SIDES)
def test_each_hand_from_each_camera(camera, side):
    assert reading(camera) == "normal"
    assert reading(camera, **{side: "call"}) == f"phone_talk_{side}"
    assert reading(camera, (0.0, -20.0), **{side: "text"}) == f"phone_text_{side}"
    assert reading(camera, **{side: "hair"}) == "grooming"


@pytest.mark.parametrize("camera", CAMERAS)
def test_a_drink(camera):
    assert reading(camera, right="drink") == "drinking"


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize("pose", ["chin", "fist on cheek"])
def test_a_resting_head_is_no_call_and_no_drink(camera, pose):
    assert reading(camera, right=pose) in ("normal", "grooming")


@pytest.mark.parametrize("camera", ["dashboard", "column", "mirror", "a-pillar"])
def test_from_the_front_a_raised_hand_needs_the_eyes_on_it(camera):
    assert reading(camera, right="text") == "normal"


def test_reaching_behind():
    assert reading("side", right="behind") == "reaching_behind"
    twisted = seen("dashboard") | {"shoulder_yaw_deg": -55.0}
    assert read_posture(twisted, seen("dashboard"), (-60.0, 0.0), "left")["reaching_behind"] >= 0.75


def test_with_no_body_nothing_is_known():
    nobody = layout.unpack(layout.pack({}))
    assert all(map(math.isnan, read_posture(nobody, seen("side"), (0.0, 0.0), "left").values()))
