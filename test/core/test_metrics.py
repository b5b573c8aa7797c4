import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from obr_ros.core.metrics.events import Matching, Reference
from obr_ros.core.metrics.frames import UNKNOWN, Confusion, predict
from obr_ros.core.metrics.intervals import poisson_interval, share_interval
from obr_ros.core.metrics.spans import covered, inside, merged, without
from obr_ros.core.settings import GlanceRule, Rule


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


@pytest.mark.parametrize("count", [0, 1, 7, 5000])
def test_intervals_equal_scipys(count):
    low = stats.chi2.ppf(0.025, 2 * count) / 2 if count else 0
    assert poisson_interval(count) == pytest.approx((low, stats.chi2.ppf(0.975, 2 * count + 2) / 2))
    wilson = stats.binomtest(count, count + 3).proportion_ci(method="wilson")
    assert share_interval(count, count + 3) == pytest.approx(wilson, abs=1e-6)


SPANS = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)).map(sorted), max_size=6)


@given(SPANS, SPANS)
def test_spans_behave_as_sets_of_seconds(some, holes):
    seconds, gone = ({at for start, end in each for at in range(start, end)} for each in (some, holes))
    left = without(merged(some), merged(holes))
    assert set(np.flatnonzero(inside(left, np.arange(31.0)))) == seconds - gone
    assert covered(merged(some), np.array([[5.0, 20.0]])) == [len(seconds & set(range(5, 20)))]


def scored(events, alerts, unsure=(), rule=None, watched_s=120.0):
    """Alerts are (onset, raised, ended)."""
    reference = Reference.of(merged(events), merged(unsure), rule or Rule(hold_s=1.0))
    return Matching(reference, np.array(alerts, float).reshape(-1, 3)).tally(watched_s).summary()


def picked(summary, *names):
    return tuple(summary[name] for name in names)


def test_a_case_worked_on_paper():
    summary = scored(
        events=[(10, 20), (30, 40), (50, 60), (70, 75), (80, 80.5)],
        alerts=[
            (10, 11, 20),  # tIoU 1, after 1 s
            (30, 31, 33.5),  # 0.35, but the next is better
            (34, 35, 40),  # 0.6, after 5 s
            (50, 51, 52),  # 0.2: false, and its event is missed
            (100, 101, 103),  # no event at all
        ],
    )
    assert picked(summary, "events", "detected", "missed", "short_events") == (4, 2, 2, 1)
    assert picked(summary, "recall", "precision", "false_alerts", "stray_alerts") == (0.5, 0.4, 3, 1)
    assert picked(summary, "false_per_minute", "false_per_hour", "time_to_detect_s") == pytest.approx((1.5, 90, 3))
    assert summary["false_per_hour_interval"] == pytest.approx([0.6187 * 30, 8.7673 * 30], rel=1e-4)
    assert summary["fragmentation"] == (1 + 2 + 1) / 3


def test_overlap_is_measured_from_the_onset_and_three_tenths_is_enough():
    assert scored([(0, 10)], [(0, 2.9, 3)])["detected"] == 1
    assert scored([(0, 10)], [(0, 2.8, 2.9)])["detected"] == 0


def test_one_alert_finds_only_one_event():
    assert picked(scored([(0, 4), (5, 10)], [(0, 1, 10)]), "detected", "missed", "time_to_detect_s") == (1, 1, -4)


def test_silence_has_no_recall_and_proves_little():
    summary = scored([(0, 5)], [], watched_s=60)
    assert picked(summary, "recall", "precision", "time_to_detect_s", "fragmentation") == (0, None, None, None)
    assert summary["false_per_hour_interval"] == pytest.approx([0, 221.3], abs=0.1)


def test_a_glance_is_no_miss_and_an_alert_on_it_is_false_unless_it_is_borderline():
    summary = scored([(0, 1), (10, 12.8)], [(0, 0.5, 1), (10, 13, 13)], rule=Rule(hold_s=3))
    assert picked(summary, "events", "short_events", "false_alerts", "unscored_alerts") == (0, 2, 1, 1)


def test_an_alert_on_glances_that_add_up_is_not_false():
    glances = [(at, at + 1.5) for at in range(0, 21, 3)]
    assert scored(glances, [(18, 19, 19.7)], rule=GlanceRule(hold_s=3))["false_alerts"] == 0
    assert scored(glances, [(3, 4, 4.7)], rule=GlanceRule(hold_s=3))["false_alerts"] == 1


def test_unsure_time_counts_neither_way_but_an_event_in_it_does():
    summary = scored([(20, 22), (25, 27)], [(0, 1, 5), (20, 21, 24.9)], unsure=[(0, 4), (15, 30)])
    assert picked(summary, "detected", "missed", "false_alerts", "unscored_alerts") == (1, 1, 0, 1)
    assert scored([(20, 22)], [(10, 11, 22)], unsure=[(10, 20)])["detected"] == 1
