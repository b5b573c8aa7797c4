"""The drawn driver's pixels through the real models."""

import cv2
import numpy as np
import pytest
from helpers.videos import NAP, raised, watch

from obr_ros import Monitor, ObrError
from obr_ros.core.types import Status
from obr_ros.io.demo import DEMO, Act, Look, Pose, Story, draw, frames
from obr_ros.perception.detector import FaceDetector

LOOKS = {
    "plain": Look(),
    "dark skin": Look(skin_bgr=(45, 62, 92)),
    "pale, large eyes": Look(skin_bgr=(200, 215, 245), eye_size=1.2),
    "narrow eyes": Look(eye_size=0.6),
    "small, off centre": Look(scale=0.7, position=(0.2, 0.1)),
    "from the side": Look(camera_yaw_deg=28),
    "from below": Look(camera_pitch_deg=-15),
    "from above": Look(camera_yaw_deg=10, camera_pitch_deg=12),
}


@pytest.mark.parametrize("look", LOOKS)
def test_the_demo_story_holds_for_any_driver_and_camera(look):
    alerts = raised(watch(frames(DEMO, LOOKS[look], fps=10)))
    assert [alert.behavior for alert in alerts] == ["yawning", "look_left", "phone_talk_left", *["eyes_closed"] * 2]
    assert [alert.kind for alert in alerts] == ["yawning", "eyes_off_road", "phone", "eyes_closed", "unresponsive"]
    assert [alert.raised_s for alert in alerts] == pytest.approx([10, 17.7, 23.2, 27.8, 32.8], abs=0.35)


@pytest.mark.parametrize("behavior", ["look_left", "look_right", "look_down"])
def test_each_look_is_named(behavior):
    (alert,) = raised(watch(frames(Story(8, [Act(behavior, 4, 8)]), fps=10)))
    assert (alert.kind, alert.behavior) == ("eyes_off_road", behavior)


def test_talking_and_reading_the_instruments_raise_nothing():
    assert raised(watch(frames(Story(12, [Act("talking", 2, 8), Act("glance_down", 9, 11)]), fps=15))) == []


@pytest.mark.parametrize("fps", [10, 16, 30])
def test_a_driver_who_slumps_out_of_view_becomes_unresponsive(fps):
    results = watch(frames(Story(11, [Act("slump", 3, 12)]), fps=fps))
    (alert,) = (alert for alert in raised(results) if alert.kind == "unresponsive")
    assert 8.9 < alert.raised_s < 10.2
    assert results[-1].state.status == Status.DEGRADED


def test_an_empty_seat_is_not_monitored():
    results = watch(frames(Story(10, [Act("absent", 1, 8)]), fps=10))
    assert [alert.kind for alert in raised(results)] == ["not_monitored"]
    assert (results[70].state.reason, results[70].scores.seats) == ("no driver in view", ())
    assert results[-1].state.status == Status.OK


@pytest.mark.parametrize("fault", ["frozen", "blank"])
def test_a_broken_camera_is_a_fault_and_never_sleep(fault):
    good = list(frames(Story(2.2, [Act("eyes_closed", 2, 3)]), fps=20))
    noise = np.random.default_rng(0).integers(0, 12, (60, 480, 640, 3), np.uint8)
    bad = [(2.2 + i / 20, good[-1][1] if fault == "frozen" else noise[i]) for i in range(60)]
    results = watch(good + bad)
    assert [alert.kind for alert in raised(results)] == ["not_monitored"]
    assert {(each.state.status, fault in each.state.reason) for each in results[len(good) + 15 :]} == {
        (Status.FAULT, True)
    }


def test_a_doubled_frame_rate_changes_nothing():
    doubled = [(time_s + lag_s, image) for time_s, image in frames(NAP, fps=15) for lag_s in (0, 1 / 30)]
    assert [alert.raised_s for alert in raised(watch(doubled))] == [pytest.approx(3, abs=0.15)]


def test_grey_frames_and_a_change_of_resolution():
    def spoil(time_s, image):
        return cv2.resize(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), (1280, 960) if time_s > 1 else (480, 360))

    alerts = raised(watch((time_s, spoil(time_s, image)) for time_s, image in frames(NAP, fps=15)))
    assert [alert.kind for alert in alerts] == ["eyes_closed"]


def test_the_detector_rests_while_every_seat_is_tracked(monkeypatch):
    calls, detect = [], FaceDetector.__call__
    monkeypatch.setattr(FaceDetector, "__call__", lambda *args: calls.append(1) or detect(*args))
    watch(frames(NAP, fps=10), **{"seats.regions": "driver 0 0 1 1"})
    assert len(calls) == 1


@pytest.mark.parametrize("image", [None, np.zeros((4, 4, 3), np.float32), np.zeros((0, 0, 3), np.uint8)])
def test_what_is_not_a_picture_is_refused(image):
    with pytest.raises(ObrError, match="A frame must be"):
        Monitor().process(image, 0.0)


@pytest.mark.parametrize("start_s", [3.0, 3.07, 3.14])
def test_a_slump_between_two_frames_is_seen_by_how_far_the_head_sinks(start_s):
    results = watch(frames(Story(10.6, [Act("slump", start_s, 12)]), fps=5))
    assert "unresponsive" in [alert.kind for alert in raised(results)]


@pytest.mark.parametrize("side", ["look_left", "look_right"])
def test_a_start_spent_facing_sideways_gives_way_to_the_road(side):
    results = watch(frames(Story(31, [Act(side, -1, 12), Act(side, 27, 32)]), fps=5))
    assert [(alert.behavior, round(alert.onset_s)) for alert in raised(results)] == [(side, 27)]


def test_a_driver_who_keeps_quite_still_is_no_frozen_picture():
    image, noise = draw(Pose()), np.random.default_rng(0)
    results = watch((at / 10, image + noise.integers(2, size=image.shape, dtype=np.uint8)) for at in range(15))
    assert {result.state.status for result in results[3:]} == {Status.OK}


@pytest.mark.parametrize("shape", [(2, 2), (2, 3000), (3000, 2), (7, 9)])
def test_a_picture_of_any_shape_is_borne(shape):
    noise = np.random.default_rng(0).integers(2, size=(*shape, 3), dtype=np.uint8) * 255
    assert watch((at / 10, np.roll(noise, at)) for at in range(5))[-1].state.status != Status.OK
