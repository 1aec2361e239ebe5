import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import inspection
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeRegressor

from mlbook.evaluation.explanation import (
    compute_ice_curves,
    partial_dependence,
    permutation_importance,
)
from mlbook.evaluation.metrics import mean_squared_error, r2_score
from mlbook.supervised.linear_regression import fit_least_squares


def compute_negative_mse(y, y_pred):
    return -np.mean((y - y_pred) ** 2)


@pytest.mark.parametrize("seed", range(3))
def test_importance_agrees_with_scikit_learn_and_with_theory(seed):
    rng = np.random.default_rng(seed)
    X, w = rng.normal(size=(300 + 100 * seed, 2 + seed)), rng.normal(size=2 + seed)
    model, X_original = LinearRegression().fit(X, X @ w), X.copy()
    actual = permutation_importance(model, X, X @ w, compute_negative_mse, n_repeats=30).mean(
        axis=1
    )
    expected = inspection.permutation_importance(
        model, X, X @ w, scoring="neg_mean_squared_error", n_repeats=30, random_state=0
    )
    # Different permutations: each mean has a relative error of 1 / sqrt(rows * repeats), about 1%.
    assert actual == pytest.approx(expected.importances_mean, rel=0.05)
    assert actual == pytest.approx(2 * w**2 * X.var(axis=0), rel=0.04)
    assert np.array_equal(X, X_original)


@given(st.integers(0, 999), st.integers(10, 50), st.integers(1, 4))
def test_dependence_agrees_with_scikit_learn(seed, n, d):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    model = DecisionTreeRegressor(random_state=0).fit(X, rng.normal(size=n))
    expected = inspection.partial_dependence(model, X, [seed % d], grid_resolution=5, kind="both")
    arguments = model.predict, X, seed % d, expected["grid_values"][0]
    # The very same predictions; only the mean is rounded.
    assert np.array_equal(compute_ice_curves(*arguments), expected["individual"][0])
    assert partial_dependence(*arguments) == pytest.approx(expected["average"][0], abs=1e-12)


def test_string_labels_integer_features_and_a_constant_feature():
    X, y = [[0, 7], [1, 7], [2, 7], [3, 7]], ["no", "no", "yes", "yes"]
    model = LogisticRegression().fit(X, y)
    importances = permutation_importance(model, X, y, lambda a, b: np.mean(a == b), n_repeats=20)
    assert importances[0].mean() > 0.2
    assert not importances[1].any()
    midpoint = partial_dependence(model.predict_proba, X, 0, [1.5])
    assert midpoint == pytest.approx(np.array([[0.5, 0.5]]), abs=0.01)


def test_bad_input():
    model = LinearRegression().fit([[0], [1]], [0, 1])
    with pytest.raises(ValueError, match="feature"):
        partial_dependence(model.predict, [[0]], "age", [0])
    with pytest.raises(ValueError, match="X has 1, y has 2"):
        permutation_importance(model, [[0]], [0, 1], compute_negative_mse)
    with pytest.raises(ValueError, match="metric contains NaN"):
        permutation_importance(model, [[0]], [0], lambda a, b: np.nan)


def test_a_loss_and_a_score_give_the_same_importances():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 3))
    y = X @ [0.5, 3, 0] + rng.normal(size=200)
    model = fit_least_squares(X, y)
    importances = permutation_importance(model, X, y, mean_squared_error)
    assert importances.mean(axis=1).argsort().tolist() == [2, 0, 1]
    assert importances == pytest.approx(permutation_importance(model, X, y, compute_negative_mse))
    assert importances / y.var() == pytest.approx(permutation_importance(model, X, y, r2_score))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("dtype", ["str", "category"])
def test_a_pipeline_receives_data_frames(dtype):
    X = pd.DataFrame({"town": list("ab") * 10, "rooms": np.arange(20) // 5}, index=range(20, 0, -1))
    X = X.astype({"town": dtype})
    X_original, y = X.copy(), 10.0 * (X["town"] == "b") + X["rooms"]
    encoder = make_column_transformer((OneHotEncoder(), ["town"]), remainder="passthrough")
    model = make_pipeline(encoder, LinearRegression()).fit(X, y)
    town, rooms = permutation_importance(model, X, y, mean_squared_error).mean(axis=1)
    assert town > rooms > 0
    assert partial_dependence(model.predict, X, "town", ["a", "b"]) == pytest.approx([1.5, 11.5])
    assert partial_dependence(model.predict, X, 1, [0.5]) == pytest.approx([5.5])
    pd.testing.assert_frame_equal(X, X_original)


def test_an_integer_column_label_is_not_an_index():
    X = pd.DataFrame({1: [0.0, 1, 0], 0: [0.0, 0, 1]})
    model = fit_least_squares(X, 3 * X[1])
    assert partial_dependence(model.predict, X, 1, [0, 1]) == pytest.approx([0, 3])


def test_reordered_columns_and_an_unsuitable_grid_are_refused():
    X = pd.DataFrame({"a": [0.0, 1, 0], "b": [0.0, 0, 1]})
    model = fit_least_squares(X, X["a"])
    with pytest.raises(ValueError, match="expected the order"):
        permutation_importance(model, X[["b", "a"]], X["a"], mean_squared_error)
    with pytest.raises(ValueError, match="expected the order"):
        partial_dependence(model.predict, X[["b", "a"]], "a", [0])
    with pytest.raises(ValueError, match="grid must hold numbers"):
        partial_dependence(model.predict, X, "a", ["low"])
    with pytest.raises(ValueError, match="not categories"):
        partial_dependence(model.predict, X.astype("category"), "a", [7])
