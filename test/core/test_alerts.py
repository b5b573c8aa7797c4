import pytest
from helpers.stories import ASLEEP, COVERED, DOWN, HIDDEN, LEFT, RIGHT, ROAD, SUNGLASSES, YAWN, Drive, doing, faceless

from obr_ros.core.types import Phase, Scores, Severity, Status


def test_falls_asleep_is_warned_and_wakes():
    drive = Drive((2, ROAD), (4, ASLEEP), (1, ROAD))
    raised, escalated, ended = drive.messages
    assert [(each.phase, each.severity) for each in drive.messages] == [
        (Phase.RAISED, Severity.WARNING),
        (Phase.ESCALATED, Severity.CRITICAL),
        (Phase.ENDED, Severity.CRITICAL),
    ]
    assert raised.id == escalated.id == ended.id
    assert (ended.onset_s, ended.raised_s, escalated.time_s, ended.ended_s) == pytest.approx((2, 2.96, 4.96, 6.16))


def test_blinks_and_mirror_checks_raise_nothing():
    assert Drive(*[(0.3, ASLEEP), (2, ROAD), (1, LEFT), (3, ROAD)] * 8).kinds == []


def test_checking_both_sides_at_a_junction_is_not_one_long_look():
    assert Drive((2, LEFT), (0.1, ROAD), (2, RIGHT), (0.1, ROAD), (2, LEFT)).kinds == []


def test_many_short_glances_add_up():
    (alert,) = Drive(*[(2, DOWN), (2, ROAD)] * 6).raised()
    assert (alert.kind, alert.behavior, alert.raised_s) == ("eyes_off_road", "look_down", pytest.approx(17.96))


def test_time_on_the_road_can_forget_glances():
    assert Drive(*[(2, DOWN), (2.1, ROAD)] * 6, changes={"eyes_off_road.reset_s": 2}).kinds == []


def test_a_group_is_summed_before_it_is_gated():
    assert Drive((3.1, doing(look_left=0.45, look_down=0.5))).kinds == ["eyes_off_road"]


def test_one_bad_frame_does_not_reset_the_timer():
    assert Drive((0.6, ASLEEP), (0.04, ROAD), (0.6, ASLEEP)).kinds == ["eyes_closed"]


def test_weaker_evidence_keeps_an_alert_but_does_not_start_one():
    drowsy = doing(eyes_closed=0.65)
    assert Drive((5, drowsy)).kinds == []
    assert Drive((1.2, ASLEEP), (1, drowsy)).active == {"eyes_closed"}


def test_a_cooldown_delays_a_second_yawn_but_never_sleep():
    cooldown = {"yawning.cooldown_s": 5}
    first, second = Drive((2, YAWN), (0.5, ROAD), (9, YAWN), changes=cooldown).raised()
    assert second.raised_s - first.raised_s == pytest.approx(0.8 + 5, abs=0.05)
    assert Drive((1.1, ASLEEP), (0.3, ROAD), (1.1, ASLEEP)).kinds == ["eyes_closed"] * 2


def test_hiding_the_face_does_not_clear_a_warning():
    assert Drive((4, LEFT), (20, HIDDEN)).active == {"eyes_off_road", "not_monitored"}


def test_unknown_holds_a_timer():
    (alert,) = Drive((0.6, ASLEEP), (2, SUNGLASSES), (0.6, ASLEEP)).raised()
    assert alert.raised_s == pytest.approx(2.96)


@pytest.mark.parametrize("first", [ASLEEP, DOWN])
def test_slumping_out_of_view_runs_on_to_unresponsive(first):
    (alert,) = Drive((2, ROAD), (0.8, first), (6, HIDDEN)).raised("unresponsive")
    assert (alert.raised_s, alert.severity) == (pytest.approx(7.96), Severity.CRITICAL)


def test_a_body_that_is_made_up_in_the_empty_seat_does_not_clear_a_fast_fall():
    fall = (0.8, faceless(look_down=1.0)), (0.8, faceless(normal=1.0)), (5, HIDDEN)
    assert "unresponsive" in Drive((2, ROAD), *fall).kinds
    assert "unresponsive" not in Drive((2, faceless(normal=1.0)), *fall).kinds  # a camera that never sees the face


@pytest.mark.parametrize("before", [[(0.2, ASLEEP)], [(1, LEFT)], [(0.8, ASLEEP), (0.7, ROAD)]])
def test_leaving_the_view_awake_is_no_slump(before):
    assert Drive((2, ROAD), *before, (9, HIDDEN)).kinds == ["not_monitored"]


def test_a_covered_lens_is_a_fault_and_never_sleep():
    drive = Drive((1, ROAD), (0.8, ASLEEP), (0.4, COVERED))
    assert (drive.stage.state().status, drive.stage.state().reason) == (Status.FAULT, "the picture is blank")
    (alert,) = drive.then((9, COVERED)).raised()
    assert (alert.kind, alert.raised_s) == ("not_monitored", pytest.approx(2.76))
    assert drive.then((1, ROAD)).active == set()
    assert drive.stage.state().status == Status.OK


def test_sunglasses_degrade_the_state_and_leave_the_head_watched():
    drive = Drive((1, SUNGLASSES))
    state = drive.stage.state()
    assert state.status == Status.DEGRADED
    assert {"eyes_closed", "eyes_off_road"} & set(state.seats[0].monitored_kinds) == {"eyes_off_road"}


def test_silence_is_a_fault_and_replays_as_it_was_live():
    live = Drive((1, ROAD))
    assert live.stage.state(silent_s=0.6).status == Status.FAULT
    assert not live.stage.state(silent_s=0.6).seats[0].monitored_kinds
    assert live.stage.silence(0.9, now_s=99) == []
    (watchdog,) = live.stage.silence(1.07, now_s=99)
    (replayed,) = Drive((1, ROAD), (3, None), (1, ROAD)).raised()
    assert (watchdog.onset_s, watchdog.raised_s) == (replayed.onset_s, replayed.raised_s) == (0.96, 1.96)


def test_a_camera_that_never_starts_is_reported():
    stage = Drive().stage
    assert (stage.state().status, stage.state(0.6).status) == (Status.UNKNOWN, Status.FAULT)
    assert [alert.kind for alert in stage.silence(3.0, now_s=100)] == ["not_monitored"]


def test_a_clock_step_is_not_time_with_closed_eyes():
    drive = Drive((0.4, ASLEEP))
    drive.start_s += 7200
    assert "eyes_closed" not in drive.then((0.4, ASLEEP), (1, ROAD)).kinds


def test_a_late_frame_is_dropped_and_a_loop_starts_afresh():
    drive = Drive((3, ROAD), (2, ASLEEP))
    assert drive.stage.process(Scores(4.5, **ROAD)) is None
    (ended,) = drive.stage.process(Scores(0.0, **ASLEEP))
    assert (ended.end_reason, ended.ended_s) == ("time_jumped_back", 4.96)
    assert drive.active == set()


@pytest.mark.parametrize(
    ("story", "behavior"),
    [
        ([(0.7, ASLEEP), (2.5, ROAD)] * 22, "eyes_closed"),
        ([(20, ROAD), (3, YAWN)] * 3, "yawning"),
        ([(25, ROAD), (1.2, ASLEEP)] * 3, "eyes_closed"),
    ],
    ids=["perclos", "yawns", "microsleeps"],
)
def test_drowsiness_builds_over_a_minute_and_passes(story, behavior):
    drive = Drive(*story)
    (alert,) = drive.raised("drowsiness")
    assert alert.behavior == behavior
    assert alert.raised_s >= 59.9
    assert drive.then((320, ROAD)).active == set()


def test_ordinary_blinking_is_not_drowsiness():
    drive = Drive(*[(0.2, ASLEEP), (3.8, ROAD)] * 30)
    assert drive.kinds == []
    assert drive.stage.state().seats[0].perclos == pytest.approx(0.05, abs=0.005)


def test_a_frame_rate_too_low_to_time_anything_is_a_fault():
    drive = Drive((9, ASLEEP), fps=1.5)
    assert (drive.kinds, drive.stage.state().status) == (["not_monitored"], Status.FAULT)


def test_bad_frames_between_good_ones_do_not_slow_the_timers():
    (alert,) = Drive((1, ROAD), *[(0.04, ASLEEP), (0.08, COVERED)] * 12).raised()
    assert (alert.kind, alert.raised_s) == ("eyes_closed", pytest.approx(1.96))


def test_drowsiness_from_yawns_passes_behind_sunglasses():
    drive = Drive(*[(20, SUNGLASSES), (3, doing(yawning=1.0, eyes_closed=float("nan")))] * 3)
    assert "drowsiness" in drive.active
    assert drive.then((320, SUNGLASSES)).active == set()


def test_a_new_driver_does_not_inherit_drowsiness():
    drive = Drive(*[(20, ROAD), (3, YAWN)] * 3, (1, ROAD), (30, HIDDEN))
    assert "drowsiness" in drive.active
    assert drive.then((1, ROAD)).active == set()


def test_an_alert_that_sunglasses_hide_ends_as_unmeasurable_and_never_as_cleared():
    drive = Drive((7, ASLEEP), (9, SUNGLASSES))
    assert drive.active == {"eyes_closed", "unresponsive"}
    assert drive.then((1.1, SUNGLASSES)).active == set()
    assert {each.end_reason for each in drive.messages if each.phase == Phase.ENDED} == {"unmeasurable"}
    assert drive.stage.state().status == Status.DEGRADED


def test_a_dropped_head_behind_sunglasses_stays_unresponsive():
    assert "unresponsive" in Drive((7, ASLEEP), (30, doing(look_down=1.0, eyes_closed=float("nan")))).active


def test_drowsiness_from_shut_eyes_ends_as_unmeasurable_behind_sunglasses():
    drive = Drive(*[(0.7, ASLEEP), (2.5, ROAD)] * 22, fps=10)
    assert "drowsiness" in drive.active
    assert drive.then((60, SUNGLASSES)).active == set()
    assert (drive.messages[-1].kind, drive.messages[-1].end_reason) == ("drowsiness", "unmeasurable")


def test_frames_in_bursts_are_never_ok_and_raise_not_monitored():
    drive = Drive((1, ROAD))
    for _ in range(5):
        assert drive.then((0.64, None), (0.16, ASLEEP)).stage.state().status == Status.FAULT
    assert drive.kinds == ["not_monitored"]
    assert (drive.then((1, ROAD)).active, drive.stage.state().status) == (set(), Status.OK)
