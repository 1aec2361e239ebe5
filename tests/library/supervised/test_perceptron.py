import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Perceptron

from mlbook.supervised.perceptron import fit_perceptron, iterate_perceptron
from support.random_problems import classification, seeds


@given(seeds)
def test_matches_scikit_learn_given_the_same_order(seed):
    X, y, X_new = classification(seed, 2)
    order = np.random.default_rng(seed).permutation(len(y))
    sklearn_model = Perceptron(shuffle=False, tol=None, max_iter=7).fit(X[order], y[order])
    model = fit_perceptron(X, y, 7, seed)
    # The same additions in the same order.
    assert_allclose(
        [model.intercept_, *model.coef_],
        [*sklearn_model.intercept_, *sklearn_model.coef_[0]],
        atol=1e-12,
    )
    assert_array_equal(model.predict(X_new), sklearn_model.predict(X_new))


def test_it_learns_and_but_never_xor():
    X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    steps = list(iterate_perceptron(X, [0, 0, 0, 1], max_iter=10**9))
    assert steps[-1][1].predict(X).tolist() == [0, 0, 0, 1]
    assert len(list(iterate_perceptron(X, [0, 1, 1, 0], max_iter=50))) >= 50


def test_invalid_input_raises():
    with pytest.raises(ValueError, match="two classes"):
        fit_perceptron(np.eye(3), [0, 1, 2])
    with pytest.raises(ValueError, match="max_iter"):
        fit_perceptron(np.eye(2), [0, 1], max_iter=0)


@given(seeds)
def test_blocked_updates_match_the_plain_loop(seed):
    X, y, _ = classification(seed, 2)
    *_, (_, expected) = iterate_perceptron(X, y, 7, seed)
    actual = fit_perceptron(X, y, 7, seed)
    assert_array_equal(actual.coef_, expected.coef_)
    assert actual.intercept_ == expected.intercept_


def test_n_iter_counts_epochs():
    assert fit_perceptron([[-1], [1]], [0, 1]).n_iter_ == 2
    assert fit_perceptron([[1], [1]], [0, 1], max_iter=7).n_iter_ == 7


def test_fit_stops_after_an_epoch_without_mistakes():
    X = np.random.default_rng(0).integers(-5, 6, size=(100, 2))
    y = X.sum(axis=1) > 2
    assert_array_equal(fit_perceptron(X, y, max_iter=10**9).predict(X), y)
