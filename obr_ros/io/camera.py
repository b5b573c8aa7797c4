"""A camera device that may be absent, or be unplugged and come back."""

import time
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from obr_ros.core.settings import Camera
from obr_ros.core.timeline import GAP_S
from obr_ros.core.types import Image

TRIES = 3  # one corrupt frame fails a read, and opening the device again takes up to a second
ERRORS_ONLY = 2


class Device:
    def __init__(self, name: str, settings: Camera) -> None:
        self._path, self._settings = Path(f"/dev/video{name}" if name.isdigit() else name), settings
        self._capture: cv2.VideoCapture | None = None

    def read(self) -> Image | None:
        """Wait for the next frame. After None, the next call opens the device again."""
        self._capture = self._capture or self._open()
        start_s = time.monotonic()
        for _ in range(TRIES):
            with suppress(cv2.error):  # an empty MJPEG frame raises
                ok, image = self._capture.read()
                if ok and image is not None:
                    return np.asarray(image)
            if time.monotonic() - start_s > GAP_S:  # OpenCV waits 10 s for a device that hangs
                break
        self.close()
        return None

    def close(self) -> None:
        if self._capture:
            self._capture.release()
        self._capture = None

    def _open(self) -> cv2.VideoCapture:
        # OpenCV warns at every try. Its releases differ in where this switch is.
        (getattr(cv2, "setLogLevel", None) or cv2.utils.logging.setLogLevel)(ERRORS_ONLY)
        capture = cv2.VideoCapture(str(self._path.resolve()), cv2.CAP_V4L2)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, self._settings.width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self._settings.height)
        capture.set(cv2.CAP_PROP_FPS, self._settings.fps)
        return capture
