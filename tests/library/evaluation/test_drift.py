from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ks_2samp

from mlbook.evaluation.drift import compute_ks_statistic, run_ks_test


@given(st.integers(0, 999), st.integers(1, 60), st.integers(1, 60), st.floats(0, 1))
def test_agrees_with_scipys_exact_test(seed, n, m, shift):
    rng = np.random.default_rng(seed)
    reference, current = rng.normal(size=n), rng.normal(shift, size=m)
    statistic, p_value = run_ks_test(reference, current, random_state=seed)
    expected = ks_2samp(reference, current, method="exact")
    assert (
        statistic == compute_ks_statistic(reference, current) == pytest.approx(expected.statistic)
    )
    # 999 permutations leave a standard error of at most 0.016.
    assert p_value == pytest.approx(expected.pvalue, abs=0.06)


def test_repeated_values_match_every_possible_permutation():
    pooled = np.array([0, 0, 0, 1, 1, 0, 1, 2, 2, 2])
    statistics = [
        max(
            abs(np.mean(pooled[[*indices]] <= v) - np.mean(np.delete(pooled, indices) <= v))
            for v in (0, 1)
        )
        for indices in combinations(range(10), 5)
    ]
    statistic, p_value = run_ks_test(pooled[:5], pooled[5:], n_permutations=4999)
    assert statistic == pytest.approx(0.6)
    assert p_value == pytest.approx(
        np.mean(np.array(statistics) > 0.59), abs=0.025
    )  # four standard errors


def test_false_positives_occur_at_the_stated_rate():
    samples = np.random.default_rng(0).normal(size=(400, 2, 200))
    p_value = np.array(
        [run_ks_test(a, b[:151], 19, seed)[1] for seed, (a, b) in enumerate(samples)]
    )
    assert np.mean(p_value <= 0.1) == pytest.approx(0.1, abs=0.045)  # three standard errors


def test_identical_and_disjoint_samples():
    assert run_ks_test([3] * 5, [3] * 9) == (0, 1)
    assert run_ks_test(np.arange(50), np.full(50, 1e300)) == (1, 0.001)


@pytest.mark.parametrize(
    ("current", "n_permutations", "message"),
    [([], 9, "current"), ([np.nan], 9, "NaN"), ([1], 0, "n_permutations")],
)
def test_bad_input(current, n_permutations, message):
    with pytest.raises(ValueError, match=message):
        run_ks_test([1], current, n_permutations)
