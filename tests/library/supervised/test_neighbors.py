import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

from mlbook.supervised import neighbors
from mlbook.supervised.distances import manhattan_distances
from support.random_problems import classification, regression, seeds


@given(seeds, st.integers(1, 20))
def test_matches_scikit_learn(seed, n_neighbors):
    # With no tied distances, both average the same neighbors: rounding alone.
    X, y, X_new = classification(seed)
    model, sklearn_model = (
        neighbors.fit_neighbor_classifier(X, y, n_neighbors),
        KNeighborsClassifier(n_neighbors).fit(X, y),
    )
    assert_allclose(model.predict_proba(X_new), sklearn_model.predict_proba(X_new))
    assert_array_equal(model.predict(X_new), sklearn_model.predict(X_new))
    X, y, X_new = regression(seed)
    model = neighbors.fit_neighbor_regressor(X, y, n_neighbors, manhattan_distances)
    assert_allclose(
        model.predict(X_new), KNeighborsRegressor(n_neighbors, p=1).fit(X, y).predict(X_new)
    )


@given(seeds, st.integers(1, 40), st.sampled_from([0, 1e9]), st.sampled_from([1.0, 0.1, 1e-160]))
def test_fast_search_equals_the_plain_one_with_ties_and_offsets(seed, n_neighbors, offset, scale):
    rng = np.random.default_rng(seed)
    X = rng.integers(4, size=(rng.integers(40, 700), 3)) * scale
    X[::2] += offset
    expected = neighbors.find_neighbors(X, X[:30], n_neighbors)
    assert_array_equal(neighbors.kneighbors(X, X[:30], n_neighbors), expected)


@given(seeds, st.integers(1, 12))
def test_ties_go_to_the_lower_index_for_any_metric(seed, n_neighbors):
    X = np.random.default_rng(seed).integers(3, size=(600, 2))
    expected = np.argsort(manhattan_distances(X[:5], X), kind="stable")[:, :n_neighbors]
    assert_array_equal(neighbors.kneighbors(X, X[:5], n_neighbors, manhattan_distances), expected)


def test_many_rows_are_searched_in_batches():
    X = np.random.default_rng(0).normal(size=(1100, 2))
    assert_array_equal(neighbors.kneighbors(X, X, 3), NearestNeighbors().fit(X).kneighbors(X, 3)[1])


def test_the_model_keeps_its_own_copy():
    X, y = np.array([[0.0], [1.0]]), np.array([5.0, 7.0])
    model = neighbors.fit_neighbor_regressor(X, y, 1)
    X[0] = y[0] = 99
    assert model.predict([[0]]) == 5


@pytest.mark.parametrize("n_neighbors", [0, 3, 1.5])
def test_an_invalid_n_neighbors_is_named(n_neighbors):
    with pytest.raises(ValueError, match="from 1 to 2"):
        neighbors.fit_neighbor_classifier([[0], [1]], [0, 1], n_neighbors)


@pytest.mark.parametrize("metric", ["manhattan", lambda A, B: np.nan * (A @ B.T), lambda A, B: 0])
def test_an_invalid_metric_is_named(metric):
    with pytest.raises(ValueError, match="metric"):
        neighbors.kneighbors([[0], [1]], [[0]], 1, metric)


@pytest.mark.parametrize(
    "fit", [neighbors.fit_neighbor_classifier, neighbors.fit_neighbor_regressor]
)
def test_data_frames_are_checked(fit):
    X = pd.DataFrame({"a": [0, 1, 9], "b": [5, 3, 1]}, index=[7, 3, 5])
    model = fit(X, pd.Series([1, 2, 2], index=X.index), 1)
    assert model.predict(X).tolist() == [1, 2, 2]
    with pytest.raises(ValueError, match="order"):
        model.predict(X[["b", "a"]])
    with pytest.raises(ValueError, match="NaN"):
        model.predict([[0, np.nan]])


def test_a_continuous_target_is_refused():
    with pytest.raises(ValueError, match="continuous"):
        neighbors.fit_neighbor_classifier([[0], [1]], [0.5, 1.5], 1)
