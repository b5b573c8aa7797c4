"""The cabin with its people, and the camera that films them."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from obr_ros.core.types import Image

from .body import draw_seated
from .canvas import HEIGHT_PX, WIDTH_PX, Canvas, mirrored, rounded, slab
from .figure import Look, Pose
from .head import draw_head
from .story import DEMO, DEMO_PASSENGER, Story

_SEATS_APART_CM = 56.0
_TWO_SEAT_ZOOM = 0.8
_NOISE_LEVELS = 5
_NOISE_PLANES = 7
_PASSENGER_SWAY_LEAD_S = 2.0  # or the two heads would move as one

_DEFAULT_LOOK = Look()
_PASSENGER_LOOK = Look(skin_bgr=(104, 138, 188), shirt_bgr=(72, 84, 164))


class _Seat(NamedTuple):
    canvas: Canvas
    look: Look
    driving: bool


def _seats(image: Image, look: Look, passenger_look: Look | None) -> list[_Seat]:
    """The driver's comes last. For two, the camera draws back and aims between them."""
    camera = Canvas.of(image, look)
    if not passenger_look:
        return [_Seat(camera, look, True)]
    camera = camera.scaled(_TWO_SEAT_ZOOM)
    beside = camera.moved((-_SEATS_APART_CM / 2, 0, 0)).scaled(passenger_look.scale)
    beside = replace(beside, origin_px=beside.origin_px + np.multiply(passenger_look.position, (WIDTH_PX, HEIGHT_PX)))
    return [_Seat(beside, passenger_look, False), _Seat(camera.moved((_SEATS_APART_CM / 2, 0, 0)), look, True)]


@lru_cache(maxsize=8)
def _empty_cabin(look: Look, passenger_look: Look | None) -> Image:
    rows = np.linspace((150, 144, 140), (84, 79, 76), HEIGHT_PX)
    image = np.repeat(rows[:, None], WIDTH_PX, axis=1).astype(np.uint8)
    seats = [seat.canvas for seat in _seats(image, look, passenger_look)]
    middle = seats[-1].moved((-_SEATS_APART_CM / 2, 0, 0))
    window = slab(rounded(mirrored([(36, -16), (50, -15), (58, 6), (46, 7)])), 30)
    middle.fill(window, (226, 210, 190))
    middle.line(np.vstack([window, window[:1]]), (70, 66, 64), 1.0)
    for seat in seats:
        for side in (-1, 1):
            seat.line([(side * 3.5, 5, 16), (side * 3.5, 20, 16)], (176, 174, 172), 1.0)
        for half in ([(11.5, -12), (13, -2), (13, 9)], [(12, 12.5), (24, 14), (26, 34), (26, 100)]):
            cushion = rounded(mirrored(half))
            seat.solid(slab(cushion, 12, 20), (72, 68, 67))
            seat.fill(slab(cushion * (0.86, 0.9) + (0, 0.1 * cushion[:, 1].mean()), 12), (94, 89, 87))
    return image


@lru_cache(maxsize=8)
def _resting_bodies(look: Look, passenger_look: Look | None) -> Image:
    """Most frames need only the heads painted on this, which halves their cost."""
    image = _empty_cabin(look, passenger_look).copy()
    for seat in _seats(image, look, passenger_look):
        draw_seated(seat.canvas, Pose(), seat.look, seat.driving, headless=True)
    return image


def draw(
    pose: Pose, look: Look = _DEFAULT_LOOK, passenger: Pose | None = None, passenger_look: Look = _PASSENGER_LOOK
) -> Image:
    """One BGR picture, with no noise.

    The camera's angles are those of `look`. The passenger's scale is relative to the driver's, and their position to
    their own seat.
    """
    beside = passenger_look if passenger else None
    poses = [passenger, pose] if passenger else [pose]
    at_rest = all(each.at_rest for each in poses)
    image = (_resting_bodies if at_rest else _empty_cabin)(look, beside).copy()
    for seat, each in zip(_seats(image, look, beside), poses, strict=True):
        if at_rest:
            draw_head(seat.canvas, each, seat.look)
        else:
            draw_seated(seat.canvas, each, seat.look, seat.driving)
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


def frames(
    story: Story = DEMO,
    look: Look = _DEFAULT_LOOK,
    fps: float = 30.0,
    passenger: Story | None = None,
    passenger_look: Look = _PASSENGER_LOOK,
) -> Iterator[tuple[float, Image]]:
    """Films a story as (time_s, picture). Sensor noise keeps even an empty seat from looking like a frozen camera."""
    for index in range(round(story.duration_s * fps)):
        time_s = index / fps
        beside = _swayed(passenger.pose_at(time_s), time_s + _PASSENGER_SWAY_LEAD_S) if passenger else None
        image = draw(_swayed(story.pose_at(time_s), time_s), look, beside, passenger_look)
        cv2.add(image, _noise()[index % _NOISE_PLANES], dst=image)
        yield time_s, image


def demo_frames(fps: float = 30.0) -> Iterator[tuple[float, Image]]:
    """The whole demo, with both people."""
    return frames(DEMO, fps=fps, passenger=DEMO_PASSENGER)
