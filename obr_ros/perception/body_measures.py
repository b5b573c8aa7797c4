"""From body and hand landmarks to the pose, posture, arms and fingers blocks of the feature vector."""

import math

import numpy as np

from obr_ros.core import layout
from obr_ros.core.types import Floats
from obr_ros.perception.body import EARS, ELBOWS, HANDS, MOUTH, NOSE, SHOULDERS, WRISTS, Body

COCO = [0, 2, 5, 7, 8, 11, 12, 13, 14, 15, 16, 23, 24, 25, 26, 27, 28]


def measure_body(body: Body, width: int, height: int) -> dict[str, float]:
    points = body.points[:, :2] / height
    keypoints = points[COCO]
    keypoints[((keypoints < 0) | (keypoints > (width / height, 1))).any(axis=1)] = np.nan
    values = dict(zip(layout.BLOCKS["pose"], keypoints.ravel().tolist(), strict=True))

    size = body.head.size / height
    # As in Body.head: these two spans have the same length when each is seen side-on.
    ahead, across = 1.5 * (points[NOSE] - points[EARS].mean(axis=0)), 1.15 * (points[EARS[0]] - points[EARS[1]])
    shoulders = body.world_m[SHOULDERS[0]] - body.world_m[SHOULDERS[1]]
    values["mouth_x"], values["mouth_y"] = points[MOUTH].mean(axis=0).tolist()
    values["head_size"] = size
    values["pose_yaw_deg"] = math.degrees(math.atan2(ahead[0], across[0]))
    values["pose_pitch_deg"] = math.degrees(math.atan2(-ahead[1], math.hypot(ahead[0], *across)))
    values["shoulder_yaw_deg"] = math.degrees(math.atan2(shoulders[2], shoulders[0]))

    for i, side in enumerate(layout.SIDES):
        shoulder, elbow, wrist = body.world_m[[SHOULDERS[i], ELBOWS[i], WRISTS[i]]]
        upper_arm, forearm = (limb / (math.hypot(*limb) + 1e-6) for limb in (shoulder - elbow, wrist - elbow))
        elbow_deg = math.degrees(math.acos(min(1.0, max(-1.0, upper_arm @ forearm))))
        hand = (*points[HANDS[i]].mean(axis=0), body.visibility[WRISTS[i]])
        arm = (*hand, elbow_deg, -forearm[1], elbow[2] - shoulder[2], wrist[2] - shoulder[2])
        values |= {f"{side}_{name}": float(value) for name, value in zip(layout.ARM, arm, strict=True)}
    return values


def measure_fingers(points: Floats, side: str, height: int) -> dict[str, float]:
    palm, knuckles, tips = points[0], points[[5, 9, 13]].mean(axis=0), points[[8, 12]].mean(axis=0)
    numbers = (np.concatenate([palm, knuckles, tips]) / height).tolist()
    return {f"{side}_{name}": value for name, value in zip(layout.FINGERS, numbers, strict=True)}
