from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.linear_model import LogisticRegression

from mlbook.evaluation.gradient_check import compute_gradient_error, compute_numerical_gradient
from mlbook.supervised import logistic
from mlbook.supervised.preprocessing import fit_standard_scaler
from support.random_problems import classification, seeds


def assert_matches(X, y, X_new, alpha):
    fit = logistic.fit_logistic if len(set(y)) == 2 else logistic.fit_softmax
    model = fit(X, y, alpha)
    sklearn_model = LogisticRegression(alpha=alpha, solver="newton-cholesky", tol=1e-10).fit(X, y)
    # L-BFGS stops when the predicted decrease in loss is below 1e-15.
    assert_allclose(model.predict_proba(X_new), sklearn_model.predict_proba(X_new), atol=1e-5)
    assert_array_equal(model.predict(X_new), sklearn_model.predict(X_new))


@given(seeds, st.floats(0.1, 10))
def test_matches_scikit_learn(seed, alpha):
    assert_matches(*classification(seed), alpha)


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine])
def test_real_data_needs_no_scaling(load):
    X, y = load(return_X_y=True)
    assert_matches(X, y, X, 1.0)


@given(seeds)
def test_gradients(seed):
    X, labels, _ = classification(seed, 3)
    y = np.unique(labels, return_inverse=True)[1]
    theta = np.random.default_rng(seed).normal(size=(X.shape[1] + 1, 3))
    binary = partial(logistic.compute_logistic_loss, X=X, y=y % 2, alpha=2)
    assert compute_gradient_error(binary, theta[:, 0]) < 1e-7
    assert (
        compute_gradient_error(
            partial(logistic.compute_softmax_loss, X=X, y=y, alpha=2), theta.ravel()
        )
        < 1e-7
    )


def test_two_class_softmax_is_logistic_with_half_the_penalty():
    X, y, X_new = classification(1, 2)
    expected = logistic.fit_logistic(X, y, 1).predict_proba(X_new)
    assert_allclose(logistic.fit_softmax(X, y, 2).predict_proba(X_new), expected, atol=1e-6)


def test_gradient_descent_converges_to_the_newton_solution():
    X, y, _ = classification(1, 2)
    X = fit_standard_scaler(X).transform(X)
    models, losses = zip(
        *logistic.iterate_logistic(X, y, 1, learning_rate=1, max_iter=400), strict=True
    )
    assert losses[0] == pytest.approx(np.log(2))
    assert (np.diff(losses) < 1e-15).all()
    assert_allclose(models[-1].coef_, logistic.fit_logistic(X, y).coef_, atol=1e-5)


def test_invalid_input_raises():
    with pytest.raises(ValueError, match="fit_softmax"):
        logistic.fit_logistic(np.eye(3), [0, 1, 2])
    with pytest.raises(ValueError, match="alpha"):
        logistic.fit_softmax(np.eye(3), [0, 1, 2], -1)
    with pytest.raises(ValueError, match="encode the classes as 0 and 1"):
        logistic.compute_logistic_loss([0, 0], [[1], [2]], [1, 2])


@given(seeds)
def test_hessian_is_the_derivative_of_the_gradient(seed):
    X, y, _ = classification(seed, 2)
    theta, direction = np.random.default_rng(seed).normal(size=(2, X.shape[1] + 1))
    expected = compute_numerical_gradient(
        lambda t: logistic.compute_logistic_loss(t, X, y == "ant", 2)[1] @ direction, theta
    )
    actual = logistic.compute_logistic_hessian(theta, X, 2) @ direction
    assert_allclose(actual, expected, rtol=1e-5, atol=1e-6)


@pytest.mark.parametrize("fit", [logistic.fit_logistic, logistic.fit_softmax])
def test_separable_classes_need_a_positive_alpha(fit):
    X, y = [[1], [2], [3], [4]], ["a", "a", "b", "b"]
    assert fit(X, y, 1e-6).predict(X).tolist() == y
    with pytest.raises(ValueError, match="linearly separable"):
        fit(X, y, alpha=0)


@pytest.mark.parametrize("fit", [logistic.fit_logistic, logistic.fit_softmax])
def test_units_and_collinear_features_do_not_change_an_unpenalized_fit(fit):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(80, 3))
    y = X.sum(axis=1) + 2 * rng.normal(size=80) > 0
    transformed = np.c_[X * [1e-12, 1, 1e12], 1.8 * X[:, 0] + 32, np.full(80, 0.1)]
    actual = fit(transformed, y, 0).predict_proba(transformed)
    assert_allclose(actual, fit(X, y, 0).predict_proba(X), atol=1e-6)


def test_softmax_coef_has_a_row_for_each_class():
    X, y, _ = classification(2, 3)
    expected = LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(X, y)
    assert_allclose(logistic.fit_softmax(X, y).coef_, expected.coef_, atol=1e-5)
