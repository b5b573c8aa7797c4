"""Properties of the two kinds of window."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from obr_ros.core.sampling import History, Sampling
from obr_ros.core.window import Window

STEP_S = 1 / 64  # exact in binary


@given(st.lists(st.tuples(st.integers(1, 200), st.integers(0, 5)), max_size=60), st.integers(1, 10))
def test_a_running_total_is_the_sum_of_its_span(steps, span_s):
    window, time_s, entries = Window(span_s), 0.0, []
    for ticks, amount in steps:
        window.add(time_s := time_s + ticks * STEP_S, amount)
        entries.append((time_s, amount))
        assert window.total == sum(each for at_s, each in entries if time_s - at_s < span_s)


@given(
    st.lists(st.tuples(st.sampled_from([1, 2, 7, 30, 40, -500]), st.sampled_from([0] * 9 + [1])), max_size=60),
    st.sampled_from([Sampling(0, 1), Sampling(1, 8), Sampling(4, 32)]),
)
def test_a_models_window_ends_now_and_crosses_no_gap_loop_or_change_of_occupant(steps, sampling):
    history, time_s, occupant, run_s = History(sampling), 0.0, 0, []
    for ticks, newcomer in steps:
        time_s, occupant = time_s + ticks * STEP_S, occupant + newcomer
        run_s = [time_s] if newcomer or not 0 < ticks * STEP_S <= 0.5 else [*run_s, time_s]
        history.add(time_s, occupant, np.float32([time_s]))
        wanted_s = time_s - np.arange(sampling.samples)[::-1] * sampling.span_s / sampling.samples
        newest_s = [max((at_s for at_s in run_s if at_s <= each), default=run_s[0]) for each in wanted_s]
        assert history.window()[:, 0].tolist() == newest_s
