"""Frames at 10 fps, from a camera whose clock may not be ours."""

import pytest

from obr_ros.nodes.lateness import Lateness

OTHER_CLOCKS_S = [3600, 2, -3600]


def late_s(delays_s, clock_s=lambda _: 0.0):
    lateness = Lateness()
    for number, delay_s in enumerate(delays_s):
        taken_s = number / 10
        lateness.add(1e9 + taken_s + clock_s(taken_s), 1e9 + taken_s + delay_s, taken_s + delay_s)
    return lateness.late_s


def test_on_our_clock_it_is_the_stamps_age():
    assert late_s([0.7] * 3) == pytest.approx(0.7)


@pytest.mark.parametrize("offset_s", OTHER_CLOCKS_S)
def test_on_another_clock_a_queue_shows_until_it_drains(offset_s):
    queue = [0.02 + step / 10 for step in range(11)]
    assert late_s(queue + [1.02] * 100, lambda _: offset_s) == pytest.approx(1, abs=0.02)
    assert late_s(queue + queue[::-1], lambda _: offset_s) < 0.01


@pytest.mark.parametrize(
    "clock_s", [lambda s: 3600 - 2e-4 * s, lambda s: 3600 - 5 * (s > 9), lambda s: 3600 + 5 * (s > 9)]
)
def test_an_hours_drift_or_a_step_is_no_lateness(clock_s):
    assert late_s([0.02, 0.05] * 18_000, clock_s) < 0.05
