"""Exercises for "Regularization"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume, assume_unique_minimum


def draw_ridge_weights_case(sampler: Sampler) -> tuple:
    data = sampler.draw_floats(
        (sampler.draw_integer(2, 4), sampler.draw_integer(2, 4)), -2, 2, 1
    )
    data[-1] -= data.sum(axis=0)  # Centers every column exactly.
    return data[:, 1:], data[:, 0], sampler.draw_float(0.5, 4)


@exercise(
    cases=[
        (np.array([[1.0], [-1.0]]), np.array([2.0, -2.0]), 2.0),
        (
            np.array([[1.0, 1.0], [0.0, 0.0], [-1.0, -1.0]]),
            np.array([3.0, 1.0, -4.0]),
            1.0,
        ),
        (
            np.array([[2.0, 0.0], [-1.0, 1.0], [-1.0, -1.0]]),
            np.array([1.0, 2.0, -3.0]),
            0.5,
        ),
    ],
    mistakes={
        "That adds the penalty to every entry. Add it only on the "
        "diagonal, with np.eye.": lambda A, y, penalty: np.linalg.lstsq(
            A.T @ A + penalty, A.T @ y
        )[0],
    },
    generator=draw_ridge_weights_case,
)
def ridge_weights(A: np.ndarray, y: np.ndarray, penalty: float) -> np.ndarray:
    """Return the ridge weights for a centered matrix and target."""
    return np.linalg.solve(A.T @ A + penalty * np.eye(A.shape[1]), A.T @ y)


def draw_silencing_penalty_case(sampler: Sampler) -> tuple:
    data = sampler.draw_floats(
        (sampler.draw_integer(2, 5), sampler.draw_integer(2, 4)), -3, 3, 1
    )
    data[-1] -= data.sum(axis=0)  # Centers every column exactly.
    return data[:, 1:], data[:, 0]


@exercise(
    cases=[
        (np.array([[1.0], [-1.0]]), np.array([3.0, -3.0])),
        (
            np.array([[1.0, 2.0], [0.0, -1.0], [-1.0, -1.0]]),
            np.array([-4.0, 3.0, 1.0]),
        ),
        (
            np.array([[2.0, 0.0], [-1.0, 1.0], [-1.0, -1.0]]),
            np.array([1.0, 2.0, -3.0]),
        ),
    ],
    mistakes={
        "A negative covariance counts too. Compare absolute values.": (
            lambda A, y: np.max(A.T @ y) / len(y)
        ),
        "A covariance is a mean, so divide by the number of samples.": (
            lambda A, y: np.abs(A.T @ y).max()
        ),
    },
    generator=draw_silencing_penalty_case,
)
def silencing_penalty(A: np.ndarray, y: np.ndarray) -> float:
    """Return the least penalty at which all the lasso's weights are 0.

    The matrix A and the target y are centered.
    """
    return float(np.abs(A.T @ y).max() / len(y))


def draw_cautious_penalty_case(sampler: Sampler) -> tuple:
    if sampler.draw_integer(0, 3) == 0:
        # Four folds at mean ± std give an exact margin, which a row can tie.
        means = sampler.draw_floats(sampler.draw_integer(2, 5), 3, 6, 1)
        assume_unique_minimum(means)
        stds = sampler.draw_floats(len(means), 0, 2, 2)
        errors = means[:, None] + np.outer(stds, [-1, 1, 1, -1])
        return 2.0 ** sampler.draw_permutation(len(errors)), errors
    errors = sampler.draw_floats(
        (sampler.draw_integer(2, 5), sampler.draw_integer(2, 6)), 1, 9, 1
    )
    penalties = 2.0 ** (sampler.draw_permutation(len(errors)) - 1)
    means = errors.mean(axis=1)
    assume_unique_minimum(means)
    # Keep cases in which the margin matters, but rounding error does not.
    margin = errors[means.argmin()].std() / np.sqrt(errors.shape[1])
    is_larger = penalties > penalties[means.argmin()]
    excess = means[is_larger] - means.min() - margin
    assume(np.any(abs(excess) <= margin / 2) and np.all(abs(excess) > 1e-6))
    return penalties, errors


@exercise(
    cases=[
        (
            np.array([1.0, 10.0, 100.0]),
            np.array([[4.0, 6.0], [5.0, 6.0], [8.0, 9.0]]),
        ),
        (
            np.array([0.1, 1.0, 10.0]),
            np.array([[9.0, 9.2, 9.4], [3.0, 3.1, 3.2], [3.5, 5.0, 6.5]]),
        ),
        (
            np.array([8.0, 4.0, 2.0, 1.0]),
            np.array([[7.0, 8.0], [5.0, 5.5], [3.0, 7.0], [4.0, 6.2]]),
        ),
    ],
    mistakes={
        "That is the penalty of least error. Look for a larger one that is "
        "nearly as good.": lambda penalties, errors: penalties[
            errors.mean(axis=1).argmin()
        ],
    },
    generator=draw_cautious_penalty_case,
)
def cautious_penalty(penalties: np.ndarray, errors: np.ndarray) -> float:
    """Return the largest penalty whose mean error is close to the best.

    errors has a row for each penalty and a column for each fold. Close
    means at most the best row's mean plus its std() / sqrt(folds).
    """
    means = errors.mean(axis=1)
    best = errors[means.argmin()]
    limit = best.mean() + best.std() / np.sqrt(len(best))
    return float(penalties[means <= limit].max())
