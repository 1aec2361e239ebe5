import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal
from sklearn.datasets import make_blobs
from sklearn.mixture import GaussianMixture

from mlbook.unsupervised.mixtures import (
    compute_multivariate_logpdf,
    fit_gaussian_mixture,
    iterate_em,
    run_m_step,
)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@given(st.integers(0, 999), st.integers(60, 150), st.integers(1, 4), st.integers(1, 3))
def test_from_the_same_start_it_takes_scikit_learns_steps(seed, n, d, k):
    X, y = make_blobs(n, d, centers=k, cluster_std=3, random_state=seed)
    start = run_m_step(X, np.eye(k)[y])
    models, scores = zip(*iterate_em(X, start, max_iter=8, tol=0), strict=True)
    sklearn_model = GaussianMixture(
        k,
        tol=0,
        max_iter=8,
        init_params="random",
        weights_init=start.weights_,
        means_init=start.means_,
        precisions_init=np.linalg.inv(start.covariances_),
    ).fit(X)
    # The same arithmetic, with eight iterations of rounding.
    assert models[-1].covariances_ == pytest.approx(sklearn_model.covariances_, abs=1e-8)
    assert models[-1].score_samples(X) == pytest.approx(sklearn_model.score_samples(X), abs=1e-8)
    assert models[-1].predict_proba(X) == pytest.approx(sklearn_model.predict_proba(X), abs=1e-8)
    assert np.array_equal(models[-1].predict(X), sklearn_model.predict(X))
    assert (np.diff(scores) > -1e-6).all()  # monotonic, apart from reg_covar


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_fit_reaches_scikit_learns_likelihood(seed):
    X, _ = make_blobs(300, centers=3, random_state=seed)
    sklearn_model = GaussianMixture(3, tol=1e-6, random_state=0).fit(X)
    # Ours stops when a step gains under 1e-5, which can leave dozens of such gains.
    assert fit_gaussian_mixture(X, 3).score_samples(X).mean() == pytest.approx(
        sklearn_model.score(X), abs=1e-3
    )


@pytest.mark.parametrize("scale", [1e-9, 1, 1e12])
def test_constant_and_collinear_features_in_any_units(scale):
    x = np.r_[np.linspace(0, 1, 20), np.linspace(5, 6, 20)]
    X = np.c_[x, 2 * x, np.full(40, 0.1)] * scale
    labels = fit_gaussian_mixture(X, 2).predict(X)
    assert np.array_equal(labels == labels[0], x < 2)


def test_more_gaussians_than_distinct_rows():
    model = fit_gaussian_mixture([[0.0], [0], [1], [1]], 3)
    assert np.sort(model.weights_) == pytest.approx([0, 0.5, 0.5])
    assert model.predict_proba([[1e6]]).sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"reg_covar": 0}, "collapsed"),
        ({"reg_covar": -1}, "reg_covar"),
        ({"max_iter": -1}, "max_iter"),
    ],
)
def test_invalid_parameters_raise(arguments, message):
    with pytest.raises(ValueError, match=message):
        fit_gaussian_mixture(np.ones((5, 2)), 1, **arguments)


@given(st.integers(0, 999), st.integers(1, 5))
def test_logpdf_matches_scipy(seed, d):
    X = np.random.default_rng(seed).normal(size=(20, d))
    covariance = X.T @ X / 20
    expected = multivariate_normal(X[0], covariance).logpdf(X)
    assert compute_multivariate_logpdf(X, X[0], covariance) == pytest.approx(expected)


def test_an_explicit_reg_covar_is_absolute():
    model = fit_gaussian_mixture([[-10], [10]], 1, reg_covar=2)
    assert model.covariances_.item() == pytest.approx(102)


@pytest.mark.parametrize("responsibilities", [[[1]], [[2], [2]], [[2, -1], [1, 0]]])
def test_invalid_responsibilities_raise(responsibilities):
    with pytest.raises(ValueError, match="responsibilities must"):
        run_m_step([[0], [1]], responsibilities)
