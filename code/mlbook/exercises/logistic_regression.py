"""Exercises for "Logistic regression"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume_unique_minimum


def draw_after_one_more_case(sampler: Sampler) -> tuple:
    return sampler.draw_probability(), sampler.draw_float()


@exercise(
    cases=[(0.5, 0.0), (0.2, np.log(4)), (0.9, -1.0), (0.01, 2.0)],
    mistakes={
        "The weight multiplies the odds, not the probability.": (
            lambda p, weight: p * np.exp(weight)
        ),
        "Those are the new odds. Turn them back into a probability.": (
            lambda p, weight: p / (1 - p) * np.exp(weight)
        ),
    },
    generator=draw_after_one_more_case,
)
def after_one_more(p: float, weight: float) -> float:
    """Return what probability p becomes when a feature goes up by 1."""
    odds = p / (1 - p) * np.exp(weight)
    return float(odds / (1 + odds))


def draw_log_softmax_case(sampler: Sampler) -> tuple:
    return (
        sampler.draw_floats(sampler.draw_integer(1, 4))
        * sampler.draw_choice([1, 1, 500])
        + sampler.draw_choice([0, 0, 2000, -2000]),
    )


@exercise(
    cases=[
        (np.array([0.0, 0.0]),),
        (np.array([1.0, 2.0, 3.0]),),
        (np.array([1000.0, 0.0, 999.0]),),
        (np.array([-2000.0, -2001.0]),),
    ],
    mistakes={
        "Shifting is the first step. Now subtract the log of the sum of "
        "the exponentials.": lambda scores: scores - scores.max(),
    },
    generator=draw_log_softmax_case,
)
def log_softmax(scores: np.ndarray) -> np.ndarray:
    """Return the log of each class's probability, for one row of scores.

    The answer must be finite, even for scores in the thousands.
    """
    shifted = scores - scores.max()
    return shifted - np.log(np.exp(shifted).sum())


def draw_answer_or_pass_case(sampler: Sampler) -> tuple:
    probabilities = sampler.draw_distributions(
        sampler.draw_integer(1, 4), sampler.draw_integer(2, 4)
    )
    assume_unique_minimum(-probabilities)
    return probabilities, sampler.draw_float(0.375, 1, 0.125)


@exercise(
    cases=[
        (np.array([[0.9, 0.1], [0.4, 0.6], [0.05, 0.95]]), 0.8),
        (np.array([[0.2, 0.5, 0.3], [0.1, 0.1, 0.8]]), 0.5),
        (np.array([[0.25, 0.25, 0.3, 0.2]]), 0.9),
    ],
    mistakes={
        "A probability equal to the level is enough to answer.": (
            lambda P, level: np.where(P.max(1) > level, P.argmax(1), -1)
        ),
        "That always answers. Give -1 where the model is unsure.": (
            lambda P, level: P.argmax(axis=1)
        ),
    },
    generator=draw_answer_or_pass_case,
)
def answer_or_pass(P: np.ndarray, level: float) -> np.ndarray:
    """Return each row's likeliest class, or -1 if it is below the level.

    P has a row for each example, holding each class's probability.
    """
    return np.where(P.max(axis=1) >= level, P.argmax(axis=1), -1)
