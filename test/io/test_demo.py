"""The drawn driver does what its story says."""

from itertools import pairwise

import numpy as np
import pytest
from numpy.typing import NDArray

from obr_ros.io.demo import DEMO, DEMO_PASSENGER, Act, Look, Pose, Story, demo_frames, draw, frames
from obr_ros.io.demo.canvas import Image


def pose_during(*behaviors: str, time_s: float = 2.0) -> Pose:
    return Story(5.0, [Act(behavior, 1.0, 4.0) for behavior in behaviors]).pose_at(time_s)


def test_a_story_films_the_same_every_time() -> None:
    first, second = (list(frames(Story(0.3), fps=10.0)) for _ in range(2))
    assert [time_s for time_s, _ in first] == [0.0, 0.1, 0.2]
    assert all(np.array_equal(a, b) for (_, a), (_, b) in zip(first, second, strict=True))
    assert first[0][1].shape == (480, 640, 3) and first[0][1].dtype == np.uint8


@pytest.mark.parametrize("acts", [[], [Act("absent", 0.0, 1.0)]])
def test_the_camera_never_looks_frozen(acts: list[Act]) -> None:
    assert not any(np.array_equal(a, b) for (_, a), (_, b) in pairwise(frames(Story(0.5, acts))))


def test_painting_on_a_picture_leaves_the_next_alone() -> None:
    draw(Pose(present=False))[:] = 0
    assert draw(Pose(present=False)).any()


def test_acts_give_their_poses() -> None:
    assert pose_during() == Pose()
    assert pose_during("look_right").yaw_deg < -40 and pose_during("look_left").yaw_deg > 40
    assert pose_during("look_down").pitch_deg < -25 and pose_during("look_down").eyes_open > 0.5
    assert pose_during("glance_down").pitch_deg == 0 and pose_during("glance_down").gaze_pitch_deg < 0
    assert pose_during("yawning").mouth_open == 1 and 0 < pose_during("talking").mouth_open < 0.3
    assert not pose_during("absent").present


def test_an_act_is_half_done_at_its_start_and_end() -> None:
    eyes_open = [pose_during("eyes_closed", time_s=time_s).eyes_open for time_s in (0.8, 1.0, 1.2, 3.8, 4.0, 4.2)]
    assert eyes_open == [1.0, 0.5, 0.0, 0.0, 0.5, 1.0]


def test_shut_eyes_stay_shut_whatever_else_happens() -> None:
    pose = pose_during("eyes_closed", "look_down", "yawning")
    assert (pose.eyes_open, pose.mouth_open) == (0.0, 1.0)


@pytest.mark.parametrize("look", [Look(), Look(scale=0.7, position=(0.2, -0.15), camera_pitch_deg=15.0)])
def test_a_slumped_driver_leaves_the_picture(look: Look) -> None:
    empty_seat = draw(Pose(present=False), look)
    assert not np.array_equal(draw(pose_during("slump", time_s=1.5), look), empty_seat)
    assert np.array_equal(draw(pose_during("slump", time_s=2.6), look), empty_seat)


def test_the_demo_ends_asleep_and_upright() -> None:
    assert DEMO.pose_at(DEMO.duration_s) == Pose(eyes_open=0.0)


def test_a_bad_act_is_refused() -> None:
    with pytest.raises(ValueError, match="yawning"):
        Act("yawn", 0.0, 1.0)
    with pytest.raises(ValueError, match="after it starts"):
        Act("blink", 1.0, 1.0)


@pytest.mark.parametrize(
    "behavior", ["phone_talk_left", "phone_talk_right", "drinking", "chin_rest", "hand_on_hair", "lean_in"]
)
def test_a_move_shows_and_then_ends(behavior: str) -> None:
    assert not np.array_equal(draw(pose_during(behavior)), draw(Pose()))
    assert pose_during(behavior, time_s=4.5) == Pose()


@pytest.mark.parametrize("look", [Look(), Look(camera_yaw_deg=28.0)])
def test_the_picture_does_not_jump_as_a_move_starts(look: Look) -> None:
    resting, moving = (draw(pose, look, Pose()).astype(int) for pose in (Pose(), Pose(phone_left=1e-9)))
    assert (abs(resting - moving) > 30).mean() < 1e-4


def changed_columns(image: Image, other: Image) -> NDArray[np.intp]:
    return np.flatnonzero((image != other).any(axis=(0, 2)))


def test_the_passenger_sits_to_the_pictures_left() -> None:
    both, gone = draw(Pose(), passenger=Pose()), Pose(present=False)
    assert changed_columns(both, draw(Pose(), passenger=gone)).mean() < 220
    assert changed_columns(both, draw(gone, passenger=Pose())).mean() > 420


def test_the_passenger_has_a_look_of_their_own() -> None:
    def width_px(look: Look) -> int:
        return len(changed_columns(*(draw(Pose(), Look(), Pose(present=here), look) for here in (True, False))))

    assert width_px(Look(scale=0.7)) == pytest.approx(0.7 * width_px(Look()), rel=0.05)


def test_a_slumped_passenger_leaves_the_picture() -> None:
    slumped, gone = pose_during("slump", time_s=2.6), pose_during("absent")
    assert np.array_equal(draw(Pose(), passenger=slumped), draw(Pose(), passenger=gone))


def test_the_demo_films_both_people() -> None:
    filmed = list(demo_frames(fps=0.5))
    assert len(filmed) == DEMO.duration_s / 2
    assert np.array_equal(filmed[7][1], list(frames(DEMO, fps=0.5, passenger=DEMO_PASSENGER))[7][1])
    assert DEMO_PASSENGER.pose_at(filmed[7][0]).eyes_open == 0
