"""Tells a working camera from a frozen or covered one."""

import math
import zlib
from collections import deque

import cv2
import numpy as np

from obr_ros.core.timeline import reached
from obr_ros.core.types import Image

FROZEN_S = 0.3  # drivers and encoders repeat a frame or two to fill a frame rate
BUFFERS = 4  # a stalled driver may hand out its ring of buffers in turn
LEAST_CONTRAST = 2.0  # grey levels between areas of the picture, once noise is averaged out
BLANK, FROZEN = "the picture is blank: is the lens covered?", "the picture is frozen"


class FrameCheck:
    def __init__(self) -> None:
        self.repeated = False
        self._recent: deque[int] = deque(maxlen=BUFFERS)
        self._changed_s = -math.inf

    def fault(self, image: Image, time_s: float) -> str:
        """Why the frame cannot be used, if so. A live sensor never repeats itself, however still the scene."""
        sample = np.asarray(cv2.resize(image, (160, 120), interpolation=cv2.INTER_NEAREST), np.uint8)
        self.repeated = (checksum := zlib.crc32(sample.data)) in self._recent
        if not self.repeated:
            self._recent.append(checksum)
            self._changed_s = time_s
        areas = cv2.resize(cv2.cvtColor(sample, cv2.COLOR_BGR2GRAY), (20, 15), interpolation=cv2.INTER_AREA)
        if cv2.meanStdDev(areas)[1].item() < LEAST_CONTRAST:
            return BLANK
        return FROZEN if reached(time_s - self._changed_s, FROZEN_S) else ""
