"""Exercises for "Explanation and fairness"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume


def draw_implied_precision_case(sampler: Sampler) -> tuple:
    return (
        sampler.draw_probability(),
        sampler.draw_float(0.125, 1, 0.125),
        sampler.draw_float(0, 1, 0.125),
    )


@exercise(
    cases=[(0.3, 0.6, 0.1), (0.1, 0.6, 0.1), (0.5, 0.9, 0.0), (0.2, 1.0, 1.0)],
    mistakes={
        "Weight each rate by the proportion that it applies to.": (
            lambda base, tpr, fpr: tpr / (tpr + fpr)
        ),
        "False positives come from the negatives, a proportion 1 - base.": (
            lambda base, tpr, fpr: base * tpr / (base * tpr + fpr)
        ),
    },
    generator=draw_implied_precision_case,
)
def implied_precision(base: float, tpr: float, fpr: float) -> float:
    """Return a group's precision, from its base rate and its two rates."""
    true_positives, false_positives = base * tpr, (1 - base) * fpr
    return true_positives / (true_positives + false_positives)


def draw_threshold_for_case(sampler: Sampler) -> tuple:
    y = sampler.draw_integers(sampler.draw_integer(1, 9), 0, 1)
    assume(y.any())
    return (
        sampler.draw_probabilities(len(y)),
        y,
        sampler.draw_float(0.125, 1, 0.125),
    )


@exercise(
    cases=[
        (np.array([0.9, 0.8, 0.6, 0.4, 0.2]), np.array([1, 0, 1, 1, 1]), 0.5),
        (np.array([0.1, 0.7, 0.3, 0.5]), np.array([1, 1, 0, 1]), 0.7),
        (np.array([0.2, 0.9, 0.4]), np.array([0, 1, 1]), 1.0),
    ],
    mistakes={
        "Only the rows whose label is 1 count toward this rate.": (
            lambda p, y, rate: np.sort(p)[-int(np.ceil(rate * len(p)))]
        ),
        "Round the number of people up, or the rate falls short.": (
            lambda p, y, rate: np.sort(p[y == 1])[-int(rate * y.sum())]
        ),
    },
    generator=draw_threshold_for_case,
)
def threshold_for(p: np.ndarray, y: np.ndarray, rate: float) -> float:
    """Return the highest threshold with at least this true positive rate.

    A row is selected when its p is at or above the threshold.
    """
    descending = np.sort(p[y == 1])[::-1]
    required_count = int(np.ceil(round(rate * len(descending), 9)))
    return float(descending[required_count - 1])


def draw_shuffle_together_case(sampler: Sampler) -> tuple:
    sample_count, feature_count = (
        sampler.draw_integer(1, 4),
        sampler.draw_integer(1, 4),
    )
    X = np.arange(sample_count * feature_count).reshape(
        sample_count, feature_count
    )
    return (
        X,
        sampler.draw_permutation(feature_count)[
            : sampler.draw_integer(1, feature_count)
        ].tolist(),
        sampler.draw_permutation(sample_count),
    )


@exercise(
    cases=[
        (np.arange(12).reshape(4, 3), [0, 2], np.array([2, 0, 3, 1])),
        (np.arange(6).reshape(3, 2), [1], np.array([1, 2, 0])),
        (np.arange(8).reshape(2, 4), [1, 2, 3], np.array([1, 0])),
    ],
    mistakes={
        "That moves whole rows. The other columns must stay put.": (
            lambda X, columns, order: X[order]
        ),
        "Return the whole table, not only the moved columns.": (
            lambda X, columns, order: X[order][:, columns]
        ),
    },
    generator=draw_shuffle_together_case,
)
def shuffle_together(
    X: np.ndarray, columns: list[int], order: np.ndarray
) -> np.ndarray:
    """Return a copy of X in which row i takes these columns from row order[i].

    Its other columns are unchanged.
    """
    shuffled = X.copy()
    shuffled[:, columns] = X[order][:, columns]
    return shuffled
