"""Exercises for "What is machine learning?"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler


def draw_accuracy_case(sampler: Sampler) -> tuple:
    sample_count, max_label = (
        sampler.draw_integer(1, 8),
        sampler.draw_integer(1, 2),
    )
    return sampler.draw_integers(
        sample_count, 0, max_label
    ), sampler.draw_integers(sample_count, 0, max_label)


@exercise(
    cases=[
        (np.array([1, 0, 1, 1]), np.array([1, 0, 0, 1])),
        (np.array([0, 0, 1]), np.array([0, 0, 1])),
        (np.array([1, 1, 0, 0, 0]), np.array([0, 1, 1, 1, 0])),
    ],
    mistakes={
        "That is the number of correct predictions. Divide it by n.": (
            lambda y, predicted: np.sum(y == predicted)
        ),
        "That is the loss. Accuracy counts correct predictions.": (
            lambda y, predicted: np.mean(y != predicted)
        ),
    },
    generator=draw_accuracy_case,
)
def accuracy(y: np.ndarray, predicted: np.ndarray) -> float:
    """Return the proportion of the predictions that equal their labels."""
    return float(np.mean(y == predicted))


def draw_middle_threshold_case(sampler: Sampler) -> tuple:
    y = sampler.draw_labels(sampler.draw_integer(2, 7))
    return sampler.draw_float() + (2 * y - 1) * sampler.draw_floats(
        len(y), 0.5, 4
    ), y


@exercise(
    cases=[
        (np.array([1.0, 2.0, 6.0, 9.0]), np.array([0, 0, 1, 1])),
        (np.array([5.0, -3.0, 8.0, 0.0, -1.0]), np.array([1, 0, 1, 0, 0])),
        (np.array([0.5, 0.1]), np.array([1, 0])),
    ],
    mistakes={
        "That is halfway between the two classes' averages. Use the "
        "points at the edges of the gap.": (
            lambda x, y: (x[y == 0].mean() + x[y == 1].mean()) / 2
        ),
        "Those are the outer ends. The gap runs from the largest 0 to "
        "the smallest 1.": lambda x, y: (x.min() + x.max()) / 2,
    },
    generator=draw_middle_threshold_case,
)
def middle_threshold(x: np.ndarray, y: np.ndarray) -> float:
    """Return the middle of the gap between class 0 and class 1.

    Every point of class 0 lies below every point of class 1.
    """
    return float(x[y == 0].max() + x[y == 1].min()) / 2


def draw_group_loss_case(sampler: Sampler) -> tuple:
    centers = sampler.draw_floats(
        (sampler.draw_integer(1, 3), sampler.draw_integer(1, 3)), step=1
    )
    labels = sampler.draw_integers(
        sampler.draw_integer(1, 4), 0, len(centers) - 1
    )
    return (
        sampler.draw_floats((len(labels), centers.shape[1]), step=1),
        labels,
        centers,
    )


@exercise(
    cases=[
        (
            np.array([[0.0, 0.0], [4.0, 0.0], [9.0, 9.0]]),
            np.array([0, 0, 1]),
            np.array([[2.0, 0.0], [9.0, 6.0]]),
        ),
        (np.array([[3.0, 4.0]]), np.array([0]), np.array([[0.0, 0.0]])),
        (
            np.array([[1.0, 1.0, 1.0], [5.0, 5.0, 7.0]]),
            np.array([1, 0]),
            np.array([[5.0, 5.0, 5.0], [1.0, 1.0, 1.0]]),
        ),
    ],
    mistakes={
        "That is the total. Divide it by the number of points.": (
            lambda points, labels, centers: np.sum(
                (points - centers[labels]) ** 2
            )
        ),
        "That averages over the coordinates too. Add up each row "
        "first.": lambda points, labels, centers: np.mean(
            (points - centers[labels]) ** 2
        ),
    },
    generator=draw_group_loss_case,
)
def group_loss(
    points: np.ndarray, labels: np.ndarray, centers: np.ndarray
) -> float:
    """Return the average squared distance from a point to its center."""
    differences = points - centers[labels]
    return float((differences**2).sum(axis=1).mean())
