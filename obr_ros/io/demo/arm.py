"""An arm, its five-fingered hand and what that holds. Places are the left arm's, and the right is its mirror image."""

from typing import NamedTuple

import numpy as np

from .canvas import CIRCLE, SPHERE, Canvas, Points, mix, rounded, slab
from .figure import Look
from .head import SHADOW

Vector = tuple[float, float, float]


class Grip(NamedTuple):
    elbow_cm: Vector
    wrist_cm: Vector
    to_fingers: Vector
    to_thumb: Vector
    curl_deg: Vector  # at each finger's three joints
    holds: str = ""


ON_WHEEL = Grip((27, 45, -10), (19.5, 45, -31), (-0.4, -0.75, -0.5), (-1, 0.4, 0), (35, 60, 50))
ON_LAP = Grip((25, 46, -2), (15, 60, -20), (-0.5, 0.6, -0.6), (-1, -0.5, 0), (10, 15, 10))
AT_EAR = Grip((21, 40, -14), (14, 17, -7), (-0.14, -1, 0.2), (-0.7, 0, -0.7), (8, 14, 12), "phone")
AT_MOUTH = Grip((23, 36, -14), (10.5, 12.8, -20), (-1, -0.27, 0), (0.2, -0.6, 0.7), (12, 25, 20), "cup")
UNDER_CHIN = Grip((15, 44, -16), (4, 22, -11), (-0.3, -1, 0), (-1, 0.3, 0), (70, 90, 50))
ON_HAIR = Grip((33, 12, -10), (17, -2, -6), (-0.8, -0.6, 0), (-0.6, 0.8, 0), (8, 12, 10))
TEXTING = Grip((25, 46, -8), (14, 42, -24), (-0.35, -1, -0.2), (-1, 0.3, 0), (8, 14, 12), "phone")
SMOKING = Grip((22, 42, -14), (15, 19, -16), (-0.55, -0.85, 0), (-0.8, 0.5, 0), (10, 25, 20), "cigarette")
EATING = Grip((20, 44, -14), (9, 25, -17), (-0.4, -1, 0), (-1, 0.4, 0), (25, 40, 30), "roll")
BEHIND = Grip((38, 24, 10), (44, 10, 28), (0.1, -0.6, 0.8), (-1, 0, 0), (10, 15, 10))
AT_PANEL = Grip((30, 40, -14), (39, 45, -34), (0.5, 0.3, -0.8), (-1, 0, -0.5), (10, 25, 20))

_SHOULDER_CM = np.array([18.0, 22.0, 2.0])
_CHEEK_DEPTH_CM = -3.0
_PICKED_UP_SHARE = 0.3
_PHONE, _CUP, _LID = (34, 30, 30), (222, 232, 238), (48, 62, 92)
_PAPER, _CRUST = (244, 244, 244), (70, 140, 196)

# A hand's own axes are towards the thumb, along the fingers, and out of the palm.
_PALM = slab(rounded([(-2.8, -1), (2.8, -1), (4.8, 4), (4.2, 10.2), (-4.4, 9.2)], 2), -1.1, 1.1)
_THUMB = np.array([(2, 2, 0.5), (4.8, 5, 1.2), (6.2, 7.8, 2), (6.6, 10.4, 2.6)])
_FINGERS = (((-3.1, 8.3, 0), 7.0), ((-1.1, 9.1, 0), 8.6), ((1, 9.5, 0), 9.3), ((3.1, 9.2, 0), 8.5))  # knuckle, length
_BONE_SHARES = np.array([0.45, 0.31, 0.24])
_FAN_PER_CM = 0.04
_PHONE_BODY = slab(
    rounded([(x, y) for x, ys in ((4.5, (6, 8, 18, 20)), (-2.5, (20, 18, 8, 6))) for y in ys], 2), 2.4, 3.2
)


def _cup_between(*heights_cm: float) -> Points:
    return np.vstack([slab(CIRCLE * (3.2 + 0.08 * height) + (12, 4), height) for height in heights_cm])[:, [2, 0, 1]]


def _unit(vector: Points) -> Points:
    return np.asarray(vector / np.linalg.norm(vector))


class Arm:
    """The hand is `share` of the way from `rest`, which stays with the lap, to `grip`, which moves with the trunk."""

    def __init__(self, trunk: Canvas, lap: Canvas, rest: Grip, grip: Grip, share: float, look: Look) -> None:
        elbow, wrist, *rest_of_hand = np.array(rest[:5], float)
        resting = np.array([(elbow + trunk.locate(lap, elbow)) / 2, trunk.locate(lap, wrist), *rest_of_hand])
        blend = (1 - share) * resting + share * np.array(grip[:5])
        self._elbow, self._wrist, to_fingers, to_thumb, self._curl_deg = blend
        along = _unit(to_fingers)
        across = _unit(to_thumb - along * (to_thumb @ along))
        self._hand = trunk.moved(self._wrist).along(np.column_stack([across, along, np.cross(across, along)]))
        self._holds = grip.holds if share > _PICKED_UP_SHARE else ""
        self._trunk, self._look = trunk, look
        self.behind_head = trunk.axes[2] @ self._wrist > _CHEEK_DEPTH_CM

    def draw_upper(self) -> None:
        skin, shirt = self._look.skin_bgr, self._look.shirt_bgr
        cuff = _SHOULDER_CM + 0.4 * (self._elbow - _SHOULDER_CM)
        self._trunk.limb([cuff, self._elbow], (4.5, 4.0), mix(skin, SHADOW, 0.12), mix(skin, SHADOW, 0.38))
        self._trunk.limb([_SHOULDER_CM, cuff], (5.2, 5.2), shirt, mix(shirt, SHADOW, 0.2))

    def draw_lower(self) -> None:
        skin = self._look.skin_bgr
        if self._holds == "phone":
            self._hand.solid(_PHONE_BODY, _PHONE)
        if self._holds == "cup":
            self._hand.solid(_cup_between(4.5, 6), _LID)
            self._hand.solid(_cup_between(-8, 4.5), _CUP)
        if self._holds == "cigarette":
            self._hand.line([(1, 15, 2), (9, 17, 2)], _PAPER, 0.8)
        if self._holds == "roll":
            self._hand.solid(SPHERE * (5.5, 3.2, 3.2) + (2, 16, 4), _CRUST)
        self._trunk.limb([self._elbow, self._wrist], (4.2, 2.8), mix(skin, SHADOW, 0.05), mix(skin, SHADOW, 0.38))
        _draw_hand(self._hand, self._curl_deg, self._look)


def _draw_hand(hand: Canvas, curl_deg: Points, look: Look) -> None:
    skin, edge = look.skin_bgr, mix(look.skin_bgr, SHADOW, 0.5)
    bend = np.radians(np.cumsum(curl_deg))
    hand.limb(_THUMB, (1.7, 1.35, 1.1, 0.95), skin, edge)
    for knuckle_cm, length_cm in _FINGERS:
        bones = np.column_stack([_FAN_PER_CM * knuckle_cm[0] * np.cos(bend), np.cos(bend), np.sin(bend)])
        joints = np.cumsum(np.vstack([knuckle_cm, bones * length_cm * _BONE_SHARES[:, None]]), axis=0)
        hand.limb(joints, (1.1, 1.05, 0.95, 0.85), skin, edge)
    hand.solid(_PALM, skin)
