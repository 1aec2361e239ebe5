"""The textbook decision tree: CART by recursion, with linked nodes.

`mlbook.supervised.trees` grows the same tree faster, and to any depth.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlbook.supervised.splits import find_best_split
from mlbook.validation import (
    Array,
    as_matrix,
    as_vector,
    check_features,
    in_range,
    validate,
)

__all__ = ["Node", "grow_tree", "predict_sample"]


# region: Node
@dataclass(frozen=True)
class Node:
    """A leaf, or a split with two subtrees."""

    value: Array  # the mean of Y over the node's training samples
    feature: int = 0
    threshold: float = 0.0
    left: "Node | None" = None  # for x[feature] <= threshold
    right: "Node | None" = None
    # endregion


@validate(
    X=as_matrix,
    Y=as_matrix,
    max_depth=in_range(0, np.inf),
    same_length=("X", "Y"),
)
# region: grow_tree
def grow_tree(X: Array, Y: Array, max_depth: float = np.inf) -> Node:
    """Return the root of a tree grown by greedy recursive splitting."""
    value = Y.mean(axis=0)
    is_pure = (Y[0] == Y).all()
    if is_pure or max_depth < 1:
        return Node(value)
    split = find_best_split(X, Y)
    if split is None:  # every sample has the same features
        return Node(value)
    feature, threshold = split
    goes_left = X[:, feature] <= threshold
    left = grow_tree(X[goes_left], Y[goes_left], max_depth - 1)
    right = grow_tree(X[~goes_left], Y[~goes_left], max_depth - 1)
    return Node(value, feature, threshold, left, right)
    # endregion


def _check_sample_length(node: Node, x: Array) -> None:
    expected = getattr(node, "n_features_in_", len(x))
    if len(x) != expected:
        raise ValueError(
            f"x has {len(x)} features, but the training data has {expected}"
        )


def _check_sample_names(node: Node, x: Any) -> None:
    if hasattr(x, "to_frame"):  # a row of a data frame
        check_features(node, x.to_frame().T, "x")


@validate(_check_sample_names)
@validate(_check_sample_length, x=as_vector)
# region: predict_sample
def predict_sample(node: Node, x: Array) -> Array:
    """Return the value of the leaf that the sample x reaches."""
    while node.left and node.right:
        goes_left = x[node.feature] <= node.threshold
        node = node.left if goes_left else node.right
    return node.value
    # endregion
