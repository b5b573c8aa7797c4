"""The head: an ellipsoid with a jaw, and features laid out on it in centimetres as seen from the front."""

import numpy as np
from numpy.typing import ArrayLike

from .canvas import CIRCLE, SPHERE, Canvas, Color, Points, mirrored, mix, rounded
from .figure import Look, Pose

_RADII_CM = np.array([7.6, 11.0, 9.2])
_NECK_CM = np.array([0.0, 6.0, 2.0])  # The head turns about the top of the neck.
_EYE_CM = (3.2, -0.4)
_MOUTH_Y_CM = 6.0
_JAW_DROP_CM = 2.6

_HAIR = (26, 32, 46)
SHADOW = (14, 18, 40)
_DARK = (12, 12, 16)
_WHITE = (226, 230, 234)
_IRIS = (34, 52, 78)
_LIP = (70, 62, 165)

_ACROSS = np.linspace(-1, 1, 15)
_ARCH = 1 - _ACROSS**2
_HAIR_BALL = SPHERE[SPHERE[:, 1] < 0.25 + 0.45 * SPHERE[:, 2]] * (8.3, 11.6, 10.2) + (0, -0.5, 0.4)
_BROW = rounded([(-1.9, -1.5), (-1.9, -2.2), (0.9, -2.6), (2.5, -1.5), (0.8, -1.95)], 2)
_LENS = rounded([(-2.6, -1.7), (2.9, -1.9), (2.7, 2.3), (-2.1, 2.3)])
_NOSE = mirrored([(0.45, -0.6, 0.1), (0.8, 1.6, 0.1), (1.9, 3.3, 0.1), (1.4, 4.0, 0.2), (0.3, 4.2, 0.9)])
_NOSE_RIDGE = mirrored([(0.25, -0.8, 0.2), (0.45, 1.4, 1.5), (1.0, 3.1, 2.8), (0.4, 3.6, 2.8)])
_NOSE_PARTS = rounded(_NOSE, 2), rounded(_NOSE_RIDGE, 2)


def _bare_skin() -> Points:
    """The edge of the skin on the unit sphere: along the hairline, past each ear and under the jaw."""
    half_deg = [(10, -43), (52, -44), (64, -22), (74, -8), (80, 8), (100, 8), (115, 35), (125, 62), (60, 89)]
    around, down = np.radians(rounded(mirrored(half_deg))).T
    return np.column_stack([np.sin(around) * np.cos(down), np.sin(down), -np.cos(around) * np.cos(down)])


_BARE_SKIN = _bare_skin()


class _Head:
    def __init__(self, canvas: Canvas, pose: Pose, look: Look) -> None:
        self.canvas = canvas.moved(_NECK_CM).turned(pose.yaw_deg, pose.pitch_deg).moved(-_NECK_CM)
        self.pose, self.look = pose, look
        away = self.canvas.axes[2] / _RADII_CM
        self.away = away / np.linalg.norm(away)

    def draw(self) -> None:
        far, near = sorted((-1, 1), key=lambda side: -side * self.away[0])
        self.ear(far)
        self.canvas.solid(_HAIR_BALL, _HAIR)
        if abs(self.away[0]) < 0.15:  # From the front, the hair hides neither ear.
            self.ear(far)
        self.skin()
        self.ear(near)
        self.mouth()
        self.eye(far)
        self.nose()
        self.eye(near)
        if self.look.sunglasses:
            self.sunglasses()

    def tone(self, shadow: float) -> Color:
        return mix(self.look.skin_bgr, SHADOW, shadow)

    def shaped(self, unit: Points) -> Points:
        """Points of the unit sphere on the head. Those out of sight slide to its outline, which clips a shape."""
        unit = unit - np.maximum(unit @ self.away, 0)[:, None] * self.away
        unit = unit / np.linalg.norm(unit, axis=1, keepdims=True)
        jaw = np.maximum(unit[:, 1], 0) ** 2
        points: Points = unit * _RADII_CM
        points[:, 0] *= 1 + 0.12 * jaw
        points[:, 2] -= 3.8 * jaw
        return points

    def on_face(self, x_cm: ArrayLike, y_cm: ArrayLike, lift_cm: ArrayLike = 0.0) -> Points:
        x, y = np.divide(x_cm, _RADII_CM[0]), np.divide(y_cm, _RADII_CM[1])
        points = self.shaped(np.column_stack([x, y, -np.sqrt(np.maximum(1 - x**2 - y**2, 0))]))
        points[:, 2] -= np.asarray(lift_cm)
        return points

    def skin(self) -> None:
        outline = self.shaped(_BARE_SKIN)
        outline[:, 1] += _JAW_DROP_CM * self.pose.mouth_open * np.clip(outline[:, 1] / 8 - 0.2, 0, 1)
        self.canvas.fill(outline, self.tone(0.14))
        for size, shadow in ((0.96, 0.09), (0.91, 0.04), (0.84, 0.0)):
            self.canvas.fill(outline * size + (0, 0, -9 * (1 - size)), self.tone(shadow))

    def ear(self, side: int) -> None:
        for size, shadow in ((1.0, 0.14), (0.55, 0.32)):
            out, down = CIRCLE.T * size
            self.canvas.fill(
                np.column_stack([side * (7.7 + 0.8 * out - 0.3 * down), 1.3 + 2.6 * down, 1 + 1.3 * out]),
                self.tone(shadow),
            )

    def nose(self) -> None:
        base, ridge = (self.on_face(*part.T) for part in _NOSE_PARTS)
        self.canvas.solid(np.vstack([base, ridge]), self.tone(0.17))
        for side in (-1, 1):
            x, y = (CIRCLE * (0.45, 0.2) + (side * 0.85, 3.7)).T
            self.canvas.fill(self.on_face(x, y, 0.8), self.tone(0.7))
        self.canvas.fill(ridge, mix(self.look.skin_bgr, _WHITE, 0.07))

    def eye(self, side: int) -> None:
        def place(right_cm: Points, down_cm: Points) -> Points:
            return self.on_face(side * _EYE_CM[0] + right_cm, _EYE_CM[1] + down_cm, 0.1)

        pose, size, canvas = self.pose, self.look.eye_size, self.canvas
        x = 1.55 * _ACROSS
        lower = (0.4 - 0.18 * pose.eyes_open) * _ARCH
        # Anti-aliasing widens the gap by about a pixel, so a narrow eye is drawn narrower than its share.
        upper = lower - 0.64 * size**1.4 * pose.eyes_open * _ARCH
        canvas.fill(place(*(CIRCLE * (1.95, 1.15) - (0, 0.2)).T), self.tone(0.11))
        canvas.fill(place(side * _BROW[:, 0], _BROW[:, 1]), _HAIR)
        if pose.eyes_open > 0.05:
            canvas.fill(place(np.r_[x, x[::-1]], np.r_[upper, lower]), _WHITE)
            gaze_cm = 1.2 * np.sin(np.radians([pose.gaze_yaw_deg, -pose.gaze_pitch_deg])) - (0, 0.1)
            for radius_cm, color in ((0.62, _IRIS), (0.28, _DARK)):
                right, down = (CIRCLE * radius_cm + gaze_cm).T
                canvas.fill(place(right, np.clip(down, np.interp(right, x, upper), np.interp(right, x, lower))), color)
        canvas.fill(place(np.r_[x, x[::-1]], np.r_[upper, upper - 0.2 * _ARCH]), _DARK)

    def mouth(self) -> None:
        opening = self.pose.mouth_open
        x = (2.5 - 0.4 * opening) * _ACROSS
        curve = _ARCH ** (1 - 0.55 * opening)
        middle = _MOUTH_Y_CM + 1.3 * opening + 0.15 * _ARCH
        upper, lower = middle - 1.9 * opening * curve, middle + 2.5 * opening * curve

        def between(top: Points, bottom: Points, color: Color) -> None:
            # The mouth keeps its depth as it opens, because the chin drops with it.
            points = self.on_face(np.r_[x, x[::-1]], np.full(2 * len(x), _MOUTH_Y_CM), 0.3)
            points[:, 1] = np.r_[top, bottom[::-1]]
            self.canvas.fill(points, color)

        bow = 0.75 * _ARCH - 0.2 * np.exp(-((x / 0.4) ** 2))
        between(upper - bow, lower + 0.85 * _ARCH**0.7, mix(self.tone(0.15), _LIP, 0.45))
        between(upper, lower, SHADOW)
        if opening > 0.08:
            between(upper, np.minimum(lower, upper + 0.5 * _ARCH), _WHITE)

    def sunglasses(self) -> None:
        for side in (-1, 1):
            self.canvas.fill(self.on_face(side * (3.3 + _LENS[:, 0]), _EYE_CM[1] + _LENS[:, 1], 1.0), _DARK)
            self.canvas.line(self.on_face(side * np.linspace(0, 7.5, 12), np.full(12, -1.2), 0.8), _DARK, 0.35)


def draw_head(canvas: Canvas, pose: Pose, look: Look) -> None:
    _Head(canvas, pose, look).draw()
