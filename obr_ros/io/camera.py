"""A camera device that may be absent, or be unplugged and come back."""

from pathlib import Path

import cv2
import numpy as np

from obr_ros.core.settings import Camera
from obr_ros.core.types import Image


class Device:
    def __init__(self, name: str, settings: Camera) -> None:
        self._path, self._settings = Path(f"/dev/video{name}" if name.isdigit() else name), settings
        self._capture: cv2.VideoCapture | None = None

    def read(self) -> Image | None:
        """Wait for the next frame. After None, the next call opens the device again."""
        if not self._capture and not self._path.exists():
            return None  # OpenCV would log a warning at every try
        self._capture = self._capture or self._open()
        ok, image = self._capture.read()
        if not ok:
            self.close()
            return None
        return np.asarray(image)

    def close(self) -> None:
        if self._capture:
            self._capture.release()
        self._capture = None

    def _open(self) -> cv2.VideoCapture:
        capture = cv2.VideoCapture(str(self._path.resolve()), cv2.CAP_V4L2)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, self._settings.width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self._settings.height)
        capture.set(cv2.CAP_PROP_FPS, self._settings.fps)
        return capture
