import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import DBSCAN

from mlbook.supervised.distances import squared_distances
from mlbook.unsupervised.dbscan import find_neighborhoods, fit_dbscan


@given(
    st.integers(0, 999),
    st.integers(1, 250),
    st.integers(1, 3),
    st.floats(0.05, 1),
    st.integers(1, 8),
)
def test_labels_match_scikit_learn(seed, n, d, eps, min_samples):
    X = np.random.default_rng(seed).normal(size=(n, d))
    sklearn_model = DBSCAN(eps, min_samples=min_samples).fit(X)
    model = fit_dbscan(X, eps, min_samples)
    assert np.array_equal(model.labels_, sklearn_model.labels_)
    assert np.array_equal(model.core_sample_indices_, sklearn_model.core_sample_indices_)


@given(st.integers(0, 999), st.integers(1, 3), st.sampled_from([0, 1e9]))
def test_neighborhoods_match_brute_force_at_distance_eps(seed, d, offset):
    X = offset + np.random.default_rng(seed).integers(20, size=(200, d)) / 10
    expected = [np.flatnonzero(row).tolist() for row in np.sqrt(squared_distances(X, X)) <= 0.3]
    assert [sorted(indices) for indices in find_neighborhoods(X, 0.3)] == expected


def test_a_border_sample_does_not_extend_the_cluster():
    model = fit_dbscan([[0], [0], [0], [1], [2], [3]], 1, 4)
    assert model.labels_.tolist() == [0, 0, 0, 0, 0, -1]


def test_repeated_rows_form_a_cluster():
    assert fit_dbscan([[1e12]] * 5 + [[1e12 + 1]], 0.5).labels_.tolist() == [0] * 5 + [-1]


@pytest.mark.parametrize(("eps", "min_samples"), [(0, 5), (np.nan, 5), (1, 0)])
def test_invalid_parameters_raise(eps, min_samples):
    with pytest.raises(ValueError, match="must be"):
        fit_dbscan([[0]], eps, min_samples)
