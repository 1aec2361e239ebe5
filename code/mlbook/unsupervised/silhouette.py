"""The silhouette coefficient: a score for a clustering, without labels."""

import numpy as np

from mlbook.supervised.distances import sum_squared_differences
from mlbook.validation import Array, as_discrete_labels, as_matrix, validate

__all__ = ["silhouette_samples", "silhouette_score", "sum_distances"]

COUNTERPARTS = {
    "silhouette_samples": "sklearn.metrics.silhouette_samples",
    "silhouette_score": "sklearn.metrics.silhouette_score",
}


def _as_cluster_labels(values: Array, name: str) -> Array:
    """Return the labels as an array, if there are two clusters or more."""
    labels = as_discrete_labels(values, name)
    if (labels == labels[0]).all():
        raise ValueError(f"{name} must contain at least two clusters")
    return labels


def sum_distances(X: Array, members: Array) -> Array:
    """Return the sum of each sample's distances to all rows of members."""
    sums = np.zeros(len(X))
    for start in range(0, len(members), 100):  # batches bound the memory
        batch = members[start : start + 100]
        sums += np.sqrt(sum_squared_differences(batch, X)).sum(axis=0)
    return sums


@validate(X=as_matrix, labels=_as_cluster_labels)
# region: silhouette_samples
def silhouette_samples(X: Array, labels: Array) -> Array:
    """Return each sample's silhouette coefficient, from -1 to 1."""
    _, labels = np.unique(labels, return_inverse=True)  # 0 to k - 1
    sizes, indices = np.bincount(labels), np.arange(len(X))
    # sums[j, i] is the total distance from sample i to cluster j.
    clusters = [X[labels == j] for j in range(len(sizes))]
    sums = np.array([sum_distances(X, members) for members in clusters])
    a = sums[labels, indices] / np.maximum(sizes[labels] - 1, 1)
    sums[labels, indices] = np.inf
    b = (sums / sizes[:, None]).min(axis=0)
    # The score is 0 for a cluster's only sample, and where a equals b.
    nonzero = (sizes[labels] > 1) & (a != b)
    return np.divide(b - a, np.maximum(a, b), np.zeros(len(X)), where=nonzero)
    # endregion


def silhouette_score(X: Array, labels: Array) -> float:
    """Return the mean silhouette coefficient of the samples."""
    return float(silhouette_samples(X, labels).mean())
