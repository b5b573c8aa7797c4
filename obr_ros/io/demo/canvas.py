"""Paints 3D shapes into a picture, far ones first.

Points are in centimetres from the centre of the upright head. Seen from straight ahead, x is right, y is down and z is
away. The projection is orthographic, which is close to a camera at arm's length or more.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from obr_ros.core.types import Image

from .figure import Look

Points = NDArray[Any]  # floats of either width
Color = tuple[float, ...]

WIDTH_PX, HEIGHT_PX = 640, 480
_PX_PER_CM = 6.5
_HEAD_AT = (0.5, 0.25)
_EDGE_CM = 0.22
_SUBPIXEL_BITS = 4  # An eyelid moves by less than a pixel a frame.

_ANGLES = np.linspace(0, 2 * np.pi, 40, endpoint=False)
CIRCLE: Points = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
SPHERE: Points = np.array(
    [(x * np.cos(a), np.sin(a), z * np.cos(a)) for a in np.linspace(-1.5, 1.5, 17) for x, z in CIRCLE[::2]]
)


def rotation(yaw_deg: float, pitch_deg: float) -> Points:
    """Turns a face that looks at the camera towards the picture's right, and up."""
    yaw, pitch = np.radians([yaw_deg, pitch_deg])
    turn = np.array([[np.cos(yaw), 0, -np.sin(yaw)], [0, 1, 0], [np.sin(yaw), 0, np.cos(yaw)]])
    nod = np.array([[1, 0, 0], [0, np.cos(pitch), np.sin(pitch)], [0, -np.sin(pitch), np.cos(pitch)]])
    return np.asarray(turn @ nod)


def rounded(corners: ArrayLike, passes: int = 3) -> Points:
    """A smooth closed outline inside the corners (Chaikin's corner cutting)."""
    points = np.asarray(corners, float)
    for _ in range(passes):
        step = (np.roll(points, -1, axis=0) - points) / 4
        points = np.stack([points + step, points + 3 * step], axis=1).reshape(-1, points.shape[1])
    return points


def mirrored(half: ArrayLike) -> Points:
    """A whole outline from its right half."""
    right = np.asarray(half, float)
    left = right[::-1].copy()
    left[:, 0] *= -1
    return np.vstack([right, left])


def slab(outline: Points, *depths_cm: float) -> Points:
    """A flat outline at one depth, or the body that it sweeps between two."""
    return np.vstack([np.column_stack([outline, np.full(len(outline), z)]) for z in depths_cm])


def mix(color: Color, other: Color, share: float) -> Color:
    return tuple(a + (b - a) * share for a, b in zip(color, other, strict=True))


@dataclass(frozen=True)
class Canvas:
    """A picture, and where one body part's axes lie in it."""

    image: Image
    axes: Points
    origin_px: Points
    px_per_cm: float

    @classmethod
    def of(cls, image: Image, look: Look) -> "Canvas":
        origin_px = np.add(_HEAD_AT, look.position) * (WIDTH_PX, HEIGHT_PX)
        return cls(image, rotation(look.camera_yaw_deg, look.camera_pitch_deg).T, origin_px, _PX_PER_CM * look.scale)

    def moved(self, offset_cm: ArrayLike) -> "Canvas":
        return replace(self, origin_px=self._project(offset_cm))

    def turned(self, yaw_deg: float, pitch_deg: float) -> "Canvas":
        return self.along(rotation(yaw_deg, pitch_deg))

    def rolled(self, clockwise_deg: float) -> "Canvas":
        cos, sin = np.cos(np.radians(clockwise_deg)), np.sin(np.radians(clockwise_deg))
        return self.along(np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]))

    def along(self, axes: Points) -> "Canvas":
        """With the columns as its new axes."""
        return replace(self, axes=self.axes @ axes)

    def scaled(self, factor: float) -> "Canvas":
        return replace(self, px_per_cm=self.px_per_cm * factor)

    def locate(self, other: "Canvas", point_cm: Points) -> Points:
        """The point here that covers the other canvas's."""
        seen_cm = np.append((other._project(point_cm) - self.origin_px) / self.px_per_cm, other.axes[2] @ point_cm)
        return np.asarray(seen_cm @ self.axes)

    def fill(self, outline: ArrayLike, color: Color) -> None:
        cv2.fillPoly(self.image, [self._fixed_point(outline)], color, cv2.LINE_AA, _SUBPIXEL_BITS)

    def solid(self, points: ArrayLike, color: Color) -> None:
        """Paints the convex body around the points."""
        cv2.fillConvexPoly(self.image, cv2.convexHull(self._fixed_point(points)), color, cv2.LINE_AA, _SUBPIXEL_BITS)

    def line(self, path: ArrayLike, color: Color, width_cm: float) -> None:
        width_px = max(1, round(width_cm * self.px_per_cm))
        cv2.polylines(self.image, [self._fixed_point(path)], False, color, width_px, cv2.LINE_AA, _SUBPIXEL_BITS)

    def limb(self, joints: ArrayLike, radii_cm: Sequence[float], color: Color, edge: Color) -> None:
        """Paints tapering bones between round joints, with an edge that sets them off from skin behind."""
        centres_px = self._project(joints)[:, None]
        for inset_cm, paint in ((0.0, edge), (_EDGE_CM, color)):
            radii_px = np.subtract(radii_cm, inset_cm)[:, None, None] * self.px_per_cm
            rings = np.asarray((centres_px + radii_px * CIRCLE[::2]) * 2**_SUBPIXEL_BITS, np.int32)
            for bone in np.hstack([rings[:-1], rings[1:]]):
                cv2.fillConvexPoly(self.image, cv2.convexHull(bone), paint, cv2.LINE_AA, _SUBPIXEL_BITS)

    def _project(self, points: ArrayLike) -> Points:
        return np.asarray(np.asarray(points) @ self.axes[:2].T * self.px_per_cm + self.origin_px)

    def _fixed_point(self, points: ArrayLike) -> NDArray[np.int32]:
        return np.asarray(self._project(points) * 2**_SUBPIXEL_BITS, np.int32)
