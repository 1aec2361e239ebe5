import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

from mlbook.supervised.linear_regression import fit_least_squares
from mlbook.supervised.logistic import fit_logistic
from mlbook.supervised.screening import fit_screened, select_k_best


@settings(max_examples=25)
@given(seed=st.integers(0, 10_000), k=st.integers(1, 8))
def test_screening_matches_scikit_learn_in_any_units(seed, k):
    rng = np.random.default_rng(seed)
    X = rng.normal(3, 1, size=(40, 8)) * 10.0 ** rng.integers(-1, 2, size=8)
    y = rng.normal(size=30)
    model = fit_screened(X[:30], y, k, fit_least_squares)
    reference = make_pipeline(SelectKBest(f_regression, k=k), LinearRegression()).fit(X[:30], y)
    assert sorted(model.feature_indices_) == list(reference[0].get_support(indices=True))
    assert model.predict(X[30:]) == pytest.approx(reference.predict(X[30:]), abs=1e-6)


def test_a_negative_correlation_counts_and_a_constant_column_comes_last():
    X = [[7, 1, 4], [7, 3, 3], [7, 2, 2], [7, 4, 1]]
    assert list(select_k_best(X, [1, 2, 3, 4], 3)) == [2, 1, 0]


@pytest.mark.parametrize("k", [-1, 0, 3])
def test_an_impossible_k_is_refused(k):
    with pytest.raises(ValueError, match=r"k must be an integer|k=3 exceeds the 2 features"):
        select_k_best([[1, 2], [3, 5]], [0, 1], k)


def test_a_classifier_keeps_its_labels_and_refuses_other_columns():
    frame, y = pd.DataFrame({"a": [1, 2, 2, 1], "b": [0, 1, 8, 9]}), [1, 1, 2, 2]
    model = fit_screened(frame, y, 1, fit_logistic)
    assert model.predict(frame).tolist() == y
    assert model.predict_proba(frame).argmax(axis=1).tolist() == [0, 0, 1, 1]
    with pytest.raises(ValueError, match="1 columns, but the training data has 2"):
        model.predict([[1]])
    with pytest.raises(ValueError, match="expected the order"):
        model.predict(frame[["b", "a"]])


def test_two_string_labels_select_the_same_features_as_zero_and_one():
    X = np.random.default_rng(0).normal(size=(60, 8))
    y = (X[:, 3] > X[:, 5]).astype(int)
    labels = np.array(["no", "yes", "maybe"])
    assert select_k_best(X, labels[y], 4).tolist() == select_k_best(X, y, 4).tolist()
    with pytest.raises(ValueError, match="y must have exactly two classes"):
        select_k_best(X, labels[np.arange(60) % 3], 4)
