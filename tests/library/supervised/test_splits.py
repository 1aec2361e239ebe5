import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeRegressor

from mlbook.supervised.splits import (
    compute_gain,
    compute_impurity,
    compute_split_gains,
    find_best_split,
    find_random_split,
)
from mlbook.supervised.trees import fit_classification_tree, fit_regression_tree

SEEDS = st.integers(0, 10_000)


def test_impurity_of_one_hot_labels_is_gini():
    assert compute_impurity(np.eye(3)[[0, 0, 1, 2]]) == pytest.approx(1 - 1 / 4 - 1 / 16 - 1 / 16)


@given(SEEDS)
def test_best_split_matches_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X, Y = (3 * rng.normal(size=(30, 3))).round(), rng.normal(size=(30, 2))
    feature, threshold = find_best_split(X, Y)
    reference_model = DecisionTreeRegressor(max_depth=1).fit(X, Y)
    _, groups = np.unique(reference_model.apply(X), return_inverse=True)
    expected = compute_gain(Y, groups == 0)
    assert compute_gain(Y, X[:, feature] <= threshold) == pytest.approx(expected)


@given(SEEDS, st.integers(2, 4))
def test_vectorized_search_finds_the_gain_of_the_plain_search(seed, n_classes):
    rng = np.random.default_rng(seed)
    X, y = (2 * rng.normal(size=(30, 3))).round(), rng.permutation(30) % n_classes
    Y = np.eye(n_classes)[y]
    feature, threshold = find_best_split(X, Y)
    expected = compute_gain(Y, X[:, feature] <= threshold)
    assert fit_classification_tree(X, y, max_depth=1).gain[0] == pytest.approx(expected)


@given(SEEDS)
def test_cumulative_gains_match_the_definition(seed):
    rng = np.random.default_rng(seed)
    x, Y = rng.normal(size=15), rng.normal(size=(15, 2))
    expected = [compute_gain(Y, x <= threshold) for threshold in np.sort(x)[:-1]]
    assert compute_split_gains(x, Y) == pytest.approx(expected)


def test_random_splits_match_the_vectorized_trees_and_skip_constant_features():
    rng = np.random.default_rng(0)
    X, y = np.column_stack([np.ones(12), rng.integers(5, size=(12, 3))]), rng.normal(size=12)
    actual = {find_random_split(X, y[:, None], 2, rng) for _ in range(40)}
    stumps = [fit_regression_tree(X, y, 1, max_features=2, random_state=rng) for _ in range(40)]
    assert actual == {(stump.feature[0], stump.threshold[0]) for stump in stumps}
    assert len(actual) == 2  # the worst of three varying features never wins a pair
    assert find_random_split(X[:, :1], y[:, None], 2, rng) is None


def test_adjacent_floats_are_separated():
    assert find_best_split([[1 + 2**-52], [1 + 2**-51]], [[0], [1]]) == (0, 1 + 2**-52)


def test_invalid_input_is_refused():
    with pytest.raises(ValueError, match="X has 2, Y has 1"):
        find_best_split([[0], [1]], [[0]])
    with pytest.raises(ValueError, match="Y must be a non-empty 2-D"):
        compute_impurity([0, 1])
