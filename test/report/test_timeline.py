import numpy as np

from obr_ros.report.timeline import ScoreBins, draw_timeline


def test_ten_hours_draw_as_little_as_a_minute_and_keep_a_single_frames_peak():
    scores = np.zeros((360_000, 1))
    scores[180_000] = 1
    bins = ScoreBins(36_000, ["yawning"])
    bins.add(np.arange(len(scores)) / 10, scores)
    (lane,) = draw_timeline("", bins, []).score_lanes
    assert lane.paths == {"unknown": "", "peak": "M0 24H450V0H451V24H900V24z", "mean": "M0 24H900V24z"}


def test_a_class_that_stays_at_zero_has_no_lane_unless_it_alone_was_unknown():
    bins = ScoreBins(4, ["normal", "eating", "eyes_closed", "smoking_left"])
    scores = np.tile([1.0, 0.0, 0.0, np.nan], (40, 1))
    scores[:10], scores[30:, 2] = np.nan, np.nan  # a covered lens, and later sunglasses
    bins.add(np.arange(40) / 10, scores)
    timeline = draw_timeline("", bins, [])
    assert [lane.name for lane in timeline.score_lanes] == ["normal", "eyes_closed"]
    assert timeline.flat_classes == ["eating"]
