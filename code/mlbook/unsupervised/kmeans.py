"""k-means: Lloyd's algorithm, k-means++ initialization, and restarts."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlbook.supervised.distances import (
    squared_distances,
    sum_squared_differences,
    validate_matrix_pair,
)
from mlbook.validation import (
    Array,
    as_matrix,
    non_negative_integer,
    positive_integer,
    validate,
    validate_model,
)

__all__ = [
    "KMeans",
    "compute_inertia",
    "fit_kmeans",
    "init_kmeans_plusplus",
    "iterate_lloyd",
    "run_hamerly",
]

COUNTERPARTS = {
    "KMeans": "sklearn.cluster.KMeans",
    "fit_kmeans": "sklearn.cluster.KMeans",
    "init_kmeans_plusplus": "sklearn.cluster.kmeans_plusplus",
}


def check_n_clusters(X: Array, n_clusters: int) -> None:
    """Raise ValueError if X has fewer samples than n_clusters."""
    if n_clusters > len(X):
        raise ValueError(
            f"n_clusters must be at most n_samples={len(X)}, not {n_clusters}"
        )


@validate_matrix_pair("X", "centers")
# region: compute_inertia
def compute_inertia(X: Array, centers: Array) -> float:
    """Return the sum of squared distances to the nearest centers."""
    distances = squared_distances(centers, X)
    return float(distances.min(axis=0).sum())
    # endregion


@validate_matrix_pair("X", "centers")
@validate(max_iter=non_negative_integer)
# region: iterate_lloyd
def iterate_lloyd(X: Array, centers: Array, max_iter: int = 300) -> Iterator:
    """Yield (labels, centers) at the start and after each iteration."""
    labels = squared_distances(centers, X).argmin(axis=0)
    yield labels, centers
    for _ in range(max_iter):
        centers = centers.astype(float)  # a copy
        for j in np.unique(labels):  # an empty cluster keeps its center
            centers[j] = X[labels == j].mean(axis=0)
        previous_labels = labels
        labels = squared_distances(centers, X).argmin(axis=0)
        yield labels, centers
        if np.array_equal(labels, previous_labels):
            break
    # endregion


@validate(check_n_clusters, X=as_matrix, n_clusters=positive_integer)
# region: init_kmeans_plusplus
def init_kmeans_plusplus(
    X: Array, n_clusters: int, random_state: int = 0
) -> Array:
    """Return initial centers, sampled from X by squared distance."""
    rng = np.random.default_rng(random_state)
    centers = [rng.choice(X)]
    D2 = np.full(len(X), np.inf)
    while len(centers) < n_clusters:
        D2 = np.minimum(D2, squared_distances(centers[-1][None], X)[0])
        probabilities = D2 / D2.sum() if D2.any() else None
        centers.append(rng.choice(X, p=probabilities))
    return np.array(centers)
    # endregion


def _assign_with_margins(X: Array, centers: Array) -> tuple[Array, Array]:
    """Return the labels, and second-smallest minus smallest distances."""
    distances = sum_squared_differences(centers, X)
    labels, indices = distances.argmin(axis=0), np.arange(len(X))
    smallest = distances[labels, indices]
    distances[labels, indices] = np.inf
    # The factor keeps the margin a lower bound in spite of rounding.
    second = (1 - 1e-9) * np.sqrt(distances.min(axis=0))
    return labels, second - np.sqrt(smallest)


@validate_matrix_pair("X", "centers")
@validate(max_iter=non_negative_integer)
def run_hamerly(X: Array, centers: Array, max_iter: int = 300) -> tuple:
    """Return the labels, centers and iteration count of Lloyd's algorithm.

    The result is the last step of `iterate_lloyd`. A sample's margin is
    the distance to its second-nearest center minus that to its nearest.
    By the triangle inequality, an update reduces it by at most the shift
    of the sample's own center plus the largest shift. Only samples whose
    margin may have reached 0 are reassigned.
    """
    n_clusters, columns = len(centers), np.ascontiguousarray(X.T)
    labels, margins = _assign_with_margins(X, centers)
    for n_iter in range(1, max_iter + 1):
        sizes = np.bincount(labels, minlength=n_clusters)[:, None]
        sums = np.array([np.bincount(labels, x, n_clusters) for x in columns])
        means = np.where(sizes > 0, sums.T / np.maximum(sizes, 1), centers)
        shifts = np.linalg.norm(means - centers, axis=1)
        centers = means
        margins -= (shifts + shifts.max())[labels]
        stale = np.flatnonzero(margins <= 0)
        new_labels, margins[stale] = _assign_with_margins(
            columns.take(stale, axis=1).T, centers
        )
        if np.array_equal(new_labels, labels[stale]):
            return labels, centers, n_iter
        labels[stale] = new_labels
    return labels, centers, max_iter


@validate_model
# region: KMeans
@dataclass(frozen=True)
class KMeans:
    """The centers, with the training set's labels and inertia."""

    cluster_centers_: Array
    labels_: Array
    inertia_: float
    n_iter_: int

    def predict(self, X: Array) -> Array:
        """Return the index of each sample's nearest center."""
        return squared_distances(self.cluster_centers_, X).argmin(axis=0)

    # endregion


@validate(
    check_n_clusters,
    X=as_matrix,
    n_clusters=positive_integer,
    n_init=positive_integer,
    max_iter=non_negative_integer,
)
# region: fit_kmeans
def fit_kmeans(
    X: Array,
    n_clusters: int,
    n_init: int = 10,
    max_iter: int = 300,
    random_state: int = 0,
) -> KMeans:
    """Run k-means n_init times, and keep the result of least inertia."""
    rng = np.random.default_rng(random_state)
    models = []
    for seed in rng.choice(2**30, n_init):
        centers = init_kmeans_plusplus(X, n_clusters, int(seed))
        labels, centers, n_iter = run_hamerly(X, centers, max_iter)
        inertia = compute_inertia(X, centers)
        models.append(KMeans(centers, labels, inertia, n_iter))
    return min(models, key=lambda model: model.inertia_)
    # endregion
