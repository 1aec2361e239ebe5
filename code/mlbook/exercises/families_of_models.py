"""Exercises for "Families of models"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume, assume_unique_minimum


def draw_update_case(sampler: Sampler) -> tuple:
    prior = sampler.draw_distributions(1, sampler.draw_integer(2, 4))[0]
    likelihood = sampler.draw_floats(len(prior), 0, 2, 0.25)
    assume(prior @ likelihood > 0)
    return prior, likelihood


@exercise(
    cases=[
        (np.array([0.5, 0.5]), np.array([0.1, 0.3])),
        (np.array([0.9, 0.1]), np.array([0.2, 0.6])),
        (np.array([0.5, 0.3, 0.2]), np.array([0.0, 2.0, 1.0])),
    ],
    mistakes={
        "These do not add up to 1. Divide by their sum.": (
            lambda prior, likelihood: prior * likelihood
        ),
        "That ignores how common each class is.": (
            lambda prior, likelihood: likelihood / likelihood.sum()
        ),
    },
    generator=draw_update_case,
)
def update(prior: np.ndarray, likelihood: np.ndarray) -> np.ndarray:
    """Return each class's probability once the evidence has been seen."""
    joint = prior * likelihood
    return joint / joint.sum()


def draw_copy_nearest_case(sampler: Sampler) -> tuple:
    x, new = (
        sampler.draw_floats(sampler.draw_integer(1, 6)),
        sampler.draw_float(-5, 5),
    )
    assume_unique_minimum(np.abs(x - new))
    return x, sampler.draw_integers(len(x), 0, 9), new


@exercise(
    cases=[
        (np.array([1.0, 4.0, 9.0]), np.array([7, 8, 9]), 5.0),
        (np.array([6.0, -2.0, 3.0, 0.0]), np.array([1, 0, 1, 0]), 2.5),
        (np.array([2.0, 8.0]), np.array([1, 0]), -4.0),
    ],
    mistakes={
        "That is the neighbor's index. Return its label.": (
            lambda x, y, new: np.abs(x - new).argmin()
        ),
        "A distance cannot be negative. Take absolute differences.": (
            lambda x, y, new: y[(x - new).argmin()]
        ),
    },
    generator=draw_copy_nearest_case,
)
def copy_nearest(x: np.ndarray, y: np.ndarray, new: float) -> int:
    """Return the label of the number in x that is closest to new."""
    return int(y[np.argmin(np.abs(x - new))])


def draw_least_risk_case(sampler: Sampler) -> tuple:
    losses = sampler.draw_floats(sampler.draw_integer(2, 5), 0, 6)
    W, penalty = (
        sampler.draw_floats((len(losses), sampler.draw_integer(1, 3)), -2, 2),
        sampler.draw_choice([0.0, 0.25, 0.5, 1.0, 2.0]),
    )
    assume_unique_minimum(losses + penalty * (W**2).sum(axis=1))
    return losses, W, penalty


@exercise(
    cases=[
        (np.array([0.0, 1.0]), np.array([[3.0, -3.0], [1.0, 0.0]]), 0.1),
        (np.array([0.0, 1.0]), np.array([[3.0, -3.0], [1.0, 0.0]]), 0.01),
        (np.array([0.2, 0.5, 4.0]), np.array([[-4.0], [1.0], [0.0]]), 1.0),
        (np.array([1.0, 2.0]), np.array([[1.0], [-3.0]]), 1.0),
    ],
    mistakes={
        "That is the least empirical risk. Add the penalty.": (
            lambda losses, W, penalty: losses.argmin()
        ),
        "Square the weights, or negative ones will reduce the risk.": (
            lambda losses, W, penalty: (losses + penalty * W.sum(1)).argmin()
        ),
    },
    generator=draw_least_risk_case,
)
def least_risk(losses: np.ndarray, W: np.ndarray, penalty: float) -> int:
    """Return the index of the model with the least structural risk.

    Model i has the training loss losses[i] and the weights W[i].
    """
    return int(np.argmin(losses + penalty * (W**2).sum(axis=1)))
