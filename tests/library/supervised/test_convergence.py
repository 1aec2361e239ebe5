import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

from mlbook.supervised import convergence
from mlbook.supervised.convergence import invert_hessian, minimize_lbfgs, minimize_newton
from support.random_problems import regression, seeds

MINIMIZERS = [
    lambda objective, hessian, theta: minimize_newton(objective, hessian, theta),
    lambda objective, hessian, theta: minimize_lbfgs(objective, theta, np.eye(len(theta))),
]


@pytest.mark.parametrize("minimize", MINIMIZERS)
@given(seed=seeds)
def test_minimizes_a_quadratic(minimize, seed):
    X, y, _ = regression(seed)
    H, g = X.T @ X, X.T @ y
    actual = minimize(lambda w: (w @ H @ w / 2 - g @ w, H @ w - g), lambda w: H, np.zeros(len(g)))
    assert_allclose(actual, np.linalg.solve(H, g), atol=1e-5)
    assert_allclose(invert_hessian(H) @ H, np.eye(len(H)), atol=1e-5)


@pytest.mark.parametrize("minimize", MINIMIZERS)
def test_line_search_converges_where_full_newton_steps_diverge(minimize):
    def objective(w):
        return np.hypot(1, w[0]), w / np.hypot(1, w)

    actual = minimize(objective, lambda w: np.diag(np.hypot(1, w) ** -3), [5.0])
    assert_allclose(actual, 0, atol=1e-7)


@pytest.mark.parametrize("minimize", MINIMIZERS)
def test_unbounded_and_nan_objectives_raise(minimize, monkeypatch):
    monkeypatch.setattr(convergence, "MAX_EVALUATIONS", 100)
    with pytest.raises(ValueError, match="did not converge"):
        minimize(lambda w: (w[0], np.ones(1)), lambda w: np.zeros((1, 1)), [0.0])
    with pytest.raises(ValueError, match="objective returned NaN"):
        minimize(lambda w: (np.nan, w), lambda w: np.eye(1), [1.0])
