"""Exercises for "Kinds of learning"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler


def draw_average_surprise_case(sampler: Sampler) -> tuple:
    sample_count = sampler.draw_integer(1, 6)
    return sampler.draw_integers(
        sample_count, 0, 1
    ), sampler.draw_probabilities(sample_count)


@exercise(
    cases=[
        (np.array([1, 0]), np.array([0.9, 0.2])),
        (np.array([0, 0, 1]), np.array([0.5, 0.99, 0.6])),
        (np.array([1, 1, 1, 0]), np.array([0.1, 0.7, 0.8, 0.3])),
    ],
    mistakes={
        "Where the label is 0, the probability of the truth is 1 - p.": (
            lambda y, p: -np.mean(np.log(p))
        ),
        "The logarithm of a probability is negative. Flip the sign.": (
            lambda y, p: np.mean(np.log(np.where(y == 1, p, 1 - p)))
        ),
    },
    generator=draw_average_surprise_case,
)
def average_surprise(y: np.ndarray, p: np.ndarray) -> float:
    """Return the mean cross-entropy. p is each P(class 1).

    Every p lies strictly between 0 and 1.
    """
    true_class_probability = np.where(y == 1, p, 1 - p)
    return float(-np.mean(np.log(true_class_probability)))


def draw_discounted_return_case(sampler: Sampler) -> tuple:
    return sampler.draw_integers(
        sampler.draw_integer(1, 6), -5, 9
    ).tolist(), sampler.draw_float(0, 1, 0.25)


@exercise(
    cases=[([1, 1, 1], 0.5), ([0, 0, 10], 0.9), ([4, -2, 0, 8], 0.25)],
    mistakes={
        "The first reward comes now, so it is not discounted.": (
            lambda rewards, discount: sum(
                discount ** (t + 1) * r for t, r in enumerate(rewards)
            )
        ),
        "Multiply by the discount once for every step of delay.": (
            lambda rewards, discount: rewards[0] + discount * sum(rewards[1:])
        ),
    },
    generator=draw_discounted_return_case,
)
def discounted_return(rewards: list[float], discount: float) -> float:
    """Return the discounted sum. The first reward is undiscounted."""
    return sum(discount**t * r for t, r in enumerate(rewards))


def draw_action_values_case(sampler: Sampler) -> tuple:
    arm_count, step_count = (
        sampler.draw_integer(1, 4),
        sampler.draw_integer(1, 8),
    )
    return (
        sampler.draw_integers(step_count, 0, arm_count - 1),
        sampler.draw_integers(step_count, -1, 3),
        arm_count,
    )


@exercise(
    cases=[
        (np.array([0, 1, 1, 0, 1]), np.array([1, 0, 1, 1, 1]), 2),
        (np.array([2, 2, 0]), np.array([1, 0, 1]), 3),
        (np.array([0, 0, 0, 0]), np.array([0, 1, 0, 0]), 2),
    ],
    mistakes={
        "Those are total wins. Divide each by that arm's tries.": (
            lambda arms, rewards, k: np.bincount(arms, rewards, k)
        ),
        "Divide by the pulls of that arm, not by all the pulls.": (
            lambda arms, rewards, k: np.bincount(arms, rewards, k) / len(arms)
        ),
    },
    generator=draw_action_values_case,
)
def action_values(arms: np.ndarray, rewards: np.ndarray, k: int) -> np.ndarray:
    """Return the mean reward of each of k arms, or 0 if never pulled.

    Pull number t was of arm arms[t], and paid rewards[t].
    """
    Q = np.zeros(k)
    for arm in np.unique(arms):
        Q[arm] = rewards[arms == arm].mean()
    return Q
