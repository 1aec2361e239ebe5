"""Two small learners: a threshold classifier, and k-means clustering."""

import numpy as np

from mlbook.supervised.distances import validate_matrix_pair
from mlbook.validation import (
    Array,
    as_matrix,
    as_numbers,
    as_vector,
    as_zero_one,
    finite,
    non_negative_integer,
    positive_integer,
    validate,
)

__all__ = ["cluster", "fit", "loss", "nearest_center", "predict"]

COUNTERPARTS = {
    "cluster": "sklearn.cluster.KMeans",
    "loss": "sklearn.metrics.zero_one_loss",
    "nearest_center": "sklearn.metrics.pairwise_distances_argmin",
}


def _check_k(points: Array, k: int) -> None:
    """Raise ValueError if there are fewer points than clusters."""
    if k > len(points):
        raise ValueError(f"k must be from 1 to {len(points)}, not {k}")


@validate(x=as_numbers, theta=as_numbers)
# region: predict
def predict(x: Array, theta: float) -> Array:
    """Return 1 where x is at or above the threshold, and 0 elsewhere."""
    return (x >= theta).astype(int)
    # endregion


@validate(theta=finite, x=as_vector, y=as_zero_one)
# region: loss
def loss(theta: float, x: Array, y: Array) -> float:
    """Return the proportion of the 0/1 labels that theta gets wrong."""
    y_pred = predict(x, theta)
    return float(np.mean(y_pred != y))
    # endregion


@validate(x=as_vector, y=as_zero_one, candidates=as_vector)
# region: fit
def fit(x: Array, y: Array, candidates: Array) -> tuple[float, Array]:
    """Return the first candidate of minimum loss, and every loss."""
    losses = np.array([loss(theta, x, y) for theta in candidates])
    best_index = np.argmin(losses)
    return float(candidates[best_index]), losses
    # endregion


@validate_matrix_pair("points", "centers")
# region: nearest_center
def nearest_center(points: Array, centers: Array) -> Array:
    """Return the index of each point's nearest center."""
    squared_distances = np.zeros((len(points), len(centers)))
    for feature in range(points.shape[1]):
        differences = points[:, feature, None] - centers[:, feature]
        squared_distances += differences**2
    return squared_distances.argmin(axis=1)
    # endregion


@validate(
    _check_k, points=as_matrix, k=positive_integer, iters=non_negative_integer
)
# region: cluster
def cluster(points: Array, k: int, seed: int = 0, iters: int = 10) -> tuple:
    """Return each point's cluster label, and the k centers."""
    rng = np.random.default_rng(seed)
    centers = rng.choice(points, size=k, replace=False).astype(float)
    labels = nearest_center(points, centers)
    for _ in range(iters):
        for j in np.unique(labels):  # move each center that has points
            centers[j] = points[labels == j].mean(axis=0)
        previous_labels = labels
        labels = nearest_center(points, centers)  # assign
        if np.array_equal(labels, previous_labels):
            break
    return labels, centers
    # endregion
