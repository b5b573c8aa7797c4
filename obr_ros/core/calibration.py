"""Learns what is normal for one person: the median of their features while they face where they mostly face."""

import math

import numpy as np
from numpy.typing import NDArray

from obr_ros.core import layout
from obr_ros.core.timeline import Every
from obr_ros.core.types import Floats

SAMPLE_HZ = 5
MEMORY = 120 * SAMPLE_HZ
LEARNED = 10 * SAMPLE_HZ
SETTLED = 3 * SAMPLE_HZ  # until then any direction may turn out to be the road
ENTRENCHED = 20 * SAMPLE_HZ  # the most support that a direction can claim, so that a moved camera is learned in the end
CONE_DEG = 15.0
# Once settled, the share of the time spent facing elsewhere that counts for that direction. People stare
# down at phones and talk to passengers, but nobody stares above the road: that means we learned it too low.
DOWN_SHARE, SIDE_SHARE, UP_SHARE = 0.04, 0.15, 1.0

YAW, PITCH = layout.NAMES.index("head_yaw_deg"), layout.NAMES.index("head_pitch_deg")


class Calibration:
    def __init__(self) -> None:
        self.normal: layout.Values = layout.unpack(layout.pack({}))
        self._samples = np.empty((MEMORY, len(layout.NAMES)), np.float32)
        self._count = 0
        self._credit = 0.0
        self._sampling = Every(1 / SAMPLE_HZ)

    @property
    def progress(self) -> float:
        return min(1.0, self._count / LEARNED)

    def learn(self, time_s: float, values: Floats) -> None:
        """Offer a frame in which the person is awake."""
        if math.isnan(values[YAW]) or not self._sampling.due(time_s):
            return
        self._credit += self._share(values)
        if self._credit < 1:
            return
        self._credit -= 1
        self._samples[self._count % MEMORY] = values
        self._count += 1
        if self._count <= LEARNED or self._count % SAMPLE_HZ == 0:
            self._fit(values)

    def _share(self, values: Floats) -> float:
        yaw, pitch = values[YAW] - self.normal["head_yaw_deg"], values[PITCH] - self.normal["head_pitch_deg"]
        if self._count < SETTLED or math.hypot(yaw, pitch) < CONE_DEG:
            return 1.0
        if abs(pitch) < 2 / 3 * CONE_DEG:
            return SIDE_SHARE
        return UP_SHARE if pitch > 0 else DOWN_SHARE

    def _fit(self, newest: Floats) -> None:
        samples = self._samples[: self._count]

        def facing(yaw: float, pitch: float) -> NDArray[np.bool_]:
            return np.hypot(samples[:, YAW] - yaw, samples[:, PITCH] - pitch) < CONE_DEG

        usual = facing(self.normal["head_yaw_deg"], self.normal["head_pitch_deg"])
        rival = facing(newest[YAW], newest[PITCH])
        if (rival & ~usual).sum() > min((usual & ~rival).sum(), ENTRENCHED):
            usual = rival
        self.normal = layout.unpack(_median(samples[usual]))


def _median(rows: Floats) -> Floats:
    """Of each column's known values. np.nanmedian takes ten times as long, and warns."""
    ordered = np.sort(rows, axis=0)  # NaN sorts last
    return ordered[(len(rows) - np.isnan(rows).sum(axis=0)) // 2, np.arange(rows.shape[1])]
