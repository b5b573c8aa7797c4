import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from obr_ros.core.metrics.spans import covered, inside, merged, without

SPANS = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)).map(sorted), max_size=6)


@given(SPANS, SPANS)
def test_spans_behave_as_sets_of_seconds(some, holes):
    seconds, gone = ({at for start, end in each for at in range(start, end)} for each in (some, holes))
    left = without(merged(some), merged(holes))
    assert set(np.flatnonzero(inside(left, np.arange(31.0)))) == seconds - gone
    assert covered(merged(some), np.array([[5.0, 20.0]])) == [len(seconds & set(range(5, 20)))]
