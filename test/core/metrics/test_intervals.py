import pytest
from scipy import stats

from obr_ros.core.metrics.intervals import poisson_interval, share_interval


@pytest.mark.parametrize("count", [0, 1, 7, 5000])
def test_intervals_equal_scipys(count):
    low = stats.chi2.ppf(0.025, 2 * count) / 2 if count else 0
    assert poisson_interval(count) == pytest.approx((low, stats.chi2.ppf(0.975, 2 * count + 2) / 2))
    wilson = stats.binomtest(count, count + 3).proportion_ci(method="wilson")
    assert share_interval(count, count + 3) == pytest.approx(wilson, abs=1e-6)
