"""Exercises for "Nearest neighbors"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume_unique_minimum


def draw_weighted_guess_case(sampler: Sampler) -> tuple:
    neighbor_count = sampler.draw_integer(1, 5)
    return sampler.draw_floats(
        neighbor_count, 0.25, 4, 0.25
    ), sampler.draw_floats(neighbor_count, step=1)


@exercise(
    cases=[
        (np.array([1.0, 3.0]), np.array([10.0, 50.0])),
        (np.array([0.5, 1.0, 2.0]), np.array([7.0, 0.0, 14.0])),
        (np.array([2.0, 2.0, 2.0]), np.array([1.0, 2.0, 6.0])),
    ],
    mistakes={
        "That gives the far neighbors more weight. Weight by 1 / distance.": (
            lambda distances, targets: distances @ targets / distances.sum()
        ),
        "Divide by the sum of the weights, not by their number.": (
            lambda distances, targets: np.mean(targets / distances)
        ),
    },
    generator=draw_weighted_guess_case,
)
def weighted_guess(distances: np.ndarray, targets: np.ndarray) -> float:
    """Return the mean of the targets, each weighted by 1 / its distance.

    Every distance is above 0.
    """
    weights = 1 / distances
    return float(weights @ targets / weights.sum())


def draw_leave_one_out_case(sampler: Sampler) -> tuple:
    X = sampler.draw_floats(
        (sampler.draw_integer(2, 6), sampler.draw_integer(1, 3)), step=1
    )
    distances = np.sort(np.linalg.norm(X[:, None] - X, axis=2))
    assume_unique_minimum(distances[:, 1:])
    return X, sampler.draw_integers(len(X), 0, sampler.draw_integer(1, 2))


@exercise(
    cases=[
        (np.array([[0.0], [1.0], [3.0], [7.0]]), np.array([0, 0, 1, 1])),
        (
            np.array([[0.0, 0.0], [0.0, 1.0], [5.0, 0.0], [5.0, 1.0]]),
            np.array([0, 1, 0, 1]),
        ),
        (np.array([[1.0, 1.0], [2.0, 1.0], [9.0, 9.0]]), np.array([2, 2, 0])),
    ],
    mistakes={
        "Every row has found itself, at distance 0. Rule that out.": (
            lambda X, y: 1.0
        ),
    },
    generator=draw_leave_one_out_case,
)
def leave_one_out(X: np.ndarray, y: np.ndarray) -> float:
    """Return the accuracy of labeling each row by its nearest other row."""
    distances = ((X[:, None] - X) ** 2).sum(axis=2).astype(float)
    np.fill_diagonal(distances, np.inf)
    return float(np.mean(y[distances.argmin(axis=1)] == y))


def draw_hours_apart_case(sampler: Sampler) -> tuple:
    sample_count = sampler.draw_integer(1, 4)
    return sampler.draw_floats(sample_count, 0, 23.5), sampler.draw_floats(
        sample_count, 0, 23.5
    )


@exercise(
    cases=[
        (np.array([23.0, 1.0, 12.0]), np.array([1.0, 23.0, 15.0])),
        (np.array([0.0, 6.0]), np.array([12.0, 6.0])),
        (np.array([2.5]), np.array([20.0])),
    ],
    mistakes={
        "That never goes through midnight. Take the shorter way around.": (
            lambda a, b: np.abs(a - b)
        ),
        "That always goes the same way around the clock. Take the "
        "shorter of the two.": lambda a, b: (a - b) % 24,
    },
    generator=draw_hours_apart_case,
)
def hours_apart(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return how far each a is from its b, on a clock of 24 hours."""
    difference = np.abs(a - b)
    return np.minimum(difference, 24 - difference)
