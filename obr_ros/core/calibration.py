"""Learns what is normal for one person: the median of their features while they face where they mostly face."""

import math

import numpy as np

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

# The head's direction by the mesh, and by the pose. They differ, so each is only ever compared with itself.
MESH, POSE = (slice(i, i + 2) for i in map(layout.NAMES.index, ("head_yaw_deg", "pose_yaw_deg")))


class Calibration:
    def __init__(self, saved: layout.Values | None = None) -> None:
        self._normal = layout.pack(saved or {})
        self.normal: layout.Values = layout.unpack(self._normal)
        self._samples = np.empty((MEMORY, len(layout.NAMES)), np.float32)
        self._count = LEARNED if saved else 0
        self._samples[: self._count] = self._normal
        self._credit = 0.0
        self._sampling = Every(1 / SAMPLE_HZ)

    @property
    def progress(self) -> float:
        return min(1.0, self._count / LEARNED)

    def learn(self, time_s: float, values: Floats, hands_busy: bool) -> None:
        """Offer a frame in which the person is awake."""
        if not self._sampling.due(time_s):
            return
        self._credit += min(self._share(values), SIDE_SHARE if hands_busy and self._count >= SETTLED else 1.0)
        if self._credit < 1:
            return
        self._credit -= 1
        self._samples[self._count % MEMORY] = values
        self._count += 1
        if self._count <= LEARNED or self._count % SAMPLE_HZ == 0:
            self._fit(values)

    def _share(self, values: Floats) -> float:
        yaw, pitch = _turns_deg(values[None], self._normal)[0].tolist()
        if self._count < SETTLED or not math.hypot(yaw, pitch) >= CONE_DEG:
            return 1.0
        if abs(pitch) < 2 / 3 * CONE_DEG:
            return SIDE_SHARE
        return UP_SHARE if pitch > 0 else DOWN_SHARE

    def _fit(self, newest: Floats) -> None:
        samples = self._samples[: self._count]
        usual, rival = (~(np.hypot(*_turns_deg(samples, way).T) >= CONE_DEG) for way in (self._normal, newest))
        if (rival & ~usual).sum() > min((usual & ~rival).sum(), ENTRENCHED):
            usual = rival
        self._normal = _median(samples[usual])
        self.normal = layout.unpack(self._normal)


def _turns_deg(rows: Floats, way: Floats) -> Floats:
    """Each row's yaw and pitch from that way of facing. NaN, if they cannot be compared, counts as no turn."""
    by_mesh = rows[:, MESH] - way[MESH]
    return np.where(np.isnan(by_mesh), rows[:, POSE] - way[POSE], by_mesh)


def _median(rows: Floats) -> Floats:
    """Of each column's known values, unless they are rare. np.nanmedian takes ten times as long, and warns."""
    ordered = np.sort(rows, axis=0)  # NaN sorts last
    known = len(rows) - np.isnan(rows).sum(axis=0)
    return np.where(4 * known >= len(rows), ordered[known // 2, np.arange(rows.shape[1])], np.float32("nan"))
