import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import cluster
from sklearn.datasets import make_blobs

from mlbook.first_learners import nearest_center
from mlbook.unsupervised.kmeans import (
    compute_inertia,
    fit_kmeans,
    init_kmeans_plusplus,
    iterate_lloyd,
    run_hamerly,
)


@given(st.integers(0, 999), st.integers(20, 80), st.integers(1, 5), st.integers(1, 5))
def test_from_the_same_start_it_ends_where_scikit_learn_does(seed, n, d, k):
    X = np.random.default_rng(seed).normal(size=(n, d))
    start = init_kmeans_plusplus(X, k, seed)
    *_, (labels, centers) = iterate_lloyd(X, start, 300)
    sklearn_model = cluster.KMeans(k, init=start, n_init=1, tol=0).fit(X)
    assert np.array_equal(labels, sklearn_model.labels_)
    # The same means, summed in another order.
    assert centers == pytest.approx(sklearn_model.cluster_centers_, abs=1e-10)
    assert compute_inertia(X, centers) == pytest.approx(sklearn_model.inertia_, rel=1e-10)


@pytest.mark.parametrize("seed", range(5))
def test_restarts_find_scikit_learns_best(seed):
    X, _ = make_blobs(150, n_features=2 + seed, centers=6, cluster_std=0.3, random_state=seed)
    model = fit_kmeans(X, 6, random_state=seed)
    sklearn_model = cluster.KMeans(6, n_init=10, random_state=0).fit(X)
    assert model.inertia_ == pytest.approx(sklearn_model.inertia_, rel=1e-9)  # one best clustering
    assert np.array_equal(model.predict(X.tolist()), model.labels_)


@given(st.integers(0, 999), st.integers(1, 12), st.sampled_from([0, 10**9]))
def test_the_nearest_center_is_exact_and_a_tie_goes_to_the_first(seed, d, offset):
    rows = offset + np.random.default_rng(seed).integers(3, size=(26, d))
    points, centers = rows[:20], rows[20:]
    exact = [min(range(6), key=lambda j: sum((p - centers[j]) ** 2)) for p in points]
    assert nearest_center(points, centers).tolist() == exact


def test_starts_are_drawn_by_squared_distance():
    starts = np.array([init_kmeans_plusplus([[0], [1], [3]], 2, s)[:, 0] for s in range(1500)])
    after_zero = starts[starts[:, 0] == 0, 1]
    # 9 against 1, with a standard error of 0.013; plain distance would give 0.75.
    assert np.mean(after_zero == 3) == pytest.approx(0.9, abs=0.05)


def test_more_centers_than_distinct_rows():
    model = fit_kmeans([[0, 5], [0, 5], [1, 5], [1, 5]], 4)
    assert model.inertia_ == 0
    assert model.labels_[0] == model.labels_[1] != model.labels_[2]


@pytest.mark.parametrize(
    "arguments", [{"n_clusters": 0}, {"n_clusters": 3}, {"n_clusters": 1, "n_init": 0}]
)
def test_invalid_parameters_raise(arguments):
    with pytest.raises(ValueError, match="must be"):
        fit_kmeans([[0], [1]], **arguments)


@given(st.integers(0, 999), st.integers(1, 4), st.integers(1, 9), st.integers(0, 30), st.booleans())
def test_hamerly_equals_lloyd(seed, d, k, max_iter, has_ties):
    rng = np.random.default_rng(seed)
    X = rng.integers(6, size=(150, d)) if has_ties else rng.normal(size=(150, d))
    *earlier_steps, (expected_labels, expected_centers) = iterate_lloyd(X, X[:k], max_iter)
    labels, centers, n_iter = run_hamerly(X, X[:k], max_iter)
    assert n_iter == len(earlier_steps)
    assert np.array_equal(labels, expected_labels)
    assert centers == pytest.approx(expected_centers, abs=1e-12)
