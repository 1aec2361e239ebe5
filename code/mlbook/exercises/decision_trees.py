"""Exercises for "Decision trees"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume


def draw_entropy_case(sampler: Sampler) -> tuple:
    return (
        sampler.draw_integers(
            sampler.draw_integer(1, 10), 0, sampler.draw_integer(1, 5)
        ),
    )


@exercise(
    cases=[
        (np.array([0, 0, 1, 1]),),
        (np.array([0, 0, 0, 1]),),
        (np.array([2, 2, 2]),),
        (np.array([0, 3, 3, 5, 5, 5]),),
    ],
    mistakes={
        "That uses the natural logarithm. For bits, use np.log2.": (
            lambda y: -np.mean(np.log((y[:, None] == y).mean(axis=1)))
        ),
        "The sign is wrong: the logarithm of a proportion is negative.": (
            lambda y: np.mean(np.log2((y[:, None] == y).mean(axis=1)))
        ),
    },
    generator=draw_entropy_case,
)
def entropy(y: np.ndarray) -> float:
    """Return the entropy of the labels y, in bits."""
    _, counts = np.unique(y, return_counts=True)
    proportions = counts / len(y)
    return float(proportions @ np.log2(1 / proportions))


def draw_variance_gain_case(sampler: Sampler) -> tuple:
    x, threshold = (
        sampler.draw_integers(sampler.draw_integer(2, 7), 0, 5),
        sampler.draw_float(0, 4.5),
    )
    assume(x.min() <= threshold < x.max())
    return x, sampler.draw_floats(len(x), step=1), threshold


@exercise(
    cases=[
        (np.array([1, 2, 3, 4]), np.array([2.0, 4.0, 3.0, 11.0]), 3.5),
        (np.array([5, 1, 4, 2, 3]), np.array([9.0, 1.0, 7.0, 2.0, 6.0]), 2),
        (np.array([0, 0, 1, 1]), np.array([1.0, 5.0, 5.0, 1.0]), 0.5),
    ],
    mistakes={
        "Weight each side's variance by its proportion of the rows.": (
            lambda x, y, t: y.var() - (y[x <= t].var() + y[x > t].var()) / 2
        ),
        "A row that equals the threshold goes left.": (
            lambda x, y, t: (
                y.var()
                - sum(side.mean() * y[side].var() for side in (x < t, x >= t))
            )
        ),
    },
    generator=draw_variance_gain_case,
)
def variance_gain(x: np.ndarray, y: np.ndarray, threshold: float) -> float:
    """Return the decrease in y's variance from the split x <= threshold.

    Neither side is empty.
    """
    left = x <= threshold
    child_variance = (
        left.mean() * y[left].var() + (~left).mean() * y[~left].var()
    )
    return float(y.var() - child_variance)


def draw_follow_case(sampler: Sampler) -> tuple:
    feature_count = sampler.draw_integer(1, 3)
    nodes: list = list("abcdef"[: sampler.draw_integer(1, 6)])
    while len(nodes) > 1:
        index = sampler.draw_integer(0, len(nodes) - 2)
        split = (
            sampler.draw_integer(0, feature_count - 1),
            sampler.draw_float(-1, 2, 1),
        )
        nodes[index : index + 2] = [(*split, *nodes[index : index + 2])]
    return nodes[0], sampler.draw_floats(feature_count, -1, 3, 1).tolist()


@exercise(
    cases=[
        ((0, 5.0, "a", "b"), [7.0]),
        ((0, 5.0, "a", "b"), [5.0]),
        ((1, 2.0, (0, 4.0, "a", "b"), "c"), [6.0, 1.0]),
        ((0, 0.0, "a", (1, 3.0, (0, 2.0, "b", "c"), "d")), [1.0, 2.0]),
        ("a", [1.0]),
    ],
    mistakes={
        "That applies only one split. Keep going until you reach a leaf.": (
            lambda node, row: (
                node
                if isinstance(node, str)
                else node[2 + (row[node[0]] > node[1])]
            )
        ),
    },
    generator=draw_follow_case,
)
def follow(node: tuple | str, row: list[float]) -> str:
    """Return the prediction at the leaf that the row reaches.

    A node is a leaf's prediction, or (feature, threshold, left, right).
    """
    while isinstance(node, tuple):
        feature, threshold, left, right = node
        node = left if row[feature] <= threshold else right
    return node
