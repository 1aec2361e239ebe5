"""Exercises for "Measuring performance"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume


def draw_balanced_accuracy_case(sampler: Sampler) -> tuple:
    sample_count, max_label = (
        sampler.draw_integer(1, 9),
        sampler.draw_integer(1, 3),
    )
    return sampler.draw_integers(
        sample_count, 0, max_label
    ), sampler.draw_integers(sample_count, 0, max_label)


@exercise(
    cases=[
        (np.array([1, 1, 0, 0, 0, 0]), np.array([1, 0, 0, 0, 0, 1])),
        (np.array([0, 0, 0, 1]), np.array([0, 0, 0, 0])),
        (np.array([0, 1, 1, 2, 2, 2]), np.array([0, 1, 0, 2, 2, 1])),
    ],
    mistakes={
        "That is plain accuracy, in which a large class counts for more. "
        "Score each class by itself first.": (
            lambda y, predicted: np.mean(y == predicted)
        ),
        "Those are precisions. Pick each class's rows by the true "
        "label.": lambda y, predicted: np.mean(
            [np.mean(y[predicted == c] == c) for c in np.unique(predicted)]
        ),
    },
    generator=draw_balanced_accuracy_case,
)
def balanced_accuracy(y: np.ndarray, predicted: np.ndarray) -> float:
    """Return the mean of the recalls of all the classes in y."""
    recalls = [np.mean(predicted[y == c] == c) for c in np.unique(y)]
    return float(np.mean(recalls))


def draw_precision_at_case(sampler: Sampler) -> tuple:
    return (
        sampler.draw_float(0.125, 1, 0.125),
        sampler.draw_float(0, 1, 0.125),
        sampler.draw_probability(),
    )


@exercise(
    cases=[(0.9, 0.1, 0.5), (0.99, 0.01, 0.001), (0.6, 0.2, 0.05)],
    mistakes={
        "That holds only for classes of equal size. Weight each rate by "
        "its class's proportion.": lambda found, false_rate, share: (
            found / (found + false_rate)
        ),
        "False positives come only from the negatives, whose proportion "
        "is 1 - share.": lambda found, false_rate, share: (
            found * share / (found * share + false_rate)
        ),
    },
    generator=draw_precision_at_case,
)
def precision_at(found: float, false_rate: float, share: float) -> float:
    """Return a classifier's precision in a population.

    found is the recall, false_rate is the false positive rate, and share
    is the proportion of the population that is positive.
    """
    tp = found * share
    fp = false_rate * (1 - share)
    return tp / (tp + fp)


def draw_threshold_for_recall_case(sampler: Sampler) -> tuple:
    y = sampler.draw_integers(sampler.draw_integer(1, 9), 0, 1)
    assume(y.any())
    return (
        y,
        sampler.draw_probabilities(len(y)),
        sampler.draw_float(0.125, 1, 0.125),
    )


@exercise(
    cases=[
        (np.array([1, 0, 1, 1, 0]), np.array([0.9, 0.8, 0.7, 0.4, 0.2]), 0.6),
        (np.array([0, 1, 1, 0, 1]), np.array([0.1, 0.3, 0.8, 0.6, 0.5]), 1.0),
        (np.array([1, 1, 0, 1, 1]), np.array([0.2, 0.9, 0.7, 0.6, 0.4]), 0.5),
    ],
    mistakes={
        "That is the lowest threshold that will do. A higher one reaches "
        "the goal with fewer false positives.": lambda y, p, goal: p.min(),
        "That finds every positive, which may be more than the goal "
        "asks.": lambda y, p, goal: p[y == 1].min(),
    },
    generator=draw_threshold_for_recall_case,
)
def threshold_for_recall(y: np.ndarray, p: np.ndarray, goal: float) -> float:
    """Return the highest value in p that gives a recall of goal or more.

    A case is flagged when its p is at or above the threshold.
    """
    thresholds = [t for t in p if np.mean(p[y == 1] >= t) >= goal]
    return float(max(thresholds))
