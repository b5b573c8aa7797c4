"""Rotated square regions of a picture, as the landmark models take them."""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from obr_ros.core.types import Floats, Image


@dataclass(frozen=True)
class Crop:
    x: float
    y: float
    size: float
    angle_rad: float = 0.0

    def distance(self, other: "Crop") -> float:
        """Between the centres, in this crop's sizes."""
        return math.hypot(self.x - other.x, self.y - other.y) / (self.size + 1e-6)

    def towards(self, other: "Crop", share: float) -> "Crop":
        turn_rad = math.remainder(other.angle_rad - self.angle_rad, math.tau)
        x, y, size = (a + share * (b - a) for a, b in ((self.x, other.x), (self.y, other.y), (self.size, other.size)))
        return Crop(x, y, size, self.angle_rad + share * turn_rad)

    def scaled(self, factor: float) -> "Crop":
        return Crop(self.x, self.y, self.size * factor, self.angle_rad)

    def matrix(self, side: int) -> Floats:
        """The affine map from a `side`-pixel crop into the picture."""
        scale, half = self.size / side, side / 2
        cos, sin = scale * math.cos(self.angle_rad), scale * math.sin(self.angle_rad)
        return np.array([[cos, -sin, self.x - half * (cos - sin)], [sin, cos, self.y - half * (sin + cos)]], np.float32)

    def sample(self, image: Image, side: int, border: int = cv2.BORDER_REPLICATE) -> Image:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(image, self.matrix(side), (side, side), flags=flags, borderMode=border))

    def to_picture(self, points: Floats, side: int) -> Floats:
        """Map a model's (x, y, z) points to pixels of the picture. Depth keeps the scale of x."""
        matrix = self.matrix(side)
        linear = np.zeros((3, 3), np.float32)
        linear[:2, :2], linear[2, 2] = matrix[:, :2].T, self.size / side
        return points @ linear + np.array([matrix[0, 2], matrix[1, 2], 0], np.float32)


def fill(tensor: NDArray[Any], bgr: Image) -> None:
    """Write a crop into the input of a model that takes bytes."""
    cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB, tensor)


def direction_rad(start: Floats, end: Floats) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def sigmoid(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)
