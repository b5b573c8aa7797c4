"""What is learned as normal, and what is scored against it."""

import itertools
import math

import pytest

from obr_ros.core import layout
from obr_ros.core.classifier import ClassifierStage
from obr_ros.core.direction import relative_deg
from obr_ros.core.settings import Settings
from obr_ros.core.types import Features, SeatFeatures


class Person:
    def __init__(self):
        self.stage, self.frames, self.occupant = ClassifierStage(Settings()), itertools.count(), 0
        self.speed_mps = math.nan

    def leaves(self, seconds):
        self.frames, self.occupant = itertools.count(next(self.frames) + 10 * seconds), self.occupant + 1

    def shows(self, seconds, yaw=0.0, pitch=0.0, eye=0.28, mouth=0.02, mouth_width=0.5, **others):
        values = {"head_yaw_deg": yaw, "gaze_yaw_deg": yaw, "head_pitch_deg": pitch, "gaze_pitch_deg": pitch}
        values |= {"head_roll_deg": 0, "eye_open_left": eye, "eye_open_right": eye, **others}
        seat = SeatFeatures(
            "driver", self.occupant, layout.pack(values | {"mouth_open": mouth, "mouth_width": mouth_width})
        )
        for _ in range(round(seconds * 10)):
            scores = self.stage.process(Features(next(self.frames) / 10, (seat,), speed_mps=self.speed_mps))
        return scores.seats[0].scores


def test_narrow_open_eyes_are_not_closed():
    person = Person()
    assert person.shows(0.1, eye=0.13)["eyes_closed"] < 0.6
    assert person.shows(10, eye=0.13)["eyes_closed"] < 0.05
    assert person.shows(1, eye=0.04)["eyes_closed"] > 0.75


def test_a_driver_asleep_at_start_up_does_not_become_the_baseline():
    person = Person()
    assert person.shows(120, eye=0.05, pitch=-25)["eyes_closed"] > 0.75
    assert person.shows(1)["normal"] > 0.9


def test_lids_lowered_by_looking_down_are_not_closed():
    person = Person()
    person.shows(10)
    scores = person.shows(2, pitch=-25, eye=0.08)
    assert scores["eyes_closed"] < 0.6 < 0.75 < scores["look_down"]
    assert person.shows(2, pitch=-25, eye=0.03)["eyes_closed"] > 0.75


def test_a_laugh_is_not_a_yawn():
    person = Person()
    person.shows(10)
    assert person.shows(2, mouth=0.45, mouth_width=0.68)["yawning"] < 0.6
    assert person.shows(2, mouth=0.45)["yawning"] > 0.75


def test_straight_ahead_is_learned_at_an_angle():
    person = Person()
    assert person.shows(10, yaw=32, pitch=12)["normal"] > 0.9
    assert person.shows(2, yaw=0, pitch=12)["look_right"] > 0.75


@pytest.mark.parametrize(
    ("stare", "behavior"), [({"pitch": -30, "eye": 0.18}, "look_down"), ({"yaw": 40}, "look_left")]
)
def test_a_minute_of_staring_teaches_nothing(stare, behavior):
    person = Person()
    person.shows(12)
    assert person.shows(60, **stare)[behavior] > 0.75
    assert person.shows(0.1)["normal"] > 0.9


def test_a_start_spent_looking_down_is_unlearned():
    person = Person()
    person.shows(20, pitch=-30)
    assert person.shows(140)["normal"] > 0.9
    assert person.shows(1, pitch=-30, eye=0.18)["look_down"] > 0.75


def test_a_camera_that_was_knocked_aside_is_learned_in_the_end():
    person = Person()
    person.shows(200)
    assert person.shows(150, yaw=35)["normal"] > 0.9


def test_a_new_occupant_is_learned_afresh():
    person = Person()
    person.shows(30)
    person.occupant += 1
    assert person.shows(1, yaw=35)["normal"] > 0.9


def test_eyes_in_profile_are_unknown():
    assert math.isnan(Person().shows(1, yaw=60, eye=0.05)["eyes_closed"])


def test_a_turn_stays_a_turn_for_a_camera_on_its_side():
    assert relative_deg(0, 30, 0, 0, 90) == pytest.approx((30, 0), abs=1e-6)
    assert relative_deg(40, -5, 40, 15, 0) == pytest.approx((0, -20), abs=1e-6)


def test_watching_a_traffic_light_does_not_move_the_road():
    person = Person()
    person.shows(12)
    person.shows(40, pitch=28)
    assert person.shows(0.1)["normal"] > 0.9


def test_where_a_parked_driver_faced_gives_way_to_the_road():
    person = Person()
    person.speed_mps = 0.0
    person.shows(90, yaw=-40)
    person.speed_mps = 10.0
    assert person.shows(5)["normal"] > 0.9


def test_coming_back_into_view_with_a_dropped_head():
    person = Person()
    person.shows(12)
    person.leaves(6)
    assert person.shows(10, pitch=-30, eye=0.18)["look_down"] > 0.75


@pytest.mark.parametrize(("speed_mps", "relearned"), [(math.nan, True), (0.0, True), (20.0, False)])
def test_drivers_change_only_while_the_vehicle_may_be_parked(speed_mps, relearned):
    person = Person()
    person.shows(30, eye=0.34)
    person.speed_mps = speed_mps
    person.leaves(6)
    assert (person.shows(2, eye=0.17)["eyes_closed"] < 0.1) == relearned


def test_glare_on_glasses_makes_the_eyes_unknown_and_the_head_still_counts():
    person = Person()
    person.shows(10)
    scores = person.shows(1, yaw=40, eye=0.04, iris_light_left=2.0, iris_light_right=2.0)
    assert math.isnan(scores["eyes_closed"])
    assert scores["look_left"] > 0.75
