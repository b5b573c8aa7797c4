"""What the arms and trunk tell, against this person's normal.

Depth from one camera is poor, so the rules work in the picture. A point is a complex number, with its real part to the
right and its imaginary part up, and lengths are in head sizes (about 17 cm). The camera's place enters as `ahead`: how
much of the person's forward direction shows in the picture, from 0 seen from the front to 1 or -1 seen from the side.
"""

import math

from obr_ros.core.behaviors import POSTURES
from obr_ros.core.layout import SIDES, Values
from obr_ros.core.ramps import all_of, known_or, over, under

CHEST_HEADS = 0.8
COVERED_YAWN = 0.35  # a hand before a mouth this open is being polite
SIDE_ON = 0.6  # of `ahead`


class Arm:
    def __init__(self, side: str, now: Values, normal: Values) -> None:
        self._side, self._now, self._normal = side, now, normal
        self._unit = known_or(normal["head_size"], now["head_size"]) + 1e-6
        self._outward = 1 if side == "left" else -1
        self.ahead = math.sin(math.radians(known_or(normal["shoulder_yaw_deg"], now["shoulder_yaw_deg"])))
        self._facing = (self.ahead + math.sin(math.radians(now["pose_yaw_deg"]))) / 2
        self._mouth = self._point("mouth", now)
        self._hand, self._tips, self._ear = (self._own(name) for name in ("hand", "fingertips", "ear"))
        self._reach = self._hand - self._own("shoulder")
        self._usual_reach = self._own("hand", normal) - self._own("shoulder", normal)
        self._elbow_deg, self._forearm_rise = now[f"{side}_elbow_deg"], now[f"{side}_forearm_rise"]
        self._bend_deg = normal[f"{side}_elbow_deg"] - self._elbow_deg
        self._from_mouth = abs(self._hand - self._mouth)
        self._fingers_seen = not math.isnan(self._tips.real)
        # From the front, the pose model makes up arms that are out of the picture, and says that it sees them.
        self.chest_in_view = now[f"{side}_shoulder_y"] + CHEST_HEADS * self._unit < 1
        in_view = self.chest_in_view and not math.isnan(self._own("wrist").real)
        self._arm_seen = in_view and now[f"{side}_hand_visibility"] > 0.6
        self._seen = self._fingers_seen or (self._arm_seen and abs(self.ahead) > SIDE_ON)
        self.behind_the_body = self.ahead * self._outward > SIDE_ON

    def _point(self, name: str, values: Values) -> complex:
        return complex(values[f"{name}_x"], -values[f"{name}_y"]) / self._unit

    def _own(self, part: str, values: Values | None = None) -> complex:
        return self._point(f"{self._side}_{part}", values or self._now)

    def at_ear(self) -> float:
        if self.behind_the_body:  # a hand at the far ear is hidden by the head, where one at the mouth is not
            hidden = not abs(self._tips - self._ear) > 0.9
            return all_of(hidden, under(self._from_mouth, 1.5, 0.8), over(self._bend_deg, 20, 20), self._below_brow())
        if not self._fingers_seen:
            return 0.0
        tilt_deg = known_or(self._outward * (self._normal["head_roll_deg"] - self._now["head_roll_deg"]), 0)
        return all_of(
            under(abs(self._tips - self._ear), 0.45 + 0.25 * abs(self._facing), 0.3),
            under((self._tips - self._ear).imag, 0.45, 0.3),
            # The further ear lines up with the space before the mouth, so only its height tells the two apart.
            self.ahead * self._outward < 0.2 or over((self._tips - self._mouth).imag, 0.2, 0.3),
            over((self._tips - self._mouth).real * self._outward, 0.3 - 0.45 * abs(self._facing), 0.3),
            self._open_hand(),
            under(tilt_deg * (1 - abs(self.ahead)), 12, 10),  # a head that rests on the hand leans on it
        )

    def at_mouth(self) -> float:
        if not self._fingers_seen or self._now["mouth_open"] > COVERED_YAWN:
            return 0.0
        offset = self._tips - self._mouth
        forward, side_on = offset.real * self._facing, abs(self._facing)
        # Between sips a cup is held further off, on an upright forearm.
        upright = over(self._forearm_rise, 0.93, 0.1) >= 0.75
        return all_of(
            under(abs(offset), 0.4 + (1.9 if upright else 1.3) * side_on, 0.3),
            over(forward, 0.2 * side_on - 0.15, 0.3),
            over(offset.imag + 0.7 * forward, 0.2 * side_on - 0.05, 0.3),  # or it props up the chin
            self._open_hand(),
        )

    def at_hair(self) -> float:
        if not self._seen:
            return 0.0
        highest = self._tips if self._fingers_seen else self._hand + 0.4j
        offset = highest - self._mouth
        return all_of(over(offset.imag, 0.75, 0.4), under(abs(offset), 2.0, 0.8))

    def at_face(self) -> float:
        return all_of(self._seen, under(self._from_mouth, 1.0, 0.5), over(self._forearm_rise, 0.6, 0.3))

    def held_up(self) -> float:
        """Drawn in from the wheel, with the forearm raised: how a phone is read."""
        if not (self._seen or self.behind_the_body):
            return 0.0
        if abs(self.ahead) > SIDE_ON:
            share = abs(self._reach) / (abs(self._usual_reach) + 1e-6)
            in_front = self.behind_the_body or over(self._reach.real * self.ahead, 0.8, 0.6)
            drawn_in = all_of(in_front, under(share, 0.81 if self.behind_the_body else 0.86, 0.25))
        else:
            drawn_in = 1.0  # it moves towards the camera, which only the elbow shows
        return all_of(
            drawn_in,
            over(self._bend_deg, 8 if self.behind_the_body else 22, 20),
            over(self._from_mouth, 1.2, 0.5),
            over(self._forearm_rise, 0.05 if self.behind_the_body else 0.2, 0.3),
            self.behind_the_body or under(self._forearm_rise, 0.95, 0.1),
        )

    def reaching_back(self) -> float:
        if abs(self.ahead) <= SIDE_ON or self.behind_the_body:
            return 0.0
        return all_of(
            under(self._reach.real * self.ahead, 1.3, 0.8),
            under(self._reach.imag, 0.6, 0.5),
            over(self._from_mouth, 1.0, 0.5),
            over(abs(self._reach - self._usual_reach), 2.0, 1.0),
        )

    def stretched_out(self) -> float:
        moved = abs(self._reach - self._usual_reach)
        return all_of(self._arm_seen, over(self._elbow_deg, 145, 25), over(moved, 0.9, 0.6))

    def _open_hand(self) -> float:
        """A fist holds nothing."""
        return over(abs(self._tips - self._own("palm")), 0.57, 0.3)

    def _below_brow(self) -> float:
        return under((self._hand - self._mouth).imag, 0.8, 0.4)


def read_posture(now: Values, normal: Values, gaze_deg: tuple[float, float], wheel_side: str) -> dict[str, float]:
    """All NaN when no body is tracked."""
    if math.isnan(now["head_size"]):
        return dict.fromkeys(POSTURES, math.nan)
    arms = {side: Arm(side, now, normal) for side in SIDES}
    gaze_yaw_deg, gaze_pitch_deg = gaze_deg
    side_on = float(abs(arms["left"].ahead) > SIDE_ON)

    # From the front, a hand that holds a phone looks like one on the wheel, so the eyes must be on it as well.
    reading = max(side_on, all_of(over(-gaze_pitch_deg, 12, 8)))
    inner_side, inwards = ("right", -1) if wheel_side == "left" else ("left", 1)
    twisted = all_of(
        all(arm.chest_in_view for arm in arms.values()),
        over(inwards * (now["shoulder_yaw_deg"] - normal["shoulder_yaw_deg"]), 50, 20),
        max(side_on, all_of(over(inwards * gaze_yaw_deg, 35, 20))),
    )

    # One hand stays on the wheel and the other does one thing, so the first of these to be met is the reading.
    # The arm that the camera sees better is believed first.
    readings = []
    for side, arm in sorted(arms.items(), key=lambda each: each[1].behind_the_body):
        readings += [
            ("grooming", arm.at_hair()),
            (f"phone_talk_{side}", arm.at_ear()),
            ("drinking", arm.at_mouth()),
            ("reaching_behind", max(twisted, arm.reaching_back())),
            (f"phone_text_{side}", min(reading, arm.held_up())),
            ("grooming", arm.at_face()),
        ]
    readings.append(("control_panel", arms[inner_side].stretched_out()))
    name, score = next((each for each in readings if each[1] >= 0.75), max(readings, key=lambda each: each[1]))
    return dict.fromkeys(POSTURES, 0.0) | {name: score}
