"""Hands, seats and mountings: drawn people through the real models."""

import itertools

import cv2
import numpy as np
import pytest
from helpers.videos import raised, watch

from obr_ros.core.types import Status
from obr_ros.io.demo import Act, Look, Story, frames
from obr_ros.io.video import Video

BOTH = {"eyes_closed.seats": "driver, passenger"}


def told(results):
    return [(alert.seat, alert.behavior) for alert in raised(results)]


def decisions(results):
    return [(alert.seat, alert.kind, alert.behavior, alert.raised_s) for alert in raised(results)]


def mounted(film, rotation_deg, mirrored):
    for time_s, image in film:
        yield time_s, np.rot90(image[:, ::-1] if mirrored else image, rotation_deg // 90)


@pytest.mark.parametrize(
    ("act", "expected"),
    [(name, [("driver", name)]) for name in ("phone_talk_left", "phone_talk_right", "drinking")]
    + [("chin_rest", []), ("hand_on_hair", [])],
)
def test_what_a_hand_does(act, expected):
    assert told(watch(frames(Story(8.5, [Act(act, 3.5, 9)]), fps=10))) == expected


def test_a_call_at_night_in_grey():
    film = frames(Story(7.5, [Act("phone_talk_right", 3.5, 8)]), fps=10)
    dark = ((time_s, cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) // 5) for time_s, image in film)
    assert told(watch(dark)) == [("driver", "phone_talk_right")]


def test_sunglasses_make_the_eyes_unknown_and_the_head_still_counts():
    story = Story(10, [Act("eyes_closed", 3.5, 5.5), Act("look_left", 6, 11)])
    results = watch(frames(story, Look(sunglasses=True), fps=10))
    assert told(results) == [("driver", "look_left")]
    state = results[45].state
    assert (state.status, state.reason) == (Status.DEGRADED, "the driver's eyes are not visible")
    assert "eyes_closed" not in state.seats[0].monitored_kinds


def test_a_larger_passenger_who_leans_in_sleeps_and_phones_raises_no_driver_alert():
    passenger = Story(11, [Act("lean_in", 2, 5), Act("eyes_closed", 3, 6), Act("phone_talk_right", 6.5, 12)])
    results = watch(frames(Story(11), Look(scale=0.85), 10, passenger, Look(scale=1.15)), **BOTH)
    assert told(results) == [("passenger", "eyes_closed")]
    assert [seat.behavior for seat in results[-1].state.seats] == ["normal", "phone_talk_right"]


def test_the_passenger_does_not_become_the_driver_who_slumped():
    passenger = Story(11, [Act("lean_in", 6, 9)])
    results = watch(frames(Story(11, [Act("slump", 3, 12)]), fps=10, passenger=passenger))
    assert {"unresponsive", "not_monitored"} <= {alert.kind for alert in raised(results)}
    assert {tuple(seat.occupied for seat in result.state.seats) for result in results[55:]} == {(False, True)}


def test_a_passenger_who_gets_in_later_takes_the_other_seat():
    passenger = Story(7, [Act("absent", -1, 2), Act("eyes_closed", 5, 8)])
    assert told(watch(frames(Story(7), fps=10, passenger=passenger), **BOTH)) == [("passenger", "eyes_closed")]


def test_seats_by_drawn_regions():
    changes = {"seats.regions": "driver 0 0 0.5 1, trainer 0.5 0 1 1", "eyes_closed.seats": "driver, trainer"}
    film = frames(Story(4, [Act("eyes_closed", 2, 5)]), fps=10, passenger=Story(4))
    assert told(watch(film, **changes)) == [("trainer", "eyes_closed")]


def test_a_new_driver_is_learned_afresh():
    first = frames(Story(17, [Act("absent", 11, 18)]), fps=10)
    second = ((17 + time_s, image) for time_s, image in frames(Story(5), Look(eye_size=0.6, camera_yaw_deg=30), 10))
    results = watch(itertools.chain(first, second))
    assert [alert.kind for alert in raised(results)] == ["not_monitored"]
    assert results[105].state.seats[0].calibration == 1 > results[-1].state.seats[0].calibration
    assert results[-1].state.seats[0].behavior == "normal"


@pytest.mark.parametrize("wheel_side", ["left", "right"])
def test_every_mounting_gives_the_same_alerts(wheel_side):
    driver = Story(4.5, [Act("phone_talk_left", 1.2, 5)])
    film = list(frames(driver, fps=10, passenger=Story(4.5, [Act("eyes_closed", 1, 5)])))
    if wheel_side == "right":  # the same cabin, built the other way round
        film = list(mounted(film, 0, mirrored=True))
    plain = watch(film, **{"seats.wheel_side": wheel_side})
    assert told(plain) == [("driver", f"phone_talk_{wheel_side}")]
    for rotation_deg, mirrored in itertools.product((0, 90, 180, 270), (False, True)):
        changes = {"seats.wheel_side": wheel_side, "picture.rotation_deg": rotation_deg, "picture.mirrored": mirrored}
        assert decisions(watch(mounted(film, rotation_deg, mirrored), **changes)) == decisions(plain)


def test_a_real_clip_turned_and_mirrored(data):
    film = list(Video(data / "clips/incluit_video1.mp4"))
    plain = decisions(watch(film))
    changes = {"picture.rotation_deg": 270, "picture.mirrored": True}
    assert plain
    assert decisions(watch(mounted(film, 270, True), **changes)) == plain


def test_a_clock_step_does_not_give_the_passenger_the_drivers_seat():
    film = frames(Story(7, [Act("absent", 3, 8)]), fps=10, passenger=Story(7))
    results = watch((time_s - 60 * (time_s > 5), image) for time_s, image in film)
    assert [seat.occupied for seat in results[-1].state.seats] == [False, True]


def test_a_lone_driver_stays_the_driver_when_the_camera_is_knocked():
    film = frames(Story(8, [Act("eyes_closed", 6, 9)]), Look(position=(0.25, 0), scale=0.8), fps=10)
    knocked = ((time_s, np.roll(image, -320 * (time_s > 3), axis=1)) for time_s, image in film)
    assert told(watch(knocked)) == [("driver", "eyes_closed")]


@pytest.mark.parametrize("wheel_side", ["left", "right"])
def test_a_passenger_who_is_alone_at_the_start_is_not_taken_for_the_driver(wheel_side):
    driver = Story(7, [Act("absent", -1, 3), Act("eyes_closed", 5, 8)])
    film = frames(driver, fps=10, passenger=Story(7, [Act("eyes_closed", 1, 3)]))
    results = watch(mounted(film, 0, wheel_side == "right"), **BOTH, **{"seats.wheel_side": wheel_side})
    assert told(results) == [("passenger", "eyes_closed"), ("driver", "eyes_closed")]
    assert (results[20].state.status, results[45].state.status) == (Status.DEGRADED, Status.OK)


def test_a_passenger_who_was_taken_for_the_driver_gives_way_to_them():
    driver = Story(7, [Act("absent", -1, 3), Act("eyes_closed", 5.5, 8)])
    results = watch(frames(driver, fps=10, passenger=Story(7, [Act("lean_in", -1, 1.5)])), **BOTH)
    assert results[5].state.seats[0].occupied
    assert told(results) == [("driver", "eyes_closed")]


def test_a_lone_driver_who_starts_at_the_far_side_becomes_the_driver():
    film = frames(Story(7), Look(scale=0.7), fps=10)
    results = watch((time_s, np.roll(image, -round(160 * max(0, 1 - time_s)), axis=1)) for time_s, image in film)
    assert [[seat.occupied for seat in results[at].state.seats] for at in (2, -1)] == [[False, True], [True, False]]
