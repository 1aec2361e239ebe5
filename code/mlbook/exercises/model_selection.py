"""Exercises for "Model selection"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume, assume_unique_minimum


def draw_tries_needed_case(sampler: Sampler) -> tuple:
    share, chance = (
        sampler.draw_probability() / sampler.draw_choice([1, 1, 4]),
        sampler.draw_probability(),
    )
    if sampler.draw_integer(0, 4) == 0:
        return share, share  # One trial reaches chance exactly.
    # Near any other integer, rounding error would decide the result.
    trial_count = np.log(1 - chance) / np.log(1 - share)
    assume(abs(trial_count - round(trial_count)) > 1e-6)
    return share, chance


@exercise(
    cases=[(0.05, 0.95), (0.5, 0.9), (0.01, 0.5), (0.2, 0.99)],
    mistakes={
        "That rounds down, and so falls just short.": (
            lambda share, chance: int(np.log(1 - chance) / np.log(1 - share))
        ),
        "Probabilities of success do not add across trials. Multiply the "
        "probabilities of failure.": lambda share, chance: np.ceil(
            chance / share
        ),
    },
    generator=draw_tries_needed_case,
)
def tries_needed(share: float, chance: float) -> int:
    """Return the fewest random trials that find a good candidate.

    Each trial succeeds with probability share. The probability of at least
    one success must be chance or more.
    """
    return int(np.ceil(np.log(1 - chance) / np.log(1 - share)))


def draw_leaked_share_case(sampler: Sampler) -> tuple:
    indices = sampler.draw_permutation(sampler.draw_integer(2, 9))
    train_size = sampler.draw_integer(1, len(indices) - 1)
    return (
        sampler.draw_integers(len(indices), 3, 7),
        indices[:train_size],
        indices[train_size:],
    )


@exercise(
    cases=[
        (np.array([1, 1, 2, 3, 3, 4]), np.array([0, 2, 3]), np.array([1, 5])),
        (np.array([7, 7, 7, 7, 8]), np.array([0]), np.array([1, 2, 3, 4])),
        (np.array([5, 5, 6, 6]), np.array([0, 1]), np.array([2, 3])),
    ],
    mistakes={
        "That looks for shared rows. Look up each row's group first.": (
            lambda groups, train, test: np.isin(test, train).mean()
        ),
        "That averages over the training rows. Average over the test rows.": (
            lambda groups, train, test: np.mean(
                np.isin(groups[train], groups[test])
            )
        ),
    },
    generator=draw_leaked_share_case,
)
def leaked_share(
    groups: np.ndarray, train: np.ndarray, test: np.ndarray
) -> float:
    """Return the proportion of test rows whose group occurs in train.

    train and test hold indices, and groups has a value for each row.
    """
    return float(np.isin(groups[test], groups[train]).mean())


def draw_simplest_good_case(sampler: Sampler) -> tuple:
    if sampler.draw_integer(0, 3) == 0:
        # Four folds at mean ± std give an exact margin, which a row can tie.
        means = sampler.draw_floats(sampler.draw_integer(2, 5), 3, 6, 1)
        assume_unique_minimum(means)
        stds = sampler.draw_floats(len(means), 0, 2, 2)
        errors = means[:, None] + np.outer(stds, [-1, 1, 1, -1])
        return (errors,)
    errors = sampler.draw_floats(
        (sampler.draw_integer(2, 5), sampler.draw_integer(2, 6)), 1, 9, 1
    )
    means = errors.mean(axis=1)
    assume_unique_minimum(means)
    # Keep cases in which the margin matters, but rounding error does not.
    margin = errors[means.argmin()].std() / np.sqrt(errors.shape[1])
    excess = means[: means.argmin()] - means.min() - margin
    assume(np.any(abs(excess) <= margin / 2) and np.all(abs(excess) > 1e-6))
    return (errors,)


@exercise(
    cases=[
        (np.array([[9.0, 9.4], [5.2, 5.6], [4.0, 6.0], [5.0, 5.4]]),),
        (np.array([[3.0, 3.1, 3.2], [1.0, 1.1, 1.2], [2.0, 2.1, 2.2]]),),
        (np.array([[6.5, 6.5, 6.5], [5.9, 5.9, 5.9], [3.0, 5.0, 7.0]]),),
    ],
    mistakes={
        "That is the setting of least error. A simpler one may be close "
        "enough.": lambda errors: errors.mean(axis=1).argmin(),
        "That allows a whole standard deviation. Divide it by the square "
        "root of the number of folds.": lambda errors: np.argmax(
            errors.mean(axis=1)
            <= errors.mean(axis=1).min()
            + errors[errors.mean(axis=1).argmin()].std()
        ),
    },
    generator=draw_simplest_good_case,
)
def simplest_good(errors: np.ndarray) -> int:
    """Return the first row whose mean is within a margin of the least.

    errors has a row for each setting, simplest first, and a column for
    each fold. The margin is the best row's std() / sqrt(number of folds).
    """
    means = errors.mean(axis=1)
    margin = errors[means.argmin()].std() / np.sqrt(errors.shape[1])
    return int(np.flatnonzero(means <= means.min() + margin)[0])
