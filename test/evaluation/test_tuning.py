from obr_ros.core.metrics.events import Tally
from obr_ros.evaluation.tuning import choose, held_out, split_by_person


def tally(missed, false):
    return Tally(events=5, delays_s=(1.0,) * (5 - missed), false_alerts=false, watched_s=3600)


def test_the_choice_has_the_fewest_errors_or_keeps_to_a_budget():
    trial = {"now": tally(2, 2), "eager": tally(0, 3), "shy": tally(3, 1), "deaf": tally(5, 0)}
    assert [choose(trial, budget) for budget in (None, 2, 1, 0)] == ["eager", "now", "shy", "deaf"]
    assert choose({"now": Tally(false_alerts=3), "deaf": Tally()}) == "now"


def test_nobody_is_scored_with_the_setting_tuned_on_them():
    ann, bo = {"a": tally(0, 0), "b": tally(0, 9)}, {"a": tally(4, 0), "b": tally(0, 0)}
    assert held_out([ann, bo]) == [("b", ann["b"]), ("a", bo["a"])]
    assert held_out([bo]) == [("a", bo["a"])]


def test_people_who_share_a_clip_share_a_fold():
    assert split_by_person([{"a"}, {"b"}, {"c"}, {"a", "c"}, {"b"}]) == [[0, 2, 3], [1, 4]]
    assert split_by_person([{"a"}, {"b"}, set()]) == [[0, 1, 2]]
