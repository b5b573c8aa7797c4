"""Properties that hold for every drive."""

from collections import defaultdict

import pytest
from helpers.stories import ASLEEP, COVERED, DOWN, HIDDEN, LEFT, RIGHT, ROAD, SUNGLASSES, YAWN, Drive, doing
from hypothesis import given
from hypothesis import strategies as st

from obr_ros.core.types import Phase

SCENES = [ROAD, ASLEEP, YAWN, LEFT, RIGHT, DOWN, SUNGLASSES, HIDDEN, COVERED, None, doing(eyes_closed=0.7)]
any_story = st.lists(st.tuples(st.floats(0.02, 8), st.sampled_from(SCENES)), max_size=14)
# Lengths that stay clear of the rules' limits, where a frame more or less would decide.
clear_event = st.tuples(st.sampled_from([0.5, 2.0, 4.0, 7.0]), st.sampled_from([ASLEEP, YAWN, LEFT, DOWN, COVERED]))


@given(any_story, st.sampled_from([10, 16, 30]))
def test_every_raised_alert_ends_exactly_once(story, fps):
    drive = Drive(*story, fps=fps)
    by_id = defaultdict(list)
    for message in drive.messages + drive.stage.finish("shutdown"):
        by_id[message.id].append(message)
    for messages in by_id.values():
        phases = [message.phase for message in messages]
        assert phases in ([Phase.RAISED, Phase.ENDED], [Phase.RAISED, Phase.ESCALATED, Phase.ENDED])
        assert messages[-1].onset_s <= messages[-1].raised_s <= messages[-1].ended_s
    assert drive.active == set()


@given(st.lists(clear_event, max_size=4))
def test_the_frame_rate_does_not_change_the_alerts(events):
    story = [scene for event in events for scene in ((3, ROAD), event)]
    slow, *others = (Drive(*story, fps=fps, changes={"eyes_off_road.total_s": 0}).raised() for fps in (10, 16, 30))
    for other in others:
        assert [alert.kind for alert in other] == [alert.kind for alert in slow]
        assert [alert.raised_s for alert in other] == pytest.approx([alert.raised_s for alert in slow], abs=0.11)


@given(any_story)
def test_the_clocks_origin_does_not_change_the_alerts(story):
    zero, epoch = Drive(*story).messages, Drive(*story, start_s=1.8e9).messages
    assert [(each.kind, each.phase) for each in epoch] == [(each.kind, each.phase) for each in zero]
    assert [each.time_s - 1.8e9 for each in epoch] == pytest.approx([each.time_s for each in zero], abs=1e-5)


def equation_4(p, rival, tau=0.75, tau_off=0.6, k=25, m=3):
    """Whether the alert is active at each frame."""
    active, states = False, []
    for t in range(len(p)):
        if active:
            active = not all(p[t - i] < tau_off for i in range(m))
        else:
            active = t >= k - 1 and all(p[t - i] >= max(tau, rival[t - i]) for i in range(k))
        states.append(active)
    return states


runs = st.tuples(
    st.sampled_from([1, 2, 3, 4, 24, 25, 26, 40]),
    st.sampled_from([0.0, 0.59, 0.6, 0.74, 0.75, 0.8, 1.0]),
    st.sampled_from([0.0, 0.0, 0.0, 0.9]),
)


@pytest.mark.parametrize(
    ("behavior", "kind"),
    [
        ("eyes_closed", "eyes_closed"),
        ("yawning", "yawning"),
        ("look_left", "eyes_off_road"),
        ("phone_text_left", "phone"),
    ],
)
@given(st.lists(runs, max_size=20))
def test_the_paper_profile_equals_equation_4(behavior, kind, story):
    frames = [(score, rival) for count, score, rival in story for _ in range(count)]
    drive = Drive(profiles=["paper"])
    states = [kind in drive.then((0.04, doing(**{behavior: p, "grooming": rival}))).active for p, rival in frames]
    assert states == equation_4([p for p, _ in frames], [rival for _, rival in frames])
