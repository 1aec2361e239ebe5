import inspect
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso, Ridge

from mlbook.supervised.linear_regression import fit_least_squares
from mlbook.supervised.regularization import fit_lasso, fit_ridge, iterate_lasso, iterate_lasso_gram
from support.random_problems import regression, seeds


@given(seeds, st.floats(0.01, 100), st.sampled_from([3, 60]))
def test_ridge_matches_scikit_learn_on_tall_and_wide_matrices(seed, alpha, n_samples):
    X, y, X_new = regression(seed)
    X, y = X[:n_samples], y[:n_samples]
    # Both are exact solutions, so rounding alone.
    sklearn_model = Ridge(alpha).fit(X, y)
    assert_allclose(fit_ridge(X, y, alpha).predict(X_new), sklearn_model.predict(X_new), atol=1e-8)


@given(seeds, st.floats(0.01, 3))
def test_lasso_matches_scikit_learn_and_its_zeros(seed, alpha):
    X, y, X_new = regression(seed)
    model, sklearn_model = fit_lasso(X, y, alpha), Lasso(alpha, tol=1e-12).fit(X, y)
    # fit_lasso stops when a sweep changes the predictions by 1e-7 standard deviations.
    assert_allclose(model.predict(X_new), sklearn_model.predict(X_new), atol=1e-5)
    assert_array_equal(model.coef_ == 0, sklearn_model.coef_ == 0)


@pytest.mark.parametrize("fit", [fit_ridge, fit_lasso])
def test_alpha_interpolates_from_least_squares_to_the_mean(fit):
    X, y, X_new = regression(2)
    assert_allclose(fit(X, y, 0).coef_, fit_least_squares(X, y).coef_, atol=1e-5)
    assert_allclose(fit(X, y, 1e15).predict(X_new), y.mean())
    with pytest.raises(ValueError, match="alpha"):
        fit(X, y, -1)


def test_each_sweep_lowers_the_loss_and_stopping_early_is_an_error():
    X, y, _ = regression(3)
    X = np.c_[X, X**3]  # correlated features take several sweeps
    models = list(islice(iterate_lasso(X, y, 0.01), 4))
    losses = [np.mean((m.predict(X) - y) ** 2) / 2 + 0.01 * np.abs(m.coef_).sum() for m in models]
    assert (np.diff(losses) < 0).all()
    with pytest.raises(ValueError, match="did not converge"):
        fit_lasso(X, y, 0.01, max_iter=1)


@given(seeds, st.floats(0.01, 3))
def test_gram_updates_match_residual_updates(seed, alpha):
    X, y, _ = regression(seed)
    X = np.c_[X, X**3, np.full(len(X), 0.1)]
    pairs = zip(iterate_lasso(X, y, alpha), iterate_lasso_gram(X, y, alpha), strict=True)
    for expected, actual in islice(pairs, 5):
        assert_allclose(actual.coef_, expected.coef_, atol=1e-9)
        assert actual.intercept_ == pytest.approx(expected.intercept_)
        assert actual.coef_[-1] == expected.coef_[-1] == 0


def test_n_iter_counts_sweeps():
    assert fit_lasso([[-1], [1]], [-3, 3], alpha=1).n_iter_ == 2
    assert fit_lasso([[-1], [1]], [-3, 3], alpha=5).n_iter_ == 1


def test_lasso_matches_scikit_learn_with_more_features_than_samples():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(15, 40)), rng.normal(size=15)
    expected = Lasso(0.1, tol=1e-12, max_iter=10_000).fit(X, y).coef_
    assert_allclose(fit_lasso(X, y, 0.1).coef_, expected, atol=1e-5)


@given(seeds, st.sampled_from([0, 1e-12, 1e-3, 1, 1e6]), st.sampled_from([0, 1e-7, 1e-2, 1]))
def test_ridge_matches_its_listing_at_any_conditioning(seed, alpha, noise_std):
    X, y, _ = regression(seed)
    collinear = X[:, 0] + np.random.default_rng(seed + 1).normal(0, noise_std, len(X))
    X = np.c_[X, collinear, 1e6 * X[:, 0] ** 2, np.full(len(X), 0.1)]
    expected = inspect.unwrap(fit_ridge)(X, y, alpha).predict(X)
    assert_allclose(fit_ridge(X, y, alpha).predict(X), expected, atol=1e-7)
