import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from obr_ros.core.metrics.frames import UNKNOWN, Confusion, predict


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(UNKNOWN, 5)), min_size=1, max_size=60))
def test_frame_metrics_equal_scikit_learns(frames):
    truth, guess = np.array(frames).T
    used = sorted({*truth, *guess} - {UNKNOWN})
    ours = Confusion.of("abcdefg", truth, guess).summary()
    assert ours["accuracy"] == pytest.approx(metrics.accuracy_score(truth, guess))
    assert ours["balanced_accuracy"] == pytest.approx(metrics.balanced_accuracy_score(truth, guess))
    for mean in ("macro", "weighted"):
        assert ours[f"{mean}_f1"] == pytest.approx(metrics.f1_score(truth, guess, labels=used, average=mean))
    theirs = np.transpose(metrics.precision_recall_fscore_support(truth, guess, labels=used, zero_division=0))
    assert np.array([list(each.values()) for each in ours["per_class"].values()]) == pytest.approx(theirs)
    assert ours["confusion"]["counts"] == metrics.confusion_matrix(truth, guess, labels=[*used, UNKNOWN])[:-1].tolist()


def test_a_frame_with_no_score_is_wrong_even_when_labelled_normal():
    guess = predict(np.array([[0.9, 0.1], [math.nan, math.nan], [math.nan, 0.0]]))
    summary = Confusion.of(["normal", "yawning"], [0, 0, 1], guess).summary()
    assert summary["confusion"]["counts"] == [[1, 0, 1], [0, 1, 0]]
    assert (summary["accuracy"], summary["unknown_frames"]) == (2 / 3, 1)


def test_no_frames_give_no_scores():
    assert json.loads(json.dumps(Confusion.of(["normal"]).summary(), allow_nan=False))["macro_f1"] is None
