"""The annotated picture, for the analysed video, the overlay node and `obr run --view` alike."""

import math
from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from obr_ros.core import layout
from obr_ros.core.ramps import known_or
from obr_ros.core.settings import Settings
from obr_ros.core.types import CabinState, Features, Image, SeatFeatures, Severity, Status
from obr_ros.core.upright import upright

Colour = tuple[int, int, int]

WHITE, DARK, GREEN, CYAN = (255, 255, 255), (32, 32, 32), (90, 230, 90), (255, 220, 60)
SEVERITY_COLOURS = {Severity.NOTICE: (150, 90, 20), Severity.WARNING: (0, 110, 210), Severity.CRITICAL: (30, 30, 210)}
BLANK_SHAPE = (480, 640, 3)
MOST_ROWS = 720  # a larger picture is scaled down first
LOOP_POINTS = 6
GAZE_LENGTH = 1.5  # in face sizes
LINE_HEIGHT = 0.05  # in picture heights
SUBPIXEL_BITS = 4
LIMBS = ("shoulder elbow", "elbow wrist", "palm knuckles", "knuckles fingertips", "shoulder hip")
BONES = [
    ["left_shoulder", "right_shoulder"],
    *([f"{side}_{end}" for end in limb.split()] for side in layout.SIDES for limb in LIMBS),
]


def draw_overlay(
    image: Image | None, features: Features | None, state: CabinState, fps: float, settings: Settings
) -> Image:
    """A new picture. With no image, as from a bag of features, the drawing stands on a plain ground."""
    canvas = _canvas(None if image is None else upright(image, settings.picture))
    _draw_regions(canvas, settings.seats.boxes())
    for seat in features.seats if features else ():
        values = layout.unpack(seat.values)
        _draw_skeleton(canvas, values)
        _draw_outline(canvas, seat)
        _draw_gaze(canvas, values)
        _draw_name(canvas, seat.seat, values)
    for row, text in enumerate(_captions(state, fps)):
        _draw_label(canvas, text, row * LINE_HEIGHT, DARK)
    for row, alert in enumerate(sorted(state.active, key=lambda alert: -alert.severity), 1):
        text = f"{alert.severity.name}  {alert.seat}: {alert.kind}"
        _draw_label(canvas, text, 1 - row * LINE_HEIGHT, SEVERITY_COLOURS[alert.severity])
    return canvas


def shrunk(image: Image, most_rows: int) -> Image:
    """A copy that is at most that high."""
    if len(image) <= most_rows:
        return image.copy()
    scale = most_rows / len(image)
    return np.asarray(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))


def _canvas(image: Image | None) -> Image:
    return np.full(BLANK_SHAPE, 64, np.uint8) if image is None else shrunk(image, MOST_ROWS)


def _draw_outline(canvas: Image, seat: SeatFeatures) -> None:
    loops = seat.outline.reshape(-1, LOOP_POINTS, 2)
    points = [_pixels(canvas, loop) for loop in loops if np.isfinite(loop).all()]
    cv2.polylines(canvas, points, True, GREEN, 1, cv2.LINE_AA, SUBPIXEL_BITS)


def _draw_regions(canvas: Image, boxes: dict[str, tuple[float, ...]]) -> None:
    height, width = canvas.shape[:2]
    for name, box in boxes.items():
        left, top, right, bottom = (round(part * size) for part, size in zip(box, (width, height) * 2, strict=True))
        cv2.rectangle(canvas, (left, top), (right - 1, bottom - 1), WHITE)
        _draw_label(canvas, name, bottom / height - LINE_HEIGHT, DARK, left)


def _draw_skeleton(canvas: Image, values: layout.Values) -> None:
    bones = (np.array([(values[f"{end}_x"], values[f"{end}_y"]) for end in ends]) for ends in BONES)
    points = [_pixels(canvas, bone) for bone in bones if np.isfinite(bone).all()]
    cv2.polylines(canvas, points, False, GREEN, 2, cv2.LINE_AA, SUBPIXEL_BITS)


def _draw_name(canvas: Image, name: str, values: layout.Values) -> None:
    x, y = known_or(values["face_x"], values["nose_x"]), known_or(values["face_y"], values["nose_y"])
    top = y + 1.5 * known_or(values["face_size"], values["head_size"] / 1.7)
    if math.isfinite(x + top):
        _draw_label(canvas, name, top, DARK, round((x - LINE_HEIGHT) * len(canvas)))


def _draw_gaze(canvas: Image, values: layout.Values) -> None:
    yaw, pitch = math.radians(values["gaze_yaw_deg"]), math.radians(values["gaze_pitch_deg"])
    start = np.array([values["face_x"], values["face_y"]])
    end = start + GAZE_LENGTH * values["face_size"] * np.array([math.sin(yaw) * math.cos(pitch), -math.sin(pitch)])
    if np.isfinite(end).all():
        tail, tip = _pixels(canvas, np.array([start, end])).tolist()
        cv2.arrowedLine(canvas, tail, tip, CYAN, 2, cv2.LINE_AA, SUBPIXEL_BITS, 0.25)


def _captions(state: CabinState, fps: float) -> Iterator[str]:
    yield f"{fps:.0f} fps" + ("" if state.status == Status.OK else f"  {state.status.name}: {state.reason}")
    yield from (f"{seat.seat}: {seat.behavior} {seat.confidence:.2f}" for seat in state.seats if seat.behavior)


def _draw_label(canvas: Image, text: str, top: float, ground: Colour, x: int = 0) -> None:
    height, y = round(LINE_HEIGHT * len(canvas)), round(top * len(canvas))
    font, scale, margin = cv2.FONT_HERSHEY_SIMPLEX, height / 44, height // 4
    (width, _), _ = cv2.getTextSize(text, font, scale, 1)
    cv2.rectangle(canvas, (x, y), (x + width + 2 * margin, y + height), ground, cv2.FILLED)
    cv2.putText(canvas, text, (x + margin, y + height - margin), font, scale, WHITE, 1, cv2.LINE_AA)


def _pixels(canvas: Image, points: NDArray[Any]) -> NDArray[np.int32]:
    """From picture heights to OpenCV's fixed point."""
    return np.round(points * (len(canvas) << SUBPIXEL_BITS)).astype(np.int32)
