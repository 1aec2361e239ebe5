"""Exercises for "Gradient descent"."""

from collections.abc import Callable

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume


def draw_absolute_gradient_case(sampler: Sampler) -> tuple:
    X = sampler.draw_floats(
        (sampler.draw_integer(1, 4), sampler.draw_integer(1, 3)), step=1
    )
    w, y = (
        sampler.draw_floats(X.shape[1], -2, 2),
        sampler.draw_floats(len(X), step=1),
    )
    assume(np.all(X @ w != y))  # The gradient is undefined at a zero error.
    return w, X, y


@exercise(
    cases=[
        (np.array([1.0]), np.array([[1.0], [2.0]]), np.array([5.0, 1.0])),
        (
            np.array([1.0, -1.0]),
            np.array([[2.0, 1.0], [0.0, 3.0], [4.0, 1.0]]),
            np.array([4.0, 0.0, 1.0]),
        ),
        (
            np.zeros(2),
            np.array([[1.0, 2.0], [3.0, 5.0]]),
            np.array([-2.0, -7.0]),
        ),
    ],
    mistakes={
        "That is the negative gradient. Check the sign of the errors.": (
            lambda w, X, y: X.T @ np.sign(y - X @ w) / len(y)
        ),
        "The loss is a mean, so divide by the number of samples.": (
            lambda w, X, y: X.T @ np.sign(X @ w - y)
        ),
        "That is for the squared error. Only the sign of each error "
        "matters here.": lambda w, X, y: 2 * X.T @ (X @ w - y) / len(y),
    },
    generator=draw_absolute_gradient_case,
)
def absolute_gradient(
    w: np.ndarray, X: np.ndarray, y: np.ndarray
) -> np.ndarray:
    """Return the gradient of mean(|X @ w - y|) with respect to w."""
    return X.T @ np.sign(X @ w - y) / len(y)


def draw_clipped_case(sampler: Sampler) -> tuple:
    return sampler.draw_floats(
        sampler.draw_integer(1, 4), step=1
    ), sampler.draw_float(0.5, 6)


@exercise(
    cases=[
        (np.array([3.0, 4.0]), 1.0),
        (np.array([0.3, -0.4]), 1.0),
        (np.array([-20.0, 1.0, 8.0]), 5.0),
        (np.zeros(2), 2.0),
    ],
    mistakes={
        "Cutting each entry separately changes the direction. Scale the "
        "whole vector.": lambda gradient, limit: np.clip(
            gradient, -limit, limit
        ),
    },
    generator=draw_clipped_case,
)
def clipped(gradient: np.ndarray, limit: float) -> np.ndarray:
    """Return the gradient, shortened to the limit if it is longer.

    Its direction must not change.
    """
    norm = np.linalg.norm(gradient)
    return gradient if norm <= limit else gradient * limit / norm


def draw_safe_rate_case(sampler: Sampler) -> tuple:
    objective = sampler.draw_choice(
        [
            lambda t: (t @ t, 2 * t),
            lambda t: (8 * t @ t - 3, 16 * t),
            lambda t: (np.sum(t**4), 4 * t**3),
        ]
    )
    theta = sampler.draw_floats(sampler.draw_integer(1, 3), -2, 2)
    assume(theta.any())
    return (
        objective,
        theta,
        sampler.draw_choice([0.0625, 0.25, 0.75, 1.0, 3.0, 8.0]),
    )


@exercise(
    cases=[
        (lambda t: (t @ t, 2 * t), np.array([3.0]), 3.0),
        (lambda t: (t @ t, 2 * t), np.array([1.0, -2.0]), 0.1),
        (lambda t: (50 * t @ t, 100 * t), np.array([1.0, 1.0]), 1.0),
    ],
    mistakes={
        "One halving may not be enough. Keep going until the loss "
        "falls.": lambda objective, theta, rate: (
            rate
            if objective(theta - rate * objective(theta)[1])[0]
            < objective(theta)[0]
            else rate / 2
        ),
    },
    generator=draw_safe_rate_case,
)
def safe_rate(objective: Callable, theta: np.ndarray, rate: float) -> float:
    """Return the first of rate, rate / 2, ... whose step lowers the loss.

    objective(theta) gives the loss and its gradient, which is not zero.
    """
    loss, gradient = objective(theta)
    while objective(theta - rate * gradient)[0] >= loss:
        rate /= 2
    return rate
