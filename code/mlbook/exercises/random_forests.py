"""Exercises for "Random forests"."""

from math import comb

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume


def draw_majority_right_case(sampler: Sampler) -> tuple:
    return 2 * sampler.draw_integer(0, 7) + 1, sampler.draw_float(0, 1, 0.125)


@exercise(
    cases=[(3, 0.7), (1, 0.6), (11, 0.6), (25, 0.4)],
    mistakes={
        "That is the probability that all are right. A majority is enough.": (
            lambda voters, p: p**voters
        ),
        "That counts only the narrowest majority. Add the larger ones.": (
            lambda voters, p: (
                comb(voters, voters // 2) * p * (p * (1 - p)) ** (voters // 2)
            )
        ),
    },
    generator=draw_majority_right_case,
)
def majority_right(voters: int, p: float) -> float:
    """Return the probability that most of an odd number of voters are right.

    Each is right with probability p, independently of the others.
    """
    return sum(
        comb(voters, k) * p**k * (1 - p) ** (voters - k)
        for k in range(voters // 2 + 1, voters + 1)
    )


def draw_out_of_bag_means_case(sampler: Sampler) -> tuple:
    shape = sampler.draw_integer(1, 4), sampler.draw_integer(1, 3)
    oob_mask = sampler.draw_integers(shape, 0, 1) == 1
    assume(oob_mask.any(axis=0).all())
    return sampler.draw_floats(shape, step=1), oob_mask


@exercise(
    cases=[
        (
            np.array([[1.0, 9.0], [3.0, 5.0], [8.0, 7.0]]),
            np.array([[True, False], [True, True], [False, False]]),
        ),
        (
            np.array([[2.0, 4.0, 6.0], [4.0, 0.0, 1.0]]),
            np.array([[True, False, True], [False, True, False]]),
        ),
        (np.array([[1.0], [2.0], [6.0]]), np.array([[False], [True], [True]])),
    ],
    mistakes={
        "That lets every tree vote, even those that saw the row.": (
            lambda answers, left_out: answers.mean(axis=0)
        ),
        "Divide by the number of trees that left the row out, not by "
        "the number of all trees.": (
            lambda answers, left_out: (answers * left_out).mean(axis=0)
        ),
    },
    generator=draw_out_of_bag_means_case,
)
def out_of_bag_means(answers: np.ndarray, left_out: np.ndarray) -> np.ndarray:
    """Return each row's mean prediction from its out-of-bag trees.

    Entry [m, i] of both matrices is about tree m and training row i. Every
    training row was left out by at least one tree.
    """
    return (answers * left_out).sum(axis=0) / left_out.sum(axis=0)


def draw_agreement_case(sampler: Sampler) -> tuple:
    return (
        sampler.draw_integers(
            (sampler.draw_integer(1, 5), sampler.draw_integer(1, 4)),
            0,
            sampler.draw_integer(1, 3),
        ),
    )


@exercise(
    cases=[
        (np.array([[0, 1], [0, 2], [0, 2]]),),
        (np.array([[3, 1, 0], [3, 2, 5], [1, 0, 5], [3, 4, 5]]),),
        (np.array([[7, 7]]),),
    ],
    mistakes={
        "That is the number of votes. Make it a proportion of the trees.": (
            lambda answers: [np.bincount(a).max() for a in answers.T]
        ),
        "That is the winning class. Return its proportion of the votes.": (
            lambda answers: [np.bincount(a).argmax() for a in answers.T]
        ),
    },
    generator=draw_agreement_case,
)
def agreement(answers: np.ndarray) -> np.ndarray:
    """Return the majority class's vote proportion, for each example.

    answers[m, i] is the class, 0 or more, that tree m gives example i.
    """
    max_counts = [np.bincount(votes).max() for votes in answers.T]
    return np.array(max_counts) / len(answers)
