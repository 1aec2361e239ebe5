import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KernelDensity

from mlbook.unsupervised.density import compute_scott_bandwidth, fit_kernel_density


@given(st.integers(0, 999), st.integers(1, 60), st.integers(1, 4), st.floats(0.2, 3))
def test_agrees_with_scikit_learn(seed, n, d, bandwidth):
    rng = np.random.default_rng(seed)
    X, queries = rng.normal(size=(n, d)), rng.normal(size=(130, d))
    sklearn_model = KernelDensity(bandwidth=bandwidth, leaf_size=100, breadth_first=False).fit(X)
    # With one leaf, scikit-learn also sums every kernel, and only rounding differs.
    expected = sklearn_model.score_samples(queries)
    assert fit_kernel_density(X, bandwidth).score_samples(queries) == pytest.approx(
        expected, abs=1e-8
    )


def test_the_area_is_one():
    grid = np.linspace(-20, 20, 2001)
    density = np.exp(fit_kernel_density([[0], [1], [4]]).score_samples(grid[:, None]))
    assert np.trapezoid(density, grid) == pytest.approx(1)


def test_scotts_rule_follows_the_units():
    assert compute_scott_bandwidth([[-1000], [1000]] * 16) == pytest.approx(500)


def test_a_far_anomaly_has_a_finite_score():
    assert fit_kernel_density([[0]], 1).score_samples([[1e6]]) == pytest.approx(-5e11)


@pytest.mark.parametrize("bandwidth", [None, 0, np.nan])
def test_no_usable_bandwidth(bandwidth):
    with pytest.raises(ValueError, match="bandwidth"):
        fit_kernel_density([[0.1]] * 3, bandwidth)
