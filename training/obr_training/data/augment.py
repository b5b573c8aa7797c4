"""Varies a picture as other cabins, cameras and nights would. Lightning seeds `random` in every worker."""

import math
import re
from collections.abc import Sequence
from random import choice, random, randrange, uniform

import cv2
import numpy as np

from obr_ros.core.types import Floats, Image

SIDE = re.compile(r"(?<!up)(?<!b)(left|right)")  # within words too, as in TextLeft; but not upright or bright


def remounted(region: Floats, strength: float) -> Floats:
    """The region as a camera that is moved, turned and zoomed would give it."""
    angle, zoom, stretch, shear, x, y = (strength * uniform(-most, most) for most in (0.22, 0.2, 0.1, 0.1, 0.13, 0.13))
    turn = np.array([[math.cos(angle), shear - math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    change = np.eye(3, dtype=np.float32)
    change[:2, :2], change[:2, 2] = turn * np.exp([zoom + stretch, zoom - stretch]), (x, y)
    return region @ change


def relit(image: Image, strength: float) -> Image:
    image = _recoloured(image, strength)
    gamma = math.exp(strength * uniform(-0.5, 0.4))
    image = np.asarray(cv2.LUT(image, (255 * np.linspace(0, 1, 256) ** gamma).astype(np.uint8)))
    if random() < 0.15 * strength:
        image = _blurred(image)
    if random() < 0.1 * strength:
        image = _darkened(image)
    return image


def covered(image: Image) -> Image:
    """With a patch hidden, as a sleeve or a sun visor would hide it."""
    height, width = (round(len(image) * uniform(0.1, 0.35)) for _ in range(2))
    top, left = randrange(len(image) - height), randrange(len(image) - width)
    image[top : top + height, left : left + width] = randrange(256)
    return image


def mirror_classes(classes: Sequence[str]) -> list[int | None]:
    """What each class is in a mirror. None if its twin is not in the list, and it must not be flipped."""
    folded = [name.lower() for name in classes]
    twins = (SIDE.sub(lambda side: "left" if side[0] == "right" else "right", name) for name in folded)
    return [folded.index(twin) if twin in folded else None for twin in twins]


def _recoloured(image: Image, strength: float) -> Image:
    if random() < 0.25 * strength:  # infrared is grey, with skin and dyed cloth much as they are in red
        weights = np.array([uniform(0, 0.3), uniform(0, 0.7), uniform(0.3, 1)])
        mix = np.tile(weights / weights.sum(), (3, 1))
    else:
        saturation = 1 + strength * uniform(-0.5, 0.4)
        cast = strength * np.array([[uniform(-0.12, 0.12) for _ in range(3)] for _ in range(3)])
        mix = saturation * np.eye(3) + (1 - saturation) / 3 + cast
    return np.asarray(cv2.transform(image, mix))


def _blurred(image: Image) -> Image:
    length = 1 + round(len(image) * uniform(0.005, 0.025))
    return np.asarray(cv2.blur(image, choice([(length, 1), (1, length), (length, length)])))


def _darkened(image: Image) -> Image:
    noise = np.random.default_rng(randrange(2**32)).normal(0, uniform(0.5, 2.5), (*image.shape[:2], 1))
    return (uniform(0.15, 0.5) * image + noise).clip(0, 255).astype(np.uint8)
