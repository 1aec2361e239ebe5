from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import (
    AdaBoostClassifier,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
)

from mlbook.supervised.boosting import (
    compute_loss,
    fit_adaboost,
    fit_gradient_boosting,
    get_final_model,
    iterate_adaboost,
    iterate_logistic_boosting,
    iterate_regression_boosting,
    stop_early,
)

CLASSIFIERS = [fit_adaboost, partial(fit_gradient_boosting, classify=True)]


def make_problem(seed):
    rng = np.random.default_rng(seed)
    n, d = rng.integers(100, 200), rng.integers(1, 5)
    X = rng.normal(size=(n, d)).astype(np.float32).astype(float)  # as scikit-learn's trees do
    return X, np.sin(2 * X).sum(axis=1) + rng.normal(size=n)


@pytest.mark.parametrize("seed", range(5))
def test_regression_matches_scikit_learn_at_every_stage(seed):
    X, y = make_problem(seed)
    model = fit_gradient_boosting(X, y, classify=False, n_estimators=15)
    reference_model = GradientBoostingRegressor(n_estimators=15, random_state=0).fit(X, y)
    for a, b in zip(
        model.staged_decision_function(X), reference_model.staged_predict(X), strict=True
    ):
        assert a == pytest.approx(b, abs=1e-9)  # the same trees, so rounding only
    assert model.predict(X) == pytest.approx(reference_model.predict(X), abs=1e-9)


@pytest.mark.parametrize("seed", range(5))
def test_classification_matches_scikit_learn(seed):
    X, y = make_problem(seed)
    y = np.where(y > 0.3, "yes", "no")
    model = fit_gradient_boosting(X, y, classify=True, n_estimators=15, max_depth=2)
    reference_model = GradientBoostingClassifier(n_estimators=15, max_depth=2, random_state=0).fit(
        X, y
    )
    assert model.predict_proba(X) == pytest.approx(
        reference_model.predict_proba(X), abs=1e-9
    )  # rounding
    assert (model.predict(X) == reference_model.predict(X)).all()


@pytest.mark.parametrize("seed", range(5))
def test_adaboost_matches_scikit_learn(seed):
    X, y = make_problem(seed)
    model = fit_adaboost(X, y > 0, n_estimators=15)
    reference_model = AdaBoostClassifier(n_estimators=15, random_state=0).fit(X, y > 0)
    assert model.estimator_weights_ == pytest.approx(
        reference_model.estimator_weights_, abs=1e-9
    )  # rounding
    assert (model.predict(X) == reference_model.predict(X)).all()


@given(st.integers(0, 10_000))
def test_reweighting_leaves_the_last_stump_at_chance_level(seed):
    X, y = make_problem(seed)
    (model, _), (_, sample_weight) = iterate_adaboost(X, y > 0, n_estimators=2)
    is_misclassified = model.predict(X) != (y > 0)
    assert sample_weight[is_misclassified].sum() == pytest.approx(0.5)


def test_each_round_shows_the_residuals_that_it_fitted():
    X, y = make_problem(0)
    (model, _), (_, residuals) = iterate_regression_boosting(X, y, n_estimators=2)
    assert residuals == pytest.approx(y - model.predict(X))


@pytest.mark.parametrize("iterate", [iterate_regression_boosting, iterate_logistic_boosting])
def test_early_stopping_returns_the_best_round_and_runs_no_further(iterate):
    X, y = make_problem(0)
    y = (y > 0).astype(int)
    stages = iterate(X[::2], y[::2], n_estimators=500)
    best, losses = stop_early(stages, X[1::2], y[1::2], n_iter_no_change=5)
    assert len(losses) == len(best.estimators_) + 5
    assert compute_loss(best, best.decision_function(X[1::2]), y[1::2]) == pytest.approx(
        min(losses)
    )
    assert len(next(stages)[0].estimators_) == len(losses) + 1


def test_a_rare_class_does_not_make_the_loss_diverge():
    X, y = np.zeros((2000, 1)), np.zeros(2000)
    X[:2], y[0] = 1, 1
    model = fit_gradient_boosting(X, y, classify=True, n_estimators=60)
    assert max(scores[0] for scores in model.staged_decision_function(X)) < 0.1
    assert model.predict_proba([[1]])[0, 1] == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("fit", CLASSIFIERS)
def test_separable_and_uninformative_data(fit):
    X, y = pd.DataFrame({"x": [0, 1, 2, 3], "same": 1}), pd.Series(list("aabb"))
    assert fit(X, y).predict(X).tolist() == list("aabb")
    assert fit(X[["same"]], y).predict_proba([[1]]) == pytest.approx(0.5)


@pytest.mark.parametrize("fit", CLASSIFIERS)
@pytest.mark.parametrize(
    "overrides, message",
    [
        ({"y": [1, 1, 1]}, "two classes"),
        ({"y": [0.5, 1.5, 1.5]}, "continuous"),
        ({"y": [1, 2, 3]}, "two classes"),
        ({"y": [0, 1, np.nan]}, "NaN"),
        ({"y": [0, 1]}, "y has 2"),
        ({"n_estimators": 0}, "n_estimators"),
    ],
)
def test_invalid_input_is_refused(fit, overrides, message):
    with pytest.raises(ValueError, match=message):
        fit(**{"X": [[0], [1], [2]], "y": [0, 1, 1], **overrides})


def test_misuse_is_refused():
    X, y = [[0], [1]], [0, 1]
    with pytest.raises(ValueError, match="learning_rate"):
        fit_gradient_boosting(X, y, classify=False, learning_rate=3)
    with pytest.raises(ValueError, match="not in"):
        stop_early(iterate_adaboost(X, y), X, [0, 2])
    with pytest.raises(ValueError, match="stages is empty"):
        get_final_model([])


@pytest.mark.parametrize("fit", CLASSIFIERS)
@pytest.mark.parametrize("classes", [[1, 2], [-1, 1], ["no", "yes"]])
def test_probabilities_do_not_depend_on_the_label_values(fit, classes):
    X, y = make_problem(0)
    y = (y > 0).astype(int)
    expected = fit(X, y, n_estimators=5).predict_proba(X)
    assert fit(X, np.array(classes)[y], n_estimators=5).predict_proba(X) == pytest.approx(expected)


@pytest.mark.parametrize(
    "iterate", [iterate_adaboost, iterate_logistic_boosting, iterate_regression_boosting]
)
def test_reordered_columns_are_refused(iterate):
    X, y = pd.DataFrame({"a": range(4), "b": 1}), pd.Series([1, 1, 2, 2])
    with pytest.raises(ValueError, match="order"):
        stop_early(iterate(X, y, 3), X[["b", "a"]], y)
    for model in (get_final_model(iterate(X, y, 3)), stop_early(iterate(X, y, 3), X, y)[0]):
        with pytest.raises(ValueError, match="order"):
            model.predict(X[["b", "a"]])
