"""A seated person: the trunk, with the head and the arms on it."""

import math
from collections.abc import Iterator

import numpy as np

from . import arm
from .canvas import CIRCLE, SPHERE, Canvas, mirrored, mix, rounded, slab
from .figure import Look, Pose
from .head import SHADOW, draw_head
from .wheel import draw_wheel

_SINK_CM = 120.0
_HIPS_CM = np.array([0.0, 68.0, 0.0])

_BELT, _TROUSERS = (44, 42, 42), (66, 50, 42)
_TORSO = slab(rounded(mirrored([(4, 12.5), (20, 17), (21, 26), (17, 48), (18, 68), (17, 70)])), -3, 8)
_NECK = np.vstack(
    [np.column_stack([4.9 * CIRCLE[:, 0], np.full(len(CIRCLE), y), 2 + 4.6 * CIRCLE[:, 1]]) for y in (4, 14)]
)
_THROAT = SPHERE * (5.2, 4.2, 4.6) + (0, 14.3, 1.4)
_NECK_AND_THROAT = np.vstack([_NECK, _THROAT])
_COLLAR = SPHERE * (6.6, 4.2, 5.6) + (0, 15.5, 1.4)
_STRAP = np.array([(10.5, 14.9, 0), (15, 16.2, 0), (-14, 69, -3), (-17.5, 65.5, -3)])


def draw_seated(seat: Canvas, pose: Pose, look: Look, driving: bool, headless: bool = False) -> None:
    """Whoever is in the seat, and the driver's wheel between the upper arms and the hands."""
    in_front = []
    if pose.present and pose.sunk < 1:
        lap = seat.moved((0, _SINK_CM * pose.sunk, 0))
        door_side = 1 if driving else -1
        lean_deg = math.degrees(math.asin(pose.lean_cm / _HIPS_CM[1]))
        trunk = lap.moved(_HIPS_CM).rolled(-door_side * lean_deg).moved(-_HIPS_CM)
        _draw_trunk(trunk, lap, look, door_side)
        for each in _arms(trunk, lap, pose, look, arm.ON_WHEEL if driving else arm.ON_LAP):
            each.draw_upper()
            if each.behind_head:
                each.draw_lower()
            else:
                in_front.append(each)
        if not headless:
            draw_head(trunk, pose, look)
    if driving:
        draw_wheel(seat)
    for each in in_front:
        each.draw_lower()


def _draw_trunk(trunk: Canvas, lap: Canvas, look: Look, door_side: int) -> None:
    trunk.solid(_TORSO, look.shirt_bgr)
    trunk.solid(_COLLAR, mix(look.shirt_bgr, (0, 0, 0), 0.25))
    trunk.solid(_NECK_AND_THROAT, mix(look.skin_bgr, SHADOW, 0.27))
    trunk.fill(_STRAP * (door_side, 1, 1), _BELT)
    for side in (-1, 1):
        lap.limb([(side * 9, 73, 0), (side * 13, 76, -40), (side * 13, 115, -50)], (9, 7, 5), _TROUSERS, SHADOW)


def _arms(trunk: Canvas, lap: Canvas, pose: Pose, look: Look, rest: arm.Grip) -> Iterator[arm.Arm]:
    """The far one first."""
    reaches = {
        1: [
            (pose.phone_left, arm.AT_EAR),
            (pose.text_left, arm.TEXTING),
            (pose.smoke_left, arm.SMOKING),
            (pose.chin_rest, arm.UNDER_CHIN),
        ],
        -1: [
            (pose.phone_right, arm.AT_EAR),
            (pose.text_right, arm.TEXTING),
            (pose.smoke_right, arm.SMOKING),
            (pose.drinking, arm.AT_MOUTH),
            (pose.eating, arm.EATING),
            (pose.hand_on_hair, arm.ON_HAIR),
            (pose.reach_behind, arm.BEHIND),
            (pose.reach_panel, arm.AT_PANEL),
        ],
    }
    for side in sorted(reaches, key=lambda side: -side * trunk.axes[2, 0]):
        share, grip = max(reaches[side])
        mirror = np.diag([side, 1.0, 1.0])
        yield arm.Arm(trunk.along(mirror), lap.along(mirror), rest, grip, share, look)
