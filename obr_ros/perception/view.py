"""What a frame model sees of a picture, live and in training."""

import cv2
import numpy as np

from obr_ros.core import layout
from obr_ros.core.types import Floats, Image

POINTS = ("nose", *(f"{side}_{part}" for part in ("ear", "shoulder", "elbow", "hand") for side in layout.SIDES))
COLUMNS = np.array([[layout.NAMES.index(f"{point}_{axis}") for axis in "xy"] for point in POINTS])
HEAD_SIZE = layout.NAMES.index("head_size")
MARGIN_HEADS = 0.8
MOST_DEVIATIONS = 3.0


def can_cut(crop: str, values: Floats) -> bool:
    """The seat's crop needs a body."""
    return crop == "picture" or not np.isnan(values[HEAD_SIZE])


def region(crop: str, values: Floats, image: Image) -> Floats:
    """The map from the square of -1 to 1 into the picture. It follows from the features, so a cache holds it too."""
    height, width = image.shape[:2]
    if crop == "picture":
        return np.array([[width / 2, 0, width / 2], [0, height / 2, height / 2]], np.float32)
    points = np.clip(values[COLUMNS] * height, 0, (width, height))
    low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
    (x, y), half = (low + high) / 2, (high - low).max() / 2 + MARGIN_HEADS * values[HEAD_SIZE] * height
    return np.array([[half, 0, x], [0, half, y]], np.float32)


def cut_out(image: Image, region: Floats, side: int) -> Image:
    """Sampled at twice the size and halved, so that fingers do not alias."""
    matrix = region @ np.array([[1 / side, 0, -1], [0, 1 / side, -1], [0, 0, 1]])
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (2 * side, 2 * side)
    double = cv2.warpAffine(image, matrix, size, flags=flags, borderMode=cv2.BORDER_CONSTANT)
    return np.asarray(cv2.resize(double, (side, side), interpolation=cv2.INTER_AREA))


def standardised(bgr: Image) -> Floats:
    """RGB, with each colour at zero mean and unit spread, which undoes tinted glass and darkness."""
    mean, spread = cv2.meanStdDev(bgr)
    gain = 1 / (spread + 2)
    rgb = cv2.transform(bgr.astype(np.float32), np.hstack([np.diagflat(gain), -gain * mean])[::-1].copy())
    return np.asarray(np.clip(rgb, -MOST_DEVIATIONS, MOST_DEVIATIONS), np.float32)
