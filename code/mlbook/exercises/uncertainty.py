"""Exercises for "Uncertainty"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume


def draw_brier_skill_case(sampler: Sampler) -> tuple:
    y = sampler.draw_labels(sampler.draw_integer(2, 7))
    return y, sampler.draw_floats(len(y), 0, 1, 0.125)


@exercise(
    cases=[
        (np.array([1, 0, 0, 0]), np.array([0.9, 0.2, 0.1, 0.0])),
        (np.array([1, 0, 1]), np.array([0.1, 0.9, 0.3])),
        (np.array([1, 1, 0, 0, 0]), np.full(5, 0.4)),
    ],
    mistakes={
        "That is the proportion of error that remains. Subtract from 1.": (
            lambda y, p: np.mean((p - y) ** 2) / np.var(y)
        ),
        "The baseline predicts the mean of y, not one half.": (
            lambda y, p: 1 - np.mean((p - y) ** 2) / 0.25
        ),
    },
    generator=draw_brier_skill_case,
)
def brier_skill(y: np.ndarray, p: np.ndarray) -> float:
    """Return the proportion of the baseline's Brier score that p removes.

    The baseline gives every row the same probability, the mean of y.
    """
    baseline = np.mean((y.mean() - y) ** 2)
    return float(1 - np.mean((p - y) ** 2) / baseline)


def draw_group_margins_case(sampler: Sampler) -> tuple:
    groups, coverage = (
        sampler.draw_labels(
            sampler.draw_integer(2, 12), sampler.draw_integer(1, 3)
        ),
        sampler.draw_float(0.5, 0.875, 0.125),
    )
    group_sizes = np.bincount(groups)
    assume(np.all((group_sizes + 1) * coverage <= group_sizes))
    return sampler.draw_floats(len(groups), 0, 9, 1), groups, coverage


@exercise(
    cases=[
        (
            np.array([3.0, 1.0, 20.0, 2.0, 50.0, 10.0]),
            np.array([0, 0, 1, 0, 1, 1]),
            0.5,
        ),
        (np.array([7.0, 1, 4, 2, 6, 3, 5]), np.zeros(7, dtype=int), 0.75),
        (
            np.array([9.0, 1, 8, 2, 7, 3, 6, 4]),
            np.array([0, 1, 0, 1, 0, 1, 0, 1]),
            0.75,
        ),
    ],
    mistakes={
        "The rank comes from n + 1, not from n.": (
            lambda errors, groups, coverage: [
                np.quantile(
                    errors[groups == k], coverage, method="inverted_cdf"
                )
                for k in range(groups.max() + 1)
            ]
        ),
    },
    generator=draw_group_margins_case,
)
def group_margins(
    errors: np.ndarray, groups: np.ndarray, coverage: float
) -> np.ndarray:
    """Return a conformal margin for each of the groups 0, 1, 2, ...

    Every group has enough rows for the coverage.
    """
    margins = []
    for group in range(groups.max() + 1):
        group_errors = np.sort(errors[groups == group])
        rank = int(np.ceil(round((len(group_errors) + 1) * coverage, 9)))
        margins.append(group_errors[rank - 1])
    return np.array(margins)


def draw_judge_sets_case(sampler: Sampler) -> tuple:
    sample_count, class_count = (
        sampler.draw_integer(1, 5),
        sampler.draw_integer(2, 4),
    )
    return sampler.draw_integers(
        (sample_count, class_count), 0, 1
    ) == 1, sampler.draw_integers(sample_count, 0, class_count - 1)


@exercise(
    cases=[
        (np.array([[True, False], [True, True]]), np.array([1, 1])),
        (np.array([[False, False, False]]), np.array([2])),
        (
            np.array([[True, True, True], [False, True, False]] * 2),
            np.array([0, 1, 2, 0]),
        ),
    ],
    mistakes={
        "A set covers only if it holds the true class, not just any.": (
            lambda sets, y: (sets.any(axis=1).mean(), sets.sum(axis=1).mean())
        ),
        "Count the classes in each row before you average.": (
            lambda sets, y: (sets[np.arange(len(y)), y].mean(), sets.mean())
        ),
    },
    generator=draw_judge_sets_case,
)
def judge_sets(sets: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Return the coverage of the sets, and their average size.

    sets[i, c] is True if the set for row i holds class c.
    """
    is_covered = sets[np.arange(len(y)), y]
    return float(is_covered.mean()), float(sets.sum(axis=1).mean())
