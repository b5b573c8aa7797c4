"""The features stage: pixels stop here."""

import math
import time

import cv2
import numpy as np

from obr_ros.core import layout
from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.core.timeline import Timeline
from obr_ros.core.types import DRIVER, Features, Image, SeatFeatures
from obr_ros.perception.face import FaceTracker
from obr_ros.perception.face_measures import measure_face, outline
from obr_ros.perception.frame_check import FrameCheck
from obr_ros.perception.models import load_models


class FeatureStage:
    def __init__(self, settings: Settings) -> None:
        cv2.setNumThreads(1)  # on crops this small, OpenCV's pool spends more in waiting than it saves
        self._tracker = FaceTracker(load_models(settings.models_folder))
        self._timeline = Timeline()
        self._check = FrameCheck()
        self._seats: tuple[SeatFeatures, ...] = ()

    def process(self, image: Image, time_s: float, capture_ms: float = 0.0) -> Features | None:
        """None for a late frame."""
        start_s, inference_s = time.perf_counter(), self._inference_s()
        image = _as_bgr(image)
        if not self._advance(time_s):
            return None
        if fault := self._check.fault(image, time_s):
            return Features(time_s, fault=fault)
        if not self._check.repeated:
            self._seats = self._measure(image, time_s)
        total_s, inference_s = time.perf_counter() - start_s, self._inference_s() - inference_s
        return Features(time_s, self._seats, stage_ms=(capture_ms, 1e3 * (total_s - inference_s), 1e3 * inference_s))

    def reject(self, fault: str, time_s: float) -> Features | None:
        """Stands in for a frame that could not be decoded."""
        return Features(time_s, fault=fault) if self._advance(time_s) else None

    def _advance(self, time_s: float) -> bool:
        if not math.isfinite(time_s):
            raise ObrError(f"A frame's time must be a number of seconds, not {time_s}.")
        tick = self._timeline.advance(time_s)
        if tick and tick.restarted:
            self._tracker.reset()
            self._check = FrameCheck()
        return bool(tick)

    def _measure(self, image: Image, time_s: float) -> tuple[SeatFeatures, ...]:
        if not (mesh := self._tracker.track(image, time_s)):
            return ()
        height = len(image)
        return (SeatFeatures(DRIVER, 0, layout.pack(measure_face(mesh.points, height)), outline(mesh.points, height)),)

    def _inference_s(self) -> float:
        return sum(network.busy_s for network in self._tracker.networks)


def _as_bgr(image: Image) -> Image:
    if not isinstance(image, np.ndarray):
        raise ObrError(f"A frame must be a numpy array, not {type(image).__name__}. Did reading it fail?")
    if image.dtype != np.uint8 or image.ndim < 2 or image.shape[2:] not in ((), (1,), (3,), (4,)) or not image.size:
        raise ObrError(f"A frame must be 8-bit BGR or grey, not {image.dtype} of shape {image.shape}.")
    if image.shape[2:] == (3,):
        return np.ascontiguousarray(image)
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_BGRA2BGR if image.shape[2:] == (4,) else cv2.COLOR_GRAY2BGR))
