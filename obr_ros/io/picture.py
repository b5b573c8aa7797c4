"""A frame of a recording, before its pixels are decoded."""

from collections.abc import Callable
from dataclasses import dataclass

from obr_ros.core.types import Image


@dataclass(frozen=True)
class Picture:
    time_s: float
    load: Callable[[], Image]  # may raise codec.BadImageError


def to_jpeg(image: Image, quality: int = 90) -> bytes:
    import cv2  # a camera node that plays a video needs none of its 12 MB

    return cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()
