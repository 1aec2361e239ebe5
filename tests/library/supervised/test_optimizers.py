import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

from mlbook.supervised import optimizers as opt
from mlbook.supervised.line import solve_normal_equations
from mlbook.supervised.linear_regression import compute_squared_loss
from mlbook.supervised.preprocessing import fit_standard_scaler
from support.random_problems import regression, seeds


def compute_quadratic(theta):
    return theta @ theta, 2 * theta


@pytest.mark.parametrize(
    ("update", "make_reference"),
    [
        (
            opt.compute_sgd_update,
            lambda start: SGDOptimizer([start], 0.05, momentum=0, nesterov=False),
        ),
        (opt.compute_momentum_update, lambda start: SGDOptimizer([start], 0.05, nesterov=False)),
        (opt.compute_adam_update, lambda start: AdamOptimizer([start], 0.05)),
    ],
)
def test_every_step_matches_scikit_learn(update, make_reference):
    theta = np.array([1.0, -2.0, 3.0])
    path = opt.run_gradient_descent(compute_quadratic, theta, 0.05, 40, update)
    reference = make_reference(theta)
    assert len(path) == 41
    for step in path:
        # scikit-learn's Adam adds its 1e-8 before the bias correction, and ours after.
        assert_allclose(step.theta, theta, atol=1e-6)
        assert step.loss == step.theta @ step.theta
        reference.update_params([theta], [2 * theta])


def test_decay_divides_the_learning_rate():
    path = opt.run_gradient_descent(lambda theta: (theta[0], np.ones(1)), [0], 1.0, 3, decay=1)
    assert_allclose([step.theta[0] for step in path], [0, -1, -3 / 2, -11 / 6])


@given(st.integers(1, 50), st.integers(1, 60), seeds)
def test_an_epoch_uses_every_sample_once(n_samples, batch_size, seed):
    batches = list(opt.iterate_minibatches(n_samples, batch_size, seed))
    assert sorted(np.concatenate(batches)) == list(range(n_samples))
    assert all(len(batch) == batch_size for batch in batches[:-1])
    assert 0 < len(batches[-1]) <= batch_size


def test_only_the_last_minibatch_is_smaller():
    assert [len(batch) for batch in opt.iterate_minibatches(100, 32)] == [32, 32, 32, 4]


def test_the_plain_loop_matches_the_general_one():
    expected = opt.run_gradient_descent(compute_quadratic, [1, -2], 0.1, 7)[-1].theta
    assert_allclose(expected, 0.8**7 * np.array([1, -2]))
    assert_allclose(opt.take_gradient_steps(compute_quadratic, [1, -2], 0.1, 7), expected)


def test_the_epoch_loop_matches_a_stochastic_objective():
    X, y, _ = regression(1)
    X, theta = X[:20] / 10, np.zeros(X.shape[1] + 1)

    def objective(theta, batch):
        return compute_squared_loss(theta, X[batch], y[batch])

    options = {"update": opt.compute_adam_update, "decay": 0.1}
    epochs = opt.run_sgd(objective, theta, 20, 0.1, 4, 8, random_state=3, **options)
    stochastic_objective = opt.make_stochastic_objective(objective, 20, 8, random_state=3)
    steps = opt.run_gradient_descent(stochastic_objective, theta, 0.1, 12, **options)
    assert_allclose([step.theta for step in epochs], [step.theta for step in steps[::3]])


@pytest.mark.parametrize(
    "update", [opt.compute_sgd_update, opt.compute_momentum_update, opt.compute_adam_update]
)
def test_minibatch_descent_reaches_least_squares(update):
    X, y, _ = regression(1)
    X = fit_standard_scaler(X).transform(X)
    start = np.zeros(X.shape[1] + 1)

    def objective(theta, batch):
        return compute_squared_loss(theta, X[batch], y[batch])

    path = opt.run_sgd(objective, start, len(y), 0.2, 100, 8, update, decay=0.05)
    assert len(path) == 101
    assert path[3].loss == compute_squared_loss(path[3].theta, X, y)[0]
    # Minibatch noise keeps the last iterate slightly above the minimum.
    assert path[-1].loss < 1.02 * compute_squared_loss(solve_normal_equations(X, y), X, y)[0]


@pytest.mark.parametrize("optimize", [opt.take_gradient_steps, opt.run_gradient_descent])
@pytest.mark.parametrize("learning_rate", [5, 1e300])
def test_overflow_raises(optimize, learning_rate):
    with pytest.raises(ValueError, match="diverged"):
        optimize(compute_quadratic, [1.0], learning_rate, 1000)
    with pytest.raises(ValueError, match="diverged"):
        optimize(lambda t: compute_squared_loss(t, [[1]], [1]), [0, 0], learning_rate, 1000)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: opt.run_gradient_descent(compute_quadratic, [1.0], learning_rate=0),
            "learning_rate",
        ),
        (lambda: opt.run_gradient_descent(compute_quadratic, [np.nan]), "NaN"),
        (lambda: opt.run_gradient_descent(lambda theta: (0, np.ones(1)), [1, 2]), "shape"),
        (lambda: opt.run_sgd(compute_quadratic, [1.0], 5, batch_size=0), "batch_size"),
        (lambda: opt.iterate_minibatches(0, 1), "n_samples"),
    ],
)
def test_invalid_input_raises(call, message):
    with pytest.raises(ValueError, match=message):
        call()
