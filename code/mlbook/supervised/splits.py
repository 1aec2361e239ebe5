"""Impurity, and the search for the best split of one node.

The targets are a matrix Y: one column of numbers, or one-hot class
labels. The variances of one-hot columns sum to the Gini impurity, so one
search serves regression and classification.
"""

import numpy as np

from mlbook.validation import (
    Array,
    as_matrix,
    as_vector,
    positive_integer,
    validate,
)

__all__ = [
    "compute_gain",
    "compute_impurity",
    "compute_side_totals",
    "compute_split_gains",
    "find_best_split",
    "find_random_split",
]


@validate(Y=as_matrix)
# region: compute_impurity
def compute_impurity(Y: Array) -> float:
    """Return the variance of Y; for one-hot Y, the Gini impurity."""
    deviations = Y - Y.mean(axis=0)
    return float(np.sum(deviations**2) / len(Y))
    # endregion


# region: compute_gain
def compute_gain(Y: Array, goes_left: Array) -> float:
    """Return the decrease in impurity when goes_left partitions Y."""
    gain = compute_impurity(Y)
    for side in (goes_left, ~goes_left):
        gain -= side.mean() * compute_impurity(Y[side])
    return gain
    # endregion


@validate(X=as_matrix, Y=as_matrix, same_length=("X", "Y"))
# region: find_best_split
def find_best_split(X: Array, Y: Array) -> tuple[int, float] | None:
    """Return the feature and threshold of highest gain, if any exist."""
    best_split, best_gain = None, -np.inf
    for feature in range(X.shape[1]):
        values = np.unique(X[:, feature])
        midpoints = (values[:-1] + values[1:]) / 2
        # A midpoint of adjacent floats can round up to the larger one.
        thresholds = np.where(midpoints < values[1:], midpoints, values[:-1])
        for threshold in thresholds:
            gain = compute_gain(Y, X[:, feature] <= threshold)
            if gain > best_gain:
                best_split, best_gain = (feature, float(threshold)), gain
    return best_split
    # endregion


@validate(
    X=as_matrix,
    Y=as_matrix,
    max_features=positive_integer,
    same_length=("X", "Y"),
)
# region: find_random_split
def find_random_split(
    X: Array, Y: Array, max_features: int, rng: np.random.Generator
) -> tuple[int, float] | None:
    """Return the best split on a random subset of the features."""
    is_varying = (X[0] != X).any(axis=0)
    if not is_varying.any():
        return None
    features = rng.permutation(np.flatnonzero(is_varying))[:max_features]
    split = find_best_split(X[:, features], Y)
    return None if split is None else (int(features[split[0]]), split[1])
    # endregion


# region: compute_side_totals
def compute_side_totals(values: Array) -> tuple[Array, Array]:
    """Return the column sums before and after every split position."""
    from_start = values.cumsum(axis=0)
    from_end = values[::-1].cumsum(axis=0)[::-1]
    return from_start[:-1], from_end[1:]
    # endregion


@validate(x=as_vector, Y=as_matrix, same_length=("x", "Y"))
# region: compute_split_gains
def compute_split_gains(x: Array, Y: Array) -> Array:
    """Return the gains of sending left the 1, 2, ... lowest x values."""
    sorted_Y = Y[x.argsort()] - Y[0]  # the shift limits rounding error
    sum_left, sum_right = compute_side_totals(sorted_Y)
    n_left, n_right = compute_side_totals(np.ones(Y.shape))
    differences = sum_left / n_left - sum_right / n_right
    q_left, q_right = n_left / len(x), n_right / len(x)
    return (q_left * q_right * differences**2).sum(axis=1)
    # endregion
