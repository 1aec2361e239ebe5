import numpy as np
import pytest

from mlbook.supervised.nonsmooth import minimize_nonsmooth


def test_the_sum_of_absolute_deviations_is_minimized_at_the_median():
    X = np.random.default_rng(0).normal(size=(21, 3))

    def compute_objective(theta):
        return np.abs(theta - X).sum(), np.sign(theta - X).sum(axis=0)

    actual = minimize_nonsmooth(compute_objective, np.zeros(3))
    assert actual == pytest.approx(np.median(X, axis=0), abs=1e-6)


def test_an_unbounded_objective_is_refused():
    with pytest.raises(ValueError, match="did not converge"):
        minimize_nonsmooth(lambda theta: (theta[0], np.ones(1)), np.zeros(1))
