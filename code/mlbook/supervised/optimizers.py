"""Gradient descent on a flat parameter vector: batch and stochastic."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from mlbook.validation import (
    Array,
    as_vector,
    non_negative,
    non_negative_integer,
    positive,
    positive_integer,
    validate,
)

__all__ = [
    "Step",
    "compute_adam_update",
    "compute_momentum_update",
    "compute_sgd_update",
    "iterate_minibatches",
    "make_stochastic_objective",
    "run_gradient_descent",
    "run_sgd",
    "take_gradient_steps",
]
COUNTERPARTS = {
    "compute_adam_update": "torch.optim.Adam",
    "compute_momentum_update": "torch.optim.SGD",
    "compute_sgd_update": "torch.optim.SGD",
    "iterate_minibatches": "torch.utils.data.BatchSampler",
    "run_sgd": "sklearn.linear_model.SGDRegressor",
}

# Maps theta to the loss and its gradient.
Objective = Callable[[Array], tuple[float, Array]]
# The same, on the samples with the given indices.
BatchObjective = Callable[[Array, Array], tuple[float, Array]]
# Maps the gradient and the optimizer's state to the vector to subtract,
# before it is scaled by the learning rate.
UpdateRule = Callable[[Array, dict], Array]
# A seed, or a generator whose sequence is to be continued.
RandomState = int | np.random.Generator | None


def as_finite_objective(objective: Callable, name: str) -> Callable:
    """Return an objective that raises an error instead of overflowing."""

    def evaluate(theta: Array, *args: Array) -> tuple[float, Array]:
        loss, gradient = math.inf, theta
        with np.errstate(over="ignore", invalid="ignore"):
            # The library's loss functions refuse parameters beyond 1e100.
            if theta @ theta < 1e200:
                loss, gradient = objective(theta, *args)
            squared_norm = np.square(gradient).sum()
        if np.shape(gradient) != theta.shape:
            raise ValueError(
                f"{name} must return a gradient of shape {theta.shape}, "
                f"not {np.shape(gradient)}"
            )
        if not (math.isfinite(loss) and math.isfinite(squared_norm)):
            raise ValueError(
                "the optimizer diverged: the loss or its gradient "
                "overflowed. Lower learning_rate, or scale the features"
            )
        return float(loss), np.asarray(gradient)

    return evaluate


def _copy_vector(values: Array, name: str) -> Array:
    return as_vector(values, name).copy()


@validate(
    objective=as_finite_objective,
    theta=_copy_vector,
    learning_rate=positive,
    max_iter=non_negative_integer,
)
# region: take_gradient_steps
def take_gradient_steps(
    objective: Objective, theta: Array, learning_rate: float, max_iter: int
) -> Array:
    """Return theta after max_iter steps of gradient descent."""
    for _ in range(max_iter):
        _, gradient = objective(theta)
        theta = theta - learning_rate * gradient
    return theta
    # endregion


@dataclass(frozen=True)
class Step:
    """One iterate of an optimizer, and the loss there."""

    theta: Array
    loss: float


# region: compute_sgd_update
def compute_sgd_update(gradient: Array, state: dict) -> Array:
    """Return the gradient itself, and keep no state."""
    return gradient
    # endregion


# region: compute_momentum_update
def compute_momentum_update(
    gradient: Array, state: dict, momentum: float = 0.9
) -> Array:
    """Return the gradient plus a decaying sum of the earlier ones."""
    velocity = momentum * state.get("velocity", 0) + gradient
    state["velocity"] = velocity
    return velocity
    # endregion


# region: compute_adam_update
def compute_adam_update(
    gradient: Array, state: dict, beta_1: float = 0.9, beta_2: float = 0.999
) -> Array:
    """Return the gradient's moving average over its root mean square."""
    t = state.get("t", 0) + 1
    m = beta_1 * state.get("m", 0) + (1 - beta_1) * gradient
    v = beta_2 * state.get("v", 0) + (1 - beta_2) * gradient**2
    state.update(t=t, m=m, v=v)
    m_hat = m / (1 - beta_1**t)  # bias correction
    v_hat = v / (1 - beta_2**t)
    return m_hat / (np.sqrt(v_hat) + 1e-8)
    # endregion


# The formatter would give each parameter below a line of its own.
# fmt: off
@validate(
    objective=as_finite_objective,
    theta=_copy_vector,
    learning_rate=positive,
    max_iter=non_negative_integer,
    decay=non_negative,
)
# region: run_gradient_descent
def run_gradient_descent(
    objective: Objective, theta: Array, learning_rate: float = 0.1,
    max_iter: int = 100, update: UpdateRule = compute_sgd_update,
    decay: float = 0.0,
) -> list[Step]:
    """Return the initial theta, then the one after each step."""
    state: dict = {}
    loss, gradient = objective(theta)
    path = [Step(theta, loss)]
    for t in range(max_iter):
        rate = learning_rate / (1 + decay * t)
        theta = theta - rate * update(gradient, state)
        loss, gradient = objective(theta)
        path.append(Step(theta, loss))
    return path
    # endregion


@validate(n_samples=positive_integer, batch_size=positive_integer)
# region: iterate_minibatches
def iterate_minibatches(
    n_samples: int, batch_size: int, random_state: RandomState = 0
) -> Iterator[Array]:
    """Yield one epoch's batches of indices. The last may be smaller."""
    rng = np.random.default_rng(random_state)
    indices = rng.permutation(n_samples)
    for start in range(0, n_samples, batch_size):
        yield indices[start : start + batch_size]
    # endregion


@validate(n_samples=positive_integer, batch_size=positive_integer)
def make_stochastic_objective(
    batch_objective: BatchObjective,
    n_samples: int,
    batch_size: int = 1,
    random_state: RandomState = 0,
) -> Objective:
    """Return an objective that evaluates a new minibatch at every call.

    With it, `run_gradient_descent` takes the steps of `run_sgd`, and
    records each of them instead of each epoch.
    """
    rng = np.random.default_rng(random_state)
    epochs = (iterate_minibatches(n_samples, batch_size, rng) for _ in count())
    batches = chain.from_iterable(epochs)
    return lambda theta: batch_objective(theta, next(batches))


@validate(
    batch_objective=as_finite_objective,
    theta=_copy_vector,
    n_samples=positive_integer,
    learning_rate=positive,
    max_iter=non_negative_integer,
    batch_size=positive_integer,
    decay=non_negative,
)
# region: run_sgd
def run_sgd(
    batch_objective: BatchObjective, theta: Array, n_samples: int,
    learning_rate: float = 0.1, max_iter: int = 100, batch_size: int = 32,
    update: UpdateRule = compute_sgd_update, decay: float = 0.0,
    random_state: RandomState = 0,
) -> list[Step]:
    """Return the initial theta, then the one after each epoch."""
    rng = np.random.default_rng(random_state)
    state: dict = {}
    all_indices, t = np.arange(n_samples), 0
    path = [Step(theta, batch_objective(theta, all_indices)[0])]
    for _ in range(max_iter):  # one epoch
        for batch in iterate_minibatches(n_samples, batch_size, rng):
            _, gradient = batch_objective(theta, batch)
            rate = learning_rate / (1 + decay * t)
            theta = theta - rate * update(gradient, state)
            t += 1
        path.append(Step(theta, batch_objective(theta, all_indices)[0]))
    return path
    # endregion
