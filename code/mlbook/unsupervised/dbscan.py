"""DBSCAN: clusters are connected dense regions, and the rest is noise."""

from dataclasses import dataclass

import numpy as np

from mlbook.supervised.distances import sum_squared_differences
from mlbook.validation import (
    Array,
    as_matrix,
    positive,
    positive_integer,
    validate,
)

__all__ = ["DBSCAN", "find_neighborhoods", "fit_dbscan"]

COUNTERPARTS = {
    "DBSCAN": "sklearn.cluster.DBSCAN",
    "find_neighborhoods": "sklearn.neighbors.radius_neighbors_graph",
    "fit_dbscan": "sklearn.cluster.DBSCAN",
}


@validate(X=as_matrix, eps=positive)
def find_neighborhoods(X: Array, eps: float) -> list[Array]:
    """Return the indices within eps of each sample, its own included."""
    # Neighbors differ by at most eps in every feature. After sorting by
    # one feature, the candidates for a batch are a contiguous slice.
    feature = np.ptp(X, axis=0).argmax()
    order = X[:, feature].argsort()
    X, keys = X[order], X[order, feature]
    radius = eps * (1 + 1e-9)  # allow for rounding
    neighborhoods = []
    for start in range(0, len(X), 64):
        batch = X[start : start + 64]
        low = keys.searchsorted(batch[0, feature] - radius, "left")
        high = keys.searchsorted(batch[-1, feature] + radius, "right")
        candidates = order[low:high]
        distances = np.sqrt(sum_squared_differences(batch, X[low:high]))
        neighborhoods += [candidates[mask] for mask in distances <= eps]
    return [neighborhoods[rank] for rank in order.argsort().tolist()]


# region: DBSCAN
@dataclass(frozen=True)
class DBSCAN:
    """Each sample's cluster, or -1 for noise, and the core samples."""

    labels_: Array
    core_sample_indices_: Array

    # endregion


@validate(X=as_matrix, eps=positive, min_samples=positive_integer)
# region: fit_dbscan
def fit_dbscan(X: Array, eps: float, min_samples: int = 5) -> DBSCAN:
    """Expand a cluster from each core sample that has no label yet."""
    neighborhoods = find_neighborhoods(X, eps)
    is_core = np.array([len(n) >= min_samples for n in neighborhoods])
    labels = np.full(len(X), -1)  # noise, until a cluster reaches it
    n_clusters = 0
    for start in np.flatnonzero(is_core):
        if labels[start] != -1:
            continue
        frontier = [start]
        while frontier:  # breadth-first search
            reached = np.concatenate([neighborhoods[i] for i in frontier])
            reached = np.unique(reached[labels[reached] == -1])
            labels[reached] = n_clusters
            frontier = reached[is_core[reached]].tolist()
        n_clusters += 1
    return DBSCAN(labels, np.flatnonzero(is_core))
    # endregion
