import numpy as np

from obr_ros.io.labels import UNLABELLED, Span, frame_classes


def test_overlapping_spans_give_one_class_a_frame():
    rows = [("unsure", 1, 4), ("normal", 0, 7), ("eating", 2, 6), ("yawning", 3, 5)]
    given = [Span("driver", *row) for row in rows], np.arange(7.0), ["normal", "eating", "yawning"]
    assert frame_classes(*given).tolist() == [0, UNLABELLED, 1, 2, 2, 1, 0]
    assert frame_classes(*given, prefer=np.array([1, 1, 2, 1, 0, 0, 0])).tolist() == [0, UNLABELLED, 1, 1, 2, 1, 0]
