import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_classification, make_friedman1
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LinearRegression

from mlbook.supervised.forests import compute_oob_error, fit_bagging, fit_forest, iterate_mean_votes
from mlbook.supervised.trees import fit_classification_tree


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("classify", [True, False])
def test_forest_is_as_close_to_scikit_learns_as_that_is_to_itself(seed, classify):
    n, d = np.random.default_rng(seed).integers([60, 6], [100, 12])
    X, y = (make_classification if classify else make_friedman1)(n + 300, d, random_state=seed)
    reference_class = RandomForestClassifier if classify else RandomForestRegressor
    reference_models = [
        reference_class(40, max_features="sqrt" if classify else d // 3, random_state=s).fit(
            X[:n], y[:n]
        )
        for s in (0, 1)
    ]
    forest = fit_forest(X[:n], y[:n], classify=classify, n_estimators=40)
    actual, first, second = (
        getattr(m, "predict_proba" if classify else "predict")(X[n:])
        for m in (forest, *reference_models)
    )
    # The random draws differ, so the tolerance is the difference between two seeds.
    assert np.abs(actual - first).mean() < 1.5 * np.abs(second - first).mean()


@given(st.integers(0, 10_000), st.integers(10, 30), st.integers(1, 5))
def test_out_of_bag_error_matches_a_row_by_row_count(seed, n, n_estimators):
    X, y = make_friedman1(n, random_state=seed)
    training_targets = []

    def fit(X, y):
        training_targets.append(y)
        return LinearRegression().fit(X, y)

    ensemble = fit_bagging(fit, X, y, classify=False, n_estimators=n_estimators, random_state=seed)
    predictions = np.array([model.predict(X) for model in ensemble.estimators_])
    oob_mask = np.array([~np.isin(y, sample) for sample in training_targets])
    errors = [
        (predictions[oob_mask[:, i], i].mean() - y[i]) ** 2
        for i in range(n)
        if oob_mask[:, i].any()
    ]
    assert compute_oob_error(ensemble, X, y) == pytest.approx(np.mean(errors))
    assert ensemble.predict(X) == pytest.approx(predictions.mean(axis=0))
    stages = list(iterate_mean_votes(ensemble, X))
    assert ensemble.aggregate_votes(stages[0]) == pytest.approx(predictions[0])
    assert ensemble.aggregate_votes(stages[-1]) == pytest.approx(ensemble.predict(X))


def test_out_of_bag_error_is_at_chance_level_for_random_labels():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 4)), rng.choice(["no", "yes"], 200)
    forest = fit_forest(X, y, classify=True, n_estimators=25)
    assert np.mean(forest.predict(X) != y) < 0.03
    assert compute_oob_error(forest, X, y) == pytest.approx(0.5, abs=0.11)  # 3 standard errors
    assert forest.oob_mask_.mean() == pytest.approx(1 / np.e, abs=0.02)


def test_a_class_missing_from_some_samples_keeps_its_column():
    X, y = pd.DataFrame({"x": range(7)}), pd.Series(list("abbbccc"))
    ensemble = fit_bagging(fit_classification_tree, X, y, classify=True)
    assert any(len(tree.classes_) < 3 for tree in ensemble.estimators_)
    assert ensemble.predict_proba(X).sum(axis=1) == pytest.approx(1)
    assert ensemble.predict(X).tolist() == list(y)


def test_the_seed_decides_the_forest():
    X, y = make_friedman1(30, random_state=0)
    a, b, c = (
        fit_forest(X, y, classify=False, n_estimators=3, random_state=s).predict(X)
        for s in (0, 0, 1)
    )
    assert (a == b).all() and (a != c).any()


def test_one_row_is_fitted_but_has_no_oob_error():
    forest = fit_forest([[1]], ["a"], classify=True)
    assert forest.predict([[5]]).tolist() == ["a"]
    with pytest.raises(ValueError, match="no sample is out of bag"):
        compute_oob_error(forest, [[1]], ["a"])
    with pytest.raises(ValueError, match="training samples"):
        compute_oob_error(forest, [[1], [2]], ["a", "a"])


@pytest.mark.parametrize(
    "overrides, message",
    [
        ({"n_estimators": 0}, "n_estimators"),
        ({"y": [0, np.nan]}, "NaN"),
        ({"y": [0]}, "y has 1"),
        ({"y": ["a", "b"]}, "numbers"),
        ({"max_features": "half"}, "max_features"),
    ],
)
def test_invalid_input_is_refused(overrides, message):
    with pytest.raises(ValueError, match=message):
        fit_forest(**{"X": [[0], [1]], "y": [0, 1], **overrides}, classify=False)


def test_max_features_none_means_every_feature():
    X, y = make_friedman1(30, random_state=0)
    actual, expected = (
        fit_forest(X, y, classify=False, n_estimators=3, max_features=count).predict(X)
        for count in (None, 10)
    )
    assert actual == pytest.approx(expected)


def test_reordered_columns_and_recoded_labels_are_refused():
    X, y = pd.DataFrame({"a": range(8), "b": 1}), np.repeat([1, 2], 4)
    forest = fit_forest(X, y, classify=True, n_estimators=5)
    with pytest.raises(ValueError, match="order"):
        forest.predict(X[["b", "a"]])
    with pytest.raises(ValueError, match="order"):
        compute_oob_error(forest, X[["b", "a"]], y)
    with pytest.raises(ValueError, match="training classes"):
        compute_oob_error(forest, X, y - 1)


def test_a_continuous_target_is_refused_by_the_classifier():
    with pytest.raises(ValueError, match="continuous"):
        fit_forest([[0], [1]], [0.5, 1.5], classify=True)
