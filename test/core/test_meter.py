import pytest

from obr_ros.core.meter import Meter


def test_counts_lost_and_unusable_frames():
    meter = Meter()
    for frame in sorted(set(range(100)) - {40, 41, 70}):
        meter.add(frame / 20, (1, 2, 3, 4, 5), usable=frame != 10)
    assert (meter.frames, meter.dropped, meter.unusable) == (97, 3, 1)
    assert meter.fps == pytest.approx(96 / 4.95)
    assert meter.stage_ms()["inference"] == (3, 3)
