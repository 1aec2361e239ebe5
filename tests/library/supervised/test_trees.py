import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from mlbook.supervised.tree_inspection import export_rules
from mlbook.supervised.trees import fit_classification_tree, fit_regression_tree

SEEDS = st.integers(0, 10_000)
FITS = [fit_classification_tree, fit_regression_tree]


def make_problem(seed):
    rng = np.random.default_rng(seed)
    n, d = rng.integers(20, 120), rng.integers(1, 6)
    # scikit-learn's trees round X to 32 bits. Uneven weights rule out tied splits.
    X = rng.normal(size=(n, d)).astype(np.float32).astype(float)
    return X, X[:, 0] + rng.normal(size=n), rng.uniform(0.1, 2, n)


@given(SEEDS, st.sampled_from([1, 3, None]), st.integers(1, 6))
def test_regression_matches_scikit_learn(seed, depth, min_samples_leaf):
    X, y, w = make_problem(seed)
    model = fit_regression_tree(X, y, depth, min_samples_leaf, sample_weight=w)
    reference_model = DecisionTreeRegressor(max_depth=depth, min_samples_leaf=min_samples_leaf).fit(
        X, y, w
    )
    assert model.predict(X) == pytest.approx(reference_model.predict(X), abs=1e-10)  # rounding only
    assert model.get_n_leaves() == reference_model.get_n_leaves()


@given(SEEDS, st.integers(1, 3))
def test_classification_matches_scikit_learn(seed, depth):
    X, y, w = make_problem(seed)
    y = np.array(["a", "b", "c"])[np.digitize(y, [-0.5, 0.5])]
    model = fit_classification_tree(X, y, depth, sample_weight=w)
    reference_model = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X, y, w)
    assert model.predict_proba(X) == pytest.approx(
        reference_model.predict_proba(X), abs=1e-10
    )  # rounding
    assert (model.predict(X) == reference_model.predict(X)).all()
    assert model.gain.sum() > 0


def test_a_tree_deeper_than_the_recursion_limit_works():
    X, y = np.arange(1200.0)[:, None], np.arange(1200) % 2
    tree = pickle.loads(pickle.dumps(fit_classification_tree(X, y)))
    assert (tree.predict(X) == y).all()
    assert len(export_rules(tree, ["x"])) == 1200


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize(
    "X, y",
    [
        ([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]),  # no first split gains anything
        ([[1 + 2**-52], [1 + 2**-51]], [0, 1]),
        ([[-1e99], [1e99]], [0, 1]),
        ([[1, 2, 7], [1, 2, 7], [2, 4, 7]], [0, 0, 1]),
        ([[1], [2]], [5, 5]),
        ([[1]], [3]),
    ],
)
def test_degenerate_data_is_fitted_exactly(fit, X, y):
    assert fit(X, y, max_features=1).predict(X).tolist() == y


def test_weights_act_as_repeats_and_zero_drops_a_row():
    X, y, _ = make_problem(2)
    repeats = np.arange(len(y)) % 3
    indices = np.repeat(np.arange(len(y)), repeats)
    weighted = fit_regression_tree(X, y, 3, sample_weight=repeats * 1e99)
    assert weighted.predict(X) == pytest.approx(
        fit_regression_tree(X[indices], y[indices], 3).predict(X)
    )


def test_a_large_offset_or_a_tiny_weight_does_not_move_the_split():
    X, y = np.arange(6.0)[:, None], np.array([0, 0, 0, 0, 1, 1])
    assert fit_regression_tree(X, y + 1e15, 1).threshold[0] == 3.5
    assert fit_regression_tree(X, y, 1, sample_weight=[1, 1, 1, 1, 1, 1e-200]).threshold[0] == 3.5


def test_feature_subsampling_varies_with_the_seed():
    X, y = load_iris(return_X_y=True, as_frame=True)
    roots = {
        fit_classification_tree(X, y, 1, max_features=1, random_state=s).feature[0]
        for s in range(30)
    }
    assert roots == {0, 1, 2, 3}


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize(
    "overrides, message",
    [
        ({"X": [[np.nan], [1]]}, "NaN"),
        ({"y": [0, np.nan]}, "NaN"),
        ({"y": [0]}, "X has 2, y has 1"),
        ({"sample_weight": [1, -1]}, "sample_weight"),
        ({"sample_weight": [0, 0]}, "sample_weight"),
        ({"max_depth": 0}, "max_depth"),
        ({"min_samples_leaf": 0}, "min_samples_leaf"),
        ({"max_features": 0.5}, "max_features"),
        ({"X": [[0], [1e300]]}, "scale"),
    ],
)
def test_invalid_input_is_refused(fit, overrides, message):
    with pytest.raises(ValueError, match=message):
        fit(**{"X": [[0], [1]], "y": [0, 1], **overrides})


def test_invalid_prediction_input_is_refused():
    tree = fit_regression_tree([[0], [1]], [0, 1])
    with pytest.raises(ValueError, match="2 columns"):
        tree.predict([[0, 1]])
    with pytest.raises(ValueError, match="classification tree"):
        tree.predict_proba([[0]])


@given(SEEDS, st.integers(1, 3))
def test_gains_sum_to_the_decrease_in_weighted_squared_error(seed, max_features):
    X, y, w = make_problem(seed)
    tree = fit_regression_tree(X.round(), y, 4, max_features=max_features, sample_weight=w)
    before = np.average((y - np.average(y, weights=w)) ** 2, weights=w)
    after = np.average((y - tree.predict(X.round())) ** 2, weights=w)
    assert tree.gain.sum() == pytest.approx(before - after)


@given(SEEDS)
def test_features_that_are_constant_in_a_node_are_not_drawn(seed):
    X = np.unique(np.random.default_rng(seed).integers(2, size=(60, 6)), axis=0)
    y = np.arange(len(X))
    tree = fit_regression_tree(X, y, max_features=1, random_state=seed)
    assert tree.get_n_leaves() == len(X)


def test_nodes_of_very_different_scales_are_split_independently():
    X, y, _ = make_problem(3)
    X_both, y_both = np.vstack([X - 100, X]), np.append(1e9 + 1e6 * y, 1e-6 * y)
    expected = fit_regression_tree(X, 1e-6 * y, 2).predict(X)
    assert fit_regression_tree(X_both, y_both, 3).predict(X) == pytest.approx(expected)


@pytest.mark.parametrize("fit", FITS)
def test_reordered_columns_are_refused(fit):
    X, y = load_iris(return_X_y=True, as_frame=True)
    tree = fit(X, y)
    for method in (tree.predict, tree.apply):
        with pytest.raises(ValueError, match="order"):
            method(X.iloc[:, ::-1])


@pytest.mark.parametrize("y", [np.linspace(0, 1, 50), np.arange(50)])
def test_a_continuous_target_is_refused_by_the_classifier(y):
    with pytest.raises(ValueError, match="continuous"):
        fit_classification_tree(y[:, None], y)
