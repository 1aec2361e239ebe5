import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.svm import SVC

from mlbook.evaluation.gradient_check import compute_gradient_error
from mlbook.supervised.kernels import (
    compute_scale_gamma,
    linear_kernel,
    polynomial_kernel,
    rbf_kernel,
)
from mlbook.supervised.svm import (
    compute_hinge_objective,
    fit_kernel_svm,
    fit_linear_svm,
    iterate_smo,
)

SEEDS = st.integers(0, 10_000)
FITS = [fit_linear_svm, fit_kernel_svm]


def make_problem(seed):
    rng = np.random.default_rng(seed)
    n, d = rng.integers(30, 80), rng.integers(1, 6)
    X = rng.normal(size=(n, d))
    return X, np.where(X.sum(axis=1) + rng.normal(size=n) > 0, 1, -1)


def compute_objective(w, b, X, signs, C):
    return compute_hinge_objective(np.append(b, w), X, signs, C)[0]


@given(SEEDS)
def test_hinge_gradient(seed):
    X, signs = make_problem(seed)
    theta = np.random.default_rng(seed + 1).normal(size=X.shape[1] + 1)
    assert (
        compute_gradient_error(partial(compute_hinge_objective, X=X, signs=signs, C=2), theta, 1e-7)
        < 1e-6
    )


@given(SEEDS, st.sampled_from([0.01, 1, 30]))
def test_linear_svm_matches_scikit_learn(seed, C):
    X, y = make_problem(seed)
    model, reference_model = fit_linear_svm(X, y, C), SVC(kernel="linear", C=C, tol=1e-6).fit(X, y)
    # scikit-learn keeps its kernel in 32 bits. Only w is unique, so b is judged by the objective.
    assert model.coef_ == pytest.approx(reference_model.coef_[0], abs=2e-3)
    assert compute_objective(model.coef_, model.intercept_, X, y, C) <= compute_objective(
        reference_model.coef_[0], reference_model.intercept_, X, y, C
    ) * (1 + 1e-7)


@pytest.mark.parametrize("load, rows, C", [(load_digits, 500, 100), (load_breast_cancer, 100, 0.1)])
def test_linear_svm_reaches_the_minimum_on_unscaled_data(load, rows, C):
    X, y = load(return_X_y=True)
    X, y = X[:rows], np.where(y[:rows] == 1, 1, -1)
    model, reference_model = fit_linear_svm(X, y, C), SVC(kernel="linear", C=C, tol=1e-6).fit(X, y)
    assert compute_objective(model.coef_, model.intercept_, X, y, C) <= compute_objective(
        reference_model.coef_[0], reference_model.intercept_, X, y, C
    ) * (1 + 1e-7)


@pytest.mark.parametrize("scale, offset", [(1, 0), (1e6, 0), (1, 1e8)])
def test_a_hard_margin_touches_the_nearest_points(scale, offset):
    X = np.array([[0], [1], [3], [7]]) * scale + offset
    scores = fit_linear_svm(X, list("aabb"), C=100).decision_function(X)
    assert scores == pytest.approx([-2, -1, 1, 5], abs=1e-4)


@pytest.mark.parametrize(
    "kernel, parameters",
    [
        (linear_kernel, {"kernel": "linear"}),
        (
            partial(polynomial_kernel, degree=2, gamma=1),
            {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1},
        ),
        (partial(rbf_kernel, gamma=0.5), {"gamma": 0.5}),
    ],
)
@given(seed=SEEDS, C=st.sampled_from([0.1, 1, 5]))
def test_kernel_svm_matches_scikit_learn(kernel, parameters, seed, C):
    X, y = make_problem(seed)
    model, reference_model = (
        fit_kernel_svm(X, y, C, kernel),
        SVC(C=C, tol=1e-6, **parameters).fit(X, y),
    )
    # We stop with each margin right to 1e-3, and rows far from the margin magnify that.
    assert model.decision_function(X) == pytest.approx(
        reference_model.decision_function(X), abs=0.02, rel=0.01
    )


@given(SEEDS, st.sampled_from([1e-6, 1, 1e6]))
def test_default_kernel_matches_scikit_learn_in_any_unit(seed, unit):
    X, y = make_problem(seed)
    X, X_new = X * unit, (X[:10] + 0.3) * unit
    model, reference_model = fit_kernel_svm(X, y), SVC(gamma="scale", tol=1e-6).fit(X, y)
    assert model.decision_function(X_new) == pytest.approx(
        reference_model.decision_function(X_new), abs=0.02
    )
    # The width comes from the training rows, not from those that are scored together.
    assert model.decision_function(X_new[:1]) == pytest.approx(model.decision_function(X_new)[:1])


def test_default_kernel_learns_from_thirty_standardized_features():
    X, y = load_breast_cancer(return_X_y=True)
    X = (X - X[::2].mean(axis=0)) / X[::2].std(axis=0)
    assert compute_scale_gamma(X[::2]) == pytest.approx(1 / 30)
    assert np.mean(fit_kernel_svm(X[::2], y[::2]).predict(X[1::2]) == y[1::2]) > 0.94


def test_every_dual_step_is_feasible_and_improves():
    X, y = make_problem(0)
    K = rbf_kernel(X, X, gamma=1)
    path = np.array([a for a, _ in iterate_smo(K, y, 2.0)])
    assert path.sum(axis=1) == pytest.approx(0, abs=1e-12)
    assert (np.abs(path * y - 1) <= 1 + 1e-12).all()
    assert (np.diff([a @ y - a @ K @ a / 2 for a in path]) > 0).all()


@pytest.mark.parametrize("fit", FITS)
def test_repeated_rows_and_useless_features(fit):
    X = pd.DataFrame({"x": [0, 0, 3, 3], "twice": [0, 0, 6, 6], "same": 1})
    assert fit(X, pd.Series(list("aabb"))).predict(X).tolist() == list("aabb")
    assert fit(X[["same"]], list("abbb")).predict([[1]]).tolist() == ["b"]
    assert abs(fit(X[["same"]], list("aabb")).decision_function([[1]])[0]) <= 1


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize(
    "overrides, message",
    [
        ({"y": [1, 1]}, "two classes"),
        ({"y": [0.5, 1.5]}, "continuous"),
        ({"X": [[0], [np.nan]]}, "NaN"),
        ({"X": [[0], [1e200]]}, "scale"),
        ({"y": [0, 1, 1]}, "y has 3"),
        ({"C": 0}, "C must"),
    ],
)
def test_invalid_input_is_refused(fit, overrides, message):
    with pytest.raises(ValueError, match=message):
        fit(**{"X": [[0], [1]], "y": [0, 1], **overrides})


def test_a_nearly_hard_margin_in_many_dimensions_converges():
    X, y = load_digits(return_X_y=True)
    signs = np.where(y == 3, 1, -1)
    assert (signs * fit_linear_svm(X, signs, C=1e4).decision_function(X)).min() == pytest.approx(
        1, abs=1e-4
    )


def test_theta_holds_the_intercept_first():
    loss, _ = compute_hinge_objective(np.array([5.0, 2.0]), np.zeros((1, 1)), np.ones(1), 1.0)
    assert loss == 2**2 / 2


@pytest.mark.parametrize("fit", FITS)
def test_reordered_columns_are_refused(fit):
    X = pd.DataFrame({"a": range(4), "b": 1})
    model = fit(X, [1, 1, 2, 2])
    assert model.predict(X).tolist() == [1, 1, 2, 2]
    with pytest.raises(ValueError, match="order"):
        model.predict(X[["b", "a"]])


def test_smo_refuses_labels_that_are_not_signs():
    with pytest.raises(ValueError, match="signs"):
        iterate_smo(np.eye(2), [0, 1], 1.0)


def test_fit_and_predict_do_not_allocate_the_kernel_matrix():
    y = np.arange(6000) % 2
    X = np.random.default_rng(0).normal(size=(6000, 2)) + 6 * y[:, None]
    tracemalloc.start()
    try:
        y_pred = fit_kernel_svm(X, y).predict(X)
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert np.mean(y_pred == y) > 0.99
    assert peak_bytes < 8 * len(X) ** 2 / 20
