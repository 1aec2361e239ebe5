import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlbook.supervised.histograms import bin_feature, compute_histogram_gains


@given(st.integers(0, 10_000), st.integers(1, 40), st.integers(1, 60))
def test_gains_match_splitting_the_samples_at_each_edge(seed, max_bins, n):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=n).round(1), rng.normal(size=n)
    bins, edges = bin_feature(x, max_bins)
    assert len(edges) < max_bins
    assert np.bincount(bins).min() > 0
    expected = [y.var() - sum(s.mean() * y[s].var() for s in (x <= t, x > t)) for t in edges]
    assert compute_histogram_gains(bins, y) == pytest.approx(expected)


def test_bins_hold_equal_proportions_of_a_skewed_feature():
    bins, _ = bin_feature(2.0 ** np.arange(40), 4)
    assert np.bincount(bins).tolist() == [10, 10, 10, 10]


def test_a_node_may_lack_the_lowest_bins():
    assert compute_histogram_gains(np.array([1, 2]), [0, 2]).tolist() == [0, 1]


def test_invalid_input_is_refused():
    with pytest.raises(ValueError, match="max_bins"):
        bin_feature([1, 2], 0)
    with pytest.raises(ValueError, match="x"):
        bin_feature([1, np.nan], 2)
    with pytest.raises(ValueError, match="y"):
        compute_histogram_gains(np.array([0, 1]), [1])
