import numpy as np
import pytest

from obr_ros.core.metrics.events import Matching, Reference
from obr_ros.core.metrics.spans import merged
from obr_ros.core.settings import GlanceRule, Rule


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
