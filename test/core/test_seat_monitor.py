"""Rules by seat, and the vehicle's speed."""

import math

import pytest
from helpers.stories import ASLEEP, CALL, DOWN, HIDDEN, LEFT, ROAD, Drive, at, beside, doing

from obr_ros import ObrError, load_settings
from obr_ros.core.speed import Speedometer
from obr_ros.core.types import Status


def test_half_a_call_in_each_hand_is_a_phone():
    assert Drive((3, doing(phone_talk_left=0.5, phone_talk_right=0.45))).kinds == ["phone"]


def test_the_confounders_raise_nothing():
    assert Drive((9, doing(grooming=1.0)), (9, doing(control_panel=1.0))).kinds == []


def test_a_passenger_has_a_state_but_raises_no_driver_alert():
    drive = Drive((9, beside(ROAD, eyes_closed=1.0, phone_talk_left=0.9)))
    assert drive.kinds == []
    assert [(seat.seat, seat.behavior) for seat in drive.stage.state().seats] == [
        ("driver", "normal"),
        ("passenger", "eyes_closed"),
    ]


def test_a_rule_can_watch_the_passenger_until_they_get_out():
    changes = {"eyes_closed.seats": "driver, passenger"}
    raised, ended = Drive((2, beside(ROAD, eyes_closed=1.0)), (11, ROAD), changes=changes).messages
    assert (raised.seat, ended.end_reason) == ("passenger", "seat_empty")


def test_a_passenger_in_view_does_not_stand_for_the_driver():
    drive = Drive((6, beside(HIDDEN, normal=1.0)))
    assert (drive.kinds, drive.stage.state().status) == (["not_monitored"], Status.DEGRADED)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"phone.seats": "pasenger"}, "Did you mean 'passenger'"),
        ({"seats.regions": "driver 0 0 640 480"}, "must be like"),
        ({"seats.regions": "rear 0 0 1 1"}, "must name a driver"),
        ({"picture.rotation_deg": 45}, "0, 90, 180, 270"),
    ],
)
def test_wrong_seat_settings(changes, message):
    with pytest.raises(ObrError, match=message):
        load_settings(changes=changes)


def test_a_standstill_mutes_distraction_but_not_sleep():
    assert Drive((9, at(0, LEFT)), (9, at(0, CALL)), (2, at(0, ASLEEP))).kinds == ["eyes_closed"]


def test_stopping_ends_a_distraction_alert_and_driving_off_times_it_afresh():
    drive = Drive((3, at(50, CALL)), (5, at(0, CALL)), (3, at(50, CALL)))
    assert [message.end_reason for message in drive.messages] == ["", "muted", ""]
    assert drive.raised()[1].onset_s == 8


def test_a_missing_or_stale_speed_mutes_nothing():
    speedometer = Speedometer(timeout_s=1.0)
    assert math.isnan(speedometer.speed_mps(0.0))
    speedometer.set(-2.0, 10.0)
    assert speedometer.speed_mps(10.9) == 2.0
    assert math.isnan(speedometer.speed_mps(11.1))
    assert Drive((3, at(math.nan, CALL))).kinds == ["phone"]


@pytest.mark.parametrize(
    ("profile", "speed_kmh", "after_s"),
    [
        *(("euro_ncap", 15, None), ("euro_ncap", 25, 3)),
        *(("addw", 15, None), ("addw", 30, 6), ("addw", 50, 3.5), ("addw", math.nan, 3.5)),
    ],
)
def test_the_profiles_timings(profile, speed_kmh, after_s):
    raised = Drive((8, at(speed_kmh, DOWN)), profiles=[profile]).raised("eyes_off_road")
    assert [alert.raised_s for alert in raised] == ([pytest.approx(after_s, abs=0.05)] if after_s else [])


def test_a_dropped_head_is_unresponsive_even_where_distraction_is_muted():
    assert Drive((7, at(15, DOWN)), profiles=["euro_ncap"]).kinds == ["unresponsive"]


def test_a_parked_driver_who_ducks_out_of_view_is_no_slump_but_one_who_fell_asleep_is():
    assert Drive((2, at(0, DOWN)), (9, at(0, HIDDEN))).kinds == ["not_monitored"]
    assert "unresponsive" in Drive((2, at(0, ASLEEP)), (9, at(0, HIDDEN))).kinds
