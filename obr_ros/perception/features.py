"""The features stage: pixels stop here."""

import math
import time

import cv2
import numpy as np

from obr_ros.core import layout
from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Picture, Settings
from obr_ros.core.speed import Speedometer
from obr_ros.core.timeline import Timeline
from obr_ros.core.types import DRIVER, Features, Image, SeatFeatures
from obr_ros.core.upright import upright
from obr_ros.perception.bundle import open_bundle
from obr_ros.perception.cabin import Cabin
from obr_ros.perception.face_measures import outline
from obr_ros.perception.frame_check import FrameCheck
from obr_ros.perception.frame_model import FrameModel
from obr_ros.perception.landmarkers import Landmarkers

UNTRACKED = SeatFeatures(DRIVER, 0, layout.pack({}))  # with no landmarks, the driver is taken to be there


class FeatureStage:
    def __init__(self, settings: Settings) -> None:
        cv2.setNumThreads(1)  # on crops this small, OpenCV's pool spends more in waiting than it saves
        self._settings, self._turned = settings, settings.picture != Picture()
        bundle = open_bundle(settings)
        part = bundle and bundle.manifest.frame
        self._frame_model = FrameModel(bundle, part, settings.model_hz) if bundle and part else None
        self._models = Landmarkers(settings.models_folder) if settings.landmarks else None
        self._cabin = Cabin(self._models, settings) if self._models else None
        self._shape: tuple[int, ...] = ()
        self.speedometer = Speedometer(settings.speed.timeout_s)
        self.slow_share = 1.0  # of their set rates, at which the body, hand and frame models run
        self._lag_s = 0.0  # how far their clock has fallen behind for that
        self._timeline = Timeline()
        self._check = FrameCheck()
        self._seats: tuple[SeatFeatures, ...] = ()

    def process(self, image: Image, time_s: float, capture_ms: float = 0.0) -> Features | None:
        """None for a late frame."""
        start_s, inference_s = time.perf_counter(), self._busy_s
        image = _as_bgr(image)
        if not self._advance(time_s):
            return None
        if fault := self._check.fault(image, time_s):
            return Features(time_s, fault=fault)
        if not self._check.repeated:
            self._seats = self._measure(image, time_s)
        total_s, inference_s = time.perf_counter() - start_s, self._busy_s - inference_s
        stage_ms = capture_ms, 1e3 * (total_s - inference_s), 1e3 * inference_s
        frame_model = self._frame_model.name if self._frame_model else ""
        return Features(time_s, self._seats, "", self.speedometer.speed_mps(time_s), stage_ms, frame_model)

    def reset_calibration(self) -> None:
        """Find the seats again, and treat whoever is in them as new. The features say so, so a bag replays it."""
        if self._models and self._cabin:
            self._cabin = Cabin(self._models, self._settings, 1 + max(seat.occupant for seat in self._cabin.seats))

    def reject(self, fault: str, time_s: float) -> Features | None:
        """Stands in for a frame that could not be decoded."""
        return Features(time_s, fault=fault) if self._advance(time_s) else None

    @property
    def _busy_s(self) -> float:
        return sum(each.busy_s for each in (self._models, self._frame_model and self._frame_model.network) if each)

    def _advance(self, time_s: float) -> bool:
        if not math.isfinite(time_s):
            raise ObrError(f"A frame's time must be a number of seconds, not {time_s}.")
        tick = self._timeline.advance(time_s)
        if tick:
            self._lag_s += tick.dt_s * (1 - self.slow_share)
        if tick and tick.restarted:
            if self._cabin:
                self._cabin.lose_track()
            if self._frame_model:
                self._frame_model.restart()
            self._check = FrameCheck()
        return bool(tick)

    def _measure(self, image: Image, time_s: float) -> tuple[SeatFeatures, ...]:
        if self._turned:
            image = upright(image, self._settings.picture)
        seats, crowded = self._track(image, time_s)
        if not self._frame_model:
            return seats
        return tuple(self._frame_model.scored(seat, image, time_s - self._lag_s, crowded) for seat in seats)

    def _track(self, image: Image, time_s: float) -> tuple[tuple[SeatFeatures, ...], bool]:
        """The occupied seats, and whether slow work should wait for the next frame."""
        if not self._cabin:
            return (UNTRACKED,), False
        if self._shape and image.shape != self._shape:
            self._cabin.lose_track(image.shape[1] / self._shape[1], image.shape[0] / self._shape[0])
        self._shape = image.shape
        crowded = self._cabin.track(image, time_s, self._lag_s)
        seats = tuple(
            SeatFeatures(seat.name, seat.occupant, seat.person.measure(image), outline(seat.person.mesh, len(image)))
            for seat in self._cabin.seats
            if seat.person
        )
        return seats, crowded


def _as_bgr(image: Image) -> Image:
    if not isinstance(image, np.ndarray):
        raise ObrError(f"A frame must be a numpy array, not {type(image).__name__}. Did reading it fail?")
    if image.dtype != np.uint8 or image.ndim < 2 or image.shape[2:] not in ((), (1,), (3,), (4,)) or not image.size:
        raise ObrError(f"A frame must be 8-bit BGR or grey, not {image.dtype} of shape {image.shape}.")
    if image.shape[2:] == (3,):
        return np.ascontiguousarray(image)
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_BGRA2BGR if image.shape[2:] == (4,) else cv2.COLOR_GRAY2BGR))
