"""The classifier stage: features to behaviour scores."""

import math
import time

import numpy as np

from obr_ros.core import layout
from obr_ros.core.behaviors import NORMAL, likeliest
from obr_ros.core.face_cues import at_rest, read_face
from obr_ros.core.normals import Normals
from obr_ros.core.posture_cues import read_posture
from obr_ros.core.settings import Settings
from obr_ros.core.speed import parked
from obr_ros.core.timeline import Timeline
from obr_ros.core.trained import TrainedScorer, joined
from obr_ros.core.types import Features, Scores, SeatFeatures, SeatScores


class ClassifierStage:
    def __init__(self, settings: Settings, trained: TrainedScorer | None = None) -> None:
        self._settings, self._trained = settings, trained
        self._timeline = Timeline()
        self.normals = Normals(settings.calibration.normal)

    def process(self, features: Features) -> Scores | None:
        """None for a late frame."""
        start_s = time.perf_counter()
        if not (tick := self._timeline.advance(features.time_s)):
            return None
        if tick.restarted:
            self.normals.clear()
            if self._trained:
                self._trained.restart()
        seats = tuple(self._score(seat, features) for seat in features.seats)
        stage_ms = (*features.stage_ms, 1e3 * (time.perf_counter() - start_s))
        return Scores(features.time_s, seats, features.fault, features.speed_mps, stage_ms)

    def _score(self, seat: SeatFeatures, frame: Features) -> SeatScores:
        calibration, now = self.normals.calibration(seat, frame), layout.unpack(seat.values)
        face = read_face(now, calibration.normal, self._settings.cues)
        gaze_deg = face.gaze_yaw_deg, face.gaze_pitch_deg
        posture = read_posture(now, calibration.normal, gaze_deg, self._settings.seats.wheel_side)
        if at_rest(now, face):
            calibration.learn(frame.time_s, seat.values, likeliest(posture)[1] > 0.6, parked(frame.speed_mps))
        visible = not math.isnan(now["mouth_open"])
        trained = self._trained.score(frame, seat, calibration.vector) if self._trained else {}
        scores = joined(posture | face.scores if self._settings.cues.enabled else {}, trained, visible)
        trained_normal = scores.pop(NORMAL, math.inf)
        scores = {NORMAL: min(1 - likeliest(scores)[1], trained_normal), **scores}
        # Rounded as a message would round them, so that one process and four decide alike.
        measures = [face.gaze_yaw_deg, face.gaze_pitch_deg, face.eye_closure, calibration.progress]
        yaw, pitch, closure, progress, *values = np.array([*measures, *scores.values()], np.float32).tolist()
        return SeatScores(seat.seat, dict(zip(scores, values, strict=True)), visible, yaw, pitch, closure, progress)
