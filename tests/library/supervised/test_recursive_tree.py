import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris

from mlbook.supervised.recursive_tree import grow_tree, predict_sample
from mlbook.supervised.trees import fit_classification_tree, fit_regression_tree


@given(st.integers(0, 10_000), st.sampled_from([1, 2, 4, None]))
def test_regression_matches_the_vectorized_tree(seed, max_depth):
    rng = np.random.default_rng(seed)
    X, y = (2 * rng.normal(size=(25, 2))).round(), rng.normal(size=25)
    root = grow_tree(X, y[:, None], max_depth or np.inf)
    expected = fit_regression_tree(X, y, max_depth).predict(X)
    assert [predict_sample(root, x)[0] for x in X] == pytest.approx(expected)


@pytest.mark.parametrize("max_depth", [1, 2, 3, None])
def test_classification_matches_the_vectorized_tree(max_depth):
    X, y = load_iris(return_X_y=True)
    root = grow_tree(X, np.eye(3)[y], max_depth or np.inf)
    expected = fit_classification_tree(X, y, max_depth).predict_proba(X)
    assert np.array([predict_sample(root, x) for x in X]) == pytest.approx(expected)


def test_identical_samples_make_a_leaf():
    root = grow_tree([[1], [1]], [[2], [3]])
    assert root.left is None and predict_sample(root, [7]).tolist() == [2.5]


def test_invalid_input_is_refused():
    with pytest.raises(ValueError, match="X contains NaN"):
        grow_tree([[np.nan], [1]], [[0], [1]])
    with pytest.raises(ValueError, match="x has 2 features"):
        predict_sample(grow_tree([[0], [1]], [[0], [1]]), [0, 1])


def test_a_row_with_reordered_names_is_refused():
    frame = pd.DataFrame({"a": [0, 1], "b": [0, 0]})
    root = grow_tree(frame, np.eye(2))
    assert predict_sample(root, frame.iloc[1]).tolist() == [0, 1]
    with pytest.raises(ValueError, match="expected the order"):
        predict_sample(root, frame[["b", "a"]].iloc[1])
