"""Exercises for "Neural networks"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume


def draw_count_parameters_case(sampler: Sampler) -> tuple:
    return (sampler.draw_integers(sampler.draw_integer(2, 6), 1, 12).tolist(),)


@exercise(
    cases=[([2, 3, 1],), ([64, 32, 10],), ([5, 4],), ([3, 8, 8, 2],)],
    mistakes={
        "Those are the weights. Each unit has a bias too.": (
            lambda sizes: int(np.dot(sizes[:-1], sizes[1:]))
        ),
        "Biases belong to a layer's outputs, not to its inputs.": (
            lambda sizes: int(np.dot(sizes[:-1], sizes[1:]) + sum(sizes[:-1]))
        ),
    },
    generator=draw_count_parameters_case,
)
def count_parameters(sizes: list[int]) -> int:
    """Return how many weights and biases a network has.

    sizes holds the number of features, then of units in each layer.
    """
    return int(np.dot(sizes[:-1], sizes[1:]) + sum(sizes[1:]))


def draw_sigmoid_backward_case(sampler: Sampler) -> tuple:
    shape = sampler.draw_choice([(1,), (2,), (3,), (1, 2), (2, 2)])
    return sampler.draw_floats(shape), sampler.draw_floats(shape, step=1)


@exercise(
    cases=[
        (np.array([0.0, 2.0]), np.array([1.0, 3.0])),
        (np.array([-1.0, 0.5, 4.0]), np.array([2.0, -2.0, 1.0])),
        (np.array([[1.0, -3.0]]), np.array([[0.5, 10.0]])),
    ],
    mistakes={
        "That is the local derivative. The chain rule multiplies by g.": (
            lambda z, g: np.exp(-z) / (1 + np.exp(-z)) ** 2
        ),
        "The derivative's formula takes the sigmoid of z, not z.": (
            lambda z, g: g * z * (1 - z)
        ),
    },
    generator=draw_sigmoid_backward_case,
)
def sigmoid_backward(z: np.ndarray, g: np.ndarray) -> np.ndarray:
    """Return the gradient for z, if g is the gradient for sigmoid(z)."""
    s = 1 / (1 + np.exp(-z))
    return g * s * (1 - s)


def draw_layer_gradient_case(sampler: Sampler) -> tuple:
    sample_count, feature_count, unit_count = sampler.draw_integers(3, 1, 3)
    X, W = (
        sampler.draw_floats((sample_count, feature_count), -3, 3, 1),
        sampler.draw_floats((feature_count, unit_count), -1, 1),
    )
    assume((X @ W).all())  # ReLU has no derivative at 0.
    return X, W, sampler.draw_floats((sample_count, unit_count), -3, 3, 1)


@exercise(
    cases=[
        (
            np.array([[1.0, 2.0], [-1.0, 0.5]]),
            np.array([[1.0, -1.0], [0.5, 0.25]]),
            np.array([[1.0, 2.0], [3.0, 4.0]]),
        ),
        (
            np.array([[2.0], [-3.0], [1.0]]),
            np.array([[1.0, -2.0]]),
            np.array([[1.0, 1.0], [0.5, 2.0], [-1.0, 3.0]]),
        ),
        (
            np.array([[1.0, 0.0, 2.0]]),
            np.array([[1.0], [5.0], [1.0]]),
            np.array([[2.0]]),
        ),
    ],
    mistakes={
        "That skips the ReLU, which blocks g wherever a unit is off.": (
            lambda X, W, g: X.T @ g
        ),
        "A unit is on where X @ W is positive, whatever the sign of g.": (
            lambda X, W, g: X.T @ np.maximum(g, 0)
        ),
    },
    generator=draw_layer_gradient_case,
)
def layer_gradient(X: np.ndarray, W: np.ndarray, g: np.ndarray) -> np.ndarray:
    """Return the gradient for W, if g is the gradient for relu(X @ W)."""
    return X.T @ (g * (X @ W > 0))
