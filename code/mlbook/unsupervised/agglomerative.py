"""Agglomerative clustering: repeatedly merge the two closest clusters."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlbook.supervised.distances import squared_distances
from mlbook.unsupervised.kmeans import check_n_clusters
from mlbook.validation import (
    Array,
    as_matrix,
    as_numbers,
    one_of,
    positive_integer,
    validate,
)

__all__ = [
    "AgglomerativeClustering",
    "compute_linkage",
    "compute_merged_distances",
    "cut_tree",
    "fit_agglomerative",
    "iterate_closest_pairs",
]

COUNTERPARTS = {
    "AgglomerativeClustering": "sklearn.cluster.AgglomerativeClustering",
    "compute_linkage": "scipy.cluster.hierarchy.linkage",
    "cut_tree": "scipy.cluster.hierarchy.cut_tree",
    "fit_agglomerative": "sklearn.cluster.AgglomerativeClustering",
}


def _check_cut(Z: Array, n_clusters: int) -> None:
    """Raise ValueError unless Z is a linkage matrix with enough leaves."""
    if np.ndim(Z) != 2 or np.shape(Z)[1] != 4:
        raise ValueError(
            f"Z must be a linkage matrix with 4 columns, not {np.shape(Z)}"
        )
    if n_clusters > len(Z) + 1:
        raise ValueError(
            f"n_clusters must be at most {len(Z) + 1}, not {n_clusters}"
        )


# region: compute_merged_distances
def compute_merged_distances(
    D: Array, sizes: Array, a: int, b: int, linkage: str
) -> Array:
    """Return each cluster's distance to the union of clusters a and b."""
    n_a, n_b, n_c = sizes[a], sizes[b], sizes
    match linkage:
        case "single":
            return np.minimum(D[a], D[b])
        case "complete":
            return np.maximum(D[a], D[b])
        case "average":
            return (n_a * D[a] + n_b * D[b]) / (n_a + n_b)
        case "ward":
            total = (n_a + n_c) * D[a] ** 2 + (n_b + n_c) * D[b] ** 2
            return np.sqrt((total - n_c * D[a, b] ** 2) / (n_a + n_b + n_c))
    raise ValueError(f"unknown linkage {linkage!r}")
    # endregion


def iterate_closest_pairs(D: Array) -> Iterator[tuple[int, int]]:
    """Yield the argmin of D before each merge, as the caller updates D."""
    # A merge never lowers a row's minimum, so a cached minimum is a lower
    # bound, and only the row with the smallest bound has to be searched.
    lower_bounds = D.min(axis=1)
    for _ in range(len(D) - 1):
        while True:
            a = int(lower_bounds.argmin())
            b = int(D[a].argmin())
            if D[a, b] <= lower_bounds[a]:
                break
            lower_bounds[a] = D[a, b]
        yield min(a, b), max(a, b)


@validate(X=as_matrix, linkage=one_of("single", "complete", "average", "ward"))
# region: compute_linkage
def compute_linkage(X: Array, linkage: str = "ward") -> Array:
    """Return a row for each merge: [cluster, cluster, distance, size]."""
    n = len(X)
    D = squared_distances(X, X)
    D **= 0.5
    np.fill_diagonal(D, np.inf)  # a cluster cannot merge with itself
    cluster_ids, sizes = np.arange(n), np.ones(n)
    Z = np.empty((n - 1, 4))
    for step, (a, b) in enumerate(iterate_closest_pairs(D)):
        first, second = sorted([cluster_ids[a], cluster_ids[b]])
        Z[step] = first, second, D[a, b], sizes[a] + sizes[b]
        # The merged cluster replaces a, and b is removed.
        D[a] = D[:, a] = compute_merged_distances(D, sizes, a, b, linkage)
        D[b] = D[:, b] = D[a, a] = np.inf
        cluster_ids[a] = n + step
        sizes[a] += sizes[b]
    return Z
    # endregion


@validate(_check_cut, Z=as_numbers, n_clusters=positive_integer)
# region: cut_tree
def cut_tree(Z: Array, n_clusters: int) -> Array:
    """Return each sample's label when n_clusters clusters remain."""
    n = len(Z) + 1
    labels = np.arange(2 * n - 1)  # n samples, then n - 1 merged clusters
    for step in reversed(range(n - n_clusters)):
        children = Z[step, :2].astype(int)
        labels[children] = labels[n + step]
    return np.unique(labels[:n], return_inverse=True)[1]
    # endregion


@dataclass(frozen=True)
class AgglomerativeClustering:
    """The samples' labels, and each merge's children and distance."""

    labels_: Array
    children_: Array
    distances_: Array


@validate(check_n_clusters, X=as_matrix, n_clusters=positive_integer)
def fit_agglomerative(
    X: Array, n_clusters: int, linkage: str = "ward"
) -> AgglomerativeClustering:
    """Build the merge tree, and cut it into n_clusters clusters."""
    Z = compute_linkage(X, linkage)
    labels = cut_tree(Z, n_clusters)
    return AgglomerativeClustering(labels, Z[:, :2].astype(int), Z[:, 2])
