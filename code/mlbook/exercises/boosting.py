"""Exercises for "Boosting"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume


def draw_rebalance_case(sampler: Sampler) -> tuple:
    weights = sampler.draw_distributions(1, sampler.draw_integer(2, 5))[0]
    assume(weights.all())
    return weights, sampler.draw_labels(len(weights)) == 1


@exercise(
    cases=[
        (np.full(4, 0.25), np.array([True, False, False, False])),
        (np.array([0.1, 0.2, 0.3, 0.4]), np.array([True, True, False, False])),
        (np.array([0.5, 0.1, 0.4]), np.array([False, True, False])),
    ],
    mistakes={
        "Each group adds up to 1. It should add up to one half.": (
            lambda w, wrong: w / np.where(wrong, w @ wrong, w @ ~wrong)
        ),
        "Keep the proportions within each group; do not make them equal.": (
            lambda w, wrong: 0.5 / np.where(wrong, wrong.sum(), (~wrong).sum())
        ),
    },
    generator=draw_rebalance_case,
)
def rebalance(weights: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    """Rescale the wrong rows to weigh 0.5 in all, and the others too."""
    totals = np.where(wrong, weights[wrong].sum(), weights[~wrong].sum())
    return weights / (2 * totals)


def draw_absolute_targets_case(sampler: Sampler) -> tuple:
    sample_count = sampler.draw_integer(1, 6)
    return sampler.draw_floats(sample_count, -2, 2), sampler.draw_floats(
        sample_count, -2, 2
    )


@exercise(
    cases=[
        (np.array([3.0, 1.0, 500.0]), np.array([2.0, 4.0, 5.0])),
        (np.array([2.0, -1.0]), np.array([2.0, 0.5])),
        (np.array([0.1, 0.2]), np.array([0.0, 0.0])),
    ],
    mistakes={
        "Those are the residuals, which belong to the squared error.": (
            lambda y, scores: y - scores
        ),
        "That is the gradient. The tree should point the other way.": (
            lambda y, scores: np.sign(scores - y)
        ),
    },
    generator=draw_absolute_targets_case,
)
def absolute_targets(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Return the negative gradient of |y - scores|; 0 at a tie."""
    return np.sign(y - scores)


def draw_trees_kept_case(sampler: Sampler) -> tuple:
    round_count = sampler.draw_integer(1, 12)
    trend = np.arange(round_count, 0, -1) // 2
    losses = trend + sampler.draw_floats(round_count, 1, 4, 1)
    return losses.tolist(), sampler.draw_integer(1, 3)


@exercise(
    cases=[
        ([9.0, 7.0, 8.0, 8.5, 3.0], 2),
        ([9.0, 7.0, 8.0, 8.5, 3.0], 3),
        ([5.0, 4.0, 4.0, 4.0, 1.0], 2),
        ([2.0, 3.0, 4.0], 5),
    ],
    mistakes={
        "That looks at rounds that would never have run.": (
            lambda losses, patience: np.argmin(losses) + 1
        ),
    },
    generator=draw_trees_kept_case,
)
def trees_kept(losses: list[float], patience: int) -> int:
    """Return the number of trees that early stopping keeps.

    losses[0] is the validation loss with one tree. Stop after patience
    rounds in a row that fail to beat the best so far.
    """
    best_index = 0
    for index, loss in enumerate(losses):
        if loss < losses[best_index]:
            best_index = index
        if index - best_index >= patience:
            break
    return best_index + 1
