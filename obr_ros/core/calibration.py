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
MOST_PARKED = 4 * SAMPLE_HZ  # parked, a driver may face anywhere, however long
CONE_DEG = 15.0
# Once settled, the share of the time spent facing elsewhere that counts for that direction.
# People talk to passengers and watch traffic lights; above all, they stare down at phones.
AWAY_SHARE, DOWN_SHARE = 0.15, 0.04
NEW_OCCUPANT_S = 5.0  # whoever comes after this long may be someone else
INHERITED = 3  # samples' worth of trust in the last occupant's straight ahead
# Nobody drives with a turned neck. The pose model reads about a third of the turn, and only from the front.
TURNED_NECK_DEG, STRAIGHT_NECK_DEG, FRONT_DEG = 12.0, 6.0, 35.0
STRAIGHTENED = 8  # samples with a straight neck that outweigh a start spent facing sideways

# The head's direction by the mesh, and by the pose. They differ, so each is only ever compared with itself.
MESH, POSE = (slice(i, i + 2) for i in map(layout.NAMES.index, ("head_yaw_deg", "pose_yaw_deg")))
SHOULDERS = layout.NAMES.index("shoulder_yaw_deg")
DIRECTION = ("head_yaw_deg", "head_pitch_deg", "head_roll_deg", "pose_yaw_deg", "pose_pitch_deg")


class Calibration:
    def __init__(self, prior: layout.Values | None = None, trust: int = LEARNED) -> None:
        """A prior counts as `trust` samples."""
        self.vector = layout.pack(prior or {})
        self.normal: layout.Values = layout.unpack(self.vector)
        self._samples = np.empty((MEMORY, len(layout.NAMES)), np.float32)
        self._parked = np.zeros(MEMORY, bool)
        self._count = self._driven = trust if prior else 0
        self._samples[: self._count] = self.vector
        self._has_prior = bool(prior)
        self._credit = 0.0
        self._sampling = Every(1 / SAMPLE_HZ)

    @property
    def progress(self) -> float:
        return min(1.0, self._count / LEARNED)

    def successor(self) -> "Calibration":
        """For the seat's next occupant. The camera has not moved, so a dropped head still does not pass for normal."""
        return Calibration({name: self.normal[name] for name in DIRECTION}, INHERITED)

    def learn(self, time_s: float, values: Floats, hands_busy: bool, parked: bool) -> None:
        """Offer a frame in which the person is awake."""
        if not self._sampling.due(time_s):
            return
        straightens = self._straightens(self.vector, values)
        self._credit += straightens or self._share(values, hands_busy, self._count if parked else self._driven)
        if self._credit < 1:
            return
        self._credit -= 1
        self._samples[self._count % MEMORY], self._parked[self._count % MEMORY] = values, parked
        self._count += 1
        self._driven += not parked
        in_doubt = straightens or self._straightens(values, self.vector)
        if in_doubt or (self._count if parked else self._driven) <= LEARNED or self._count % SAMPLE_HZ == 0:
            self._fit(values, parked)

    def _straightens(self, before: Floats, after: Floats) -> bool:
        """Whether that turn of the head brings it in line with the shoulders, early in the drive."""
        if self._driven >= MEMORY or not abs(before[SHOULDERS]) < FRONT_DEG:
            return False
        turned_deg, straight_deg = (float(way[POSE.start] - way[SHOULDERS]) for way in (before, after))
        if not (abs(turned_deg) >= TURNED_NECK_DEG and abs(straight_deg) <= STRAIGHT_NECK_DEG):
            return False
        yaw, pitch = _turns_deg(before[None], after)[0].tolist()
        return abs(pitch) < CONE_DEG <= yaw * math.copysign(1, turned_deg)

    def _share(self, values: Floats, hands_busy: bool, learned: int) -> float:
        yaw, pitch = _turns_deg(values[None], self.vector)[0].tolist()
        away = math.hypot(yaw, pitch) >= CONE_DEG
        if away and pitch < -2 / 3 * CONE_DEG and (learned >= SETTLED or self._has_prior):
            return DOWN_SHARE
        return max(AWAY_SHARE, (SETTLED / max(learned, SETTLED)) ** 2) if away or hands_busy else 1.0

    def _fit(self, newest: Floats, now_parked: bool) -> None:
        samples, parked = self._samples[: self._count], self._parked[: self._count]

        usual, rival = (~(np.hypot(*_turns_deg(samples, way).T) >= CONE_DEG) for way in (self.vector, newest))
        alone = usual & ~rival
        support = (alone & ~parked).sum() + min((alone & parked).sum(), MOST_PARKED)
        challenge = (rival & ~usual & (parked == now_parked)).sum()
        if self._straightens(self.vector, newest):
            support = min(support, STRAIGHTENED)
        elif self._straightens(newest, self.vector):
            challenge = min(challenge, LEARNED)
        if challenge > min(support, ENTRENCHED):
            usual = rival
        self.vector = _median(samples[usual])
        self.normal = layout.unpack(self.vector)


def _turns_deg(rows: Floats, way: Floats) -> Floats:
    """Each row's yaw and pitch from that way of facing. NaN, if they cannot be compared, counts as no turn."""
    by_mesh = rows[:, MESH] - way[MESH]
    return np.where(np.isnan(by_mesh), rows[:, POSE] - way[POSE], by_mesh)


def _median(rows: Floats) -> Floats:
    """Of each column's known values, unless they are rare. np.nanmedian takes ten times as long, and warns."""
    ordered = np.sort(rows, axis=0)  # NaN sorts last
    known = len(rows) - np.isnan(rows).sum(axis=0)
    return np.where(4 * known >= len(rows), ordered[known // 2, np.arange(rows.shape[1])], np.float32("nan"))
