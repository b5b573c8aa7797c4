"""The cabin, the seat and the body under the head, and the camera that films them."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from .canvas import CIRCLE, HEIGHT_PX, SPHERE, WIDTH_PX, Canvas, Image, Points, mirrored, mix, rounded
from .figure import Look, Pose
from .head import SHADOW, draw_head
from .story import DEMO, Story

_SINK_CM = 75.0
_NOISE_LEVELS = 5
_NOISE_PLANES = 7

_SHIRT = (140, 98, 52)
_BELT = (44, 42, 42)


def _slab(outline: Points, *depths_cm: float) -> Points:
    """A flat outline at one depth, or the body that it sweeps between two."""
    return np.vstack([np.column_stack([outline, np.full(len(outline), z)]) for z in depths_cm])


_TORSO = _slab(rounded(mirrored([(5, 13), (21, 18), (24, 28), (25, 90)])), -2, 8)
_NECK = np.vstack(
    [np.column_stack([4.9 * CIRCLE[:, 0], np.full(len(CIRCLE), y), 2 + 4.6 * CIRCLE[:, 1]]) for y in (4, 14)]
)
_THROAT = SPHERE * (5.2, 4.2, 4.6) + (0, 14.3, 1.4)
_COLLAR = SPHERE * (6.6, 4.2, 5.6) + (0, 15.5, 1.4)
_STRAP = [(12, 14.9, 0), (16.5, 16.4, 0), (-22, 72, -3), (-26, 69, -3)]
_DEFAULT_LOOK = Look()


@lru_cache(maxsize=8)
def _empty_cabin(look: Look) -> Image:
    rows = np.linspace((150, 144, 140), (84, 79, 76), HEIGHT_PX)
    image = np.repeat(rows[:, None], WIDTH_PX, axis=1).astype(np.uint8)
    canvas = Canvas.of(image, look)
    window = _slab(rounded(mirrored([(18, -16), (28, -15), (35, 6), (26, 7)])), 30)
    canvas.fill(window, (226, 210, 190))
    canvas.line(np.vstack([window, window[:1]]), (70, 66, 64), 1.0)
    for side in (-1, 1):
        canvas.line([(side * 3.5, 5, 16), (side * 3.5, 20, 16)], (176, 174, 172), 1.0)
    for half in ([(11.5, -12), (13, -2), (13, 9)], [(12, 12.5), (26, 14), (29, 34), (29, 100)]):
        cushion = rounded(mirrored(half))
        canvas.solid(_slab(cushion, 12, 20), (72, 68, 67))
        canvas.fill(_slab(cushion * (0.86, 0.9) + (0, 0.1 * cushion[:, 1].mean()), 12), (94, 89, 87))
    return image


def draw(pose: Pose, look: Look = _DEFAULT_LOOK) -> Image:
    """One BGR picture, with no noise."""
    image = _empty_cabin(look).copy()
    if pose.present and pose.sunk < 1:
        canvas = Canvas.of(image, look).moved((0, _SINK_CM * pose.sunk, 0))
        neck = mix(look.skin_bgr, SHADOW, 0.27)
        canvas.solid(_TORSO, _SHIRT)
        canvas.solid(_COLLAR, mix(_SHIRT, (0, 0, 0), 0.25))
        canvas.solid(np.vstack([_NECK, _THROAT]), neck)
        canvas.fill(_STRAP, _BELT)
        draw_head(canvas, pose, look)
    return image


@lru_cache(maxsize=1)
def _noise() -> Image:
    return np.random.default_rng(0).integers(
        _NOISE_LEVELS, size=(_NOISE_PLANES, HEIGHT_PX, WIDTH_PX, 3), dtype=np.uint8
    )


def _swayed(pose: Pose, time_s: float) -> Pose:
    return replace(
        pose,
        yaw_deg=pose.yaw_deg + 1.2 * math.sin(0.9 * time_s) + 0.4 * math.sin(2.3 * time_s),
        pitch_deg=pose.pitch_deg + 0.8 * math.sin(1.4 * time_s),
    )


def frames(story: Story = DEMO, look: Look = _DEFAULT_LOOK, fps: float = 30.0) -> Iterator[tuple[float, Image]]:
    """Films a story as (time_s, picture). Sensor noise keeps even an empty seat from looking like a frozen camera."""
    for index in range(round(story.duration_s * fps)):
        time_s = index / fps
        image = draw(_swayed(story.pose_at(time_s), time_s), look)
        cv2.add(image, _noise()[index % _NOISE_PLANES], dst=image)
        yield time_s, image
