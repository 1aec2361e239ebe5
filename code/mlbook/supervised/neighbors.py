"""Classification and regression by the k nearest neighbors."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mlbook.supervised.distances import squared_distances
from mlbook.validation import (
    Array,
    as_class_labels,
    as_matrix,
    as_vector,
    validate,
    validate_model,
)

__all__ = [
    "NeighborClassifier",
    "NeighborRegressor",
    "find_neighbors",
    "fit_neighbor_classifier",
    "fit_neighbor_regressor",
    "kneighbors",
]

COUNTERPARTS = {
    "fit_neighbor_classifier": "sklearn.neighbors.KNeighborsClassifier",
    "fit_neighbor_regressor": "sklearn.neighbors.KNeighborsRegressor",
    "kneighbors": "sklearn.neighbors.NearestNeighbors.kneighbors",
}

# Maps two matrices to the distance between each pair of their rows.
Distance = Callable[[Array, Array], Array]

_BLOCK_SIZE = 250_000  # distances held in memory at once


def _check_n_neighbors(X: Array, n_neighbors: int) -> None:
    is_integer = isinstance(n_neighbors, int | np.integer)
    if not (is_integer and 1 <= n_neighbors <= len(X)):
        raise ValueError(
            f"n_neighbors must be an integer from 1 to {len(X)}, the number "
            f"of training samples, not {n_neighbors!r}"
        )


def _as_distance(metric: Distance, name: str) -> Distance:
    if not callable(metric):
        raise ValueError(
            f"{name} must be a function such as manhattan_distances, "
            f"not {metric!r}"
        )
    return metric


@validate(_check_n_neighbors, X=as_matrix, X_query=as_matrix)
# region: find_neighbors
def find_neighbors(X: Array, X_query: Array, n_neighbors: int) -> Array:
    """Return the indices of each query's nearest rows of X, in order."""
    differences = X_query[:, None] - X  # (queries, samples, features)
    distances = (differences**2).sum(axis=2)
    order = np.argsort(distances, axis=1, kind="stable")
    return order[:, :n_neighbors]
    # endregion


def _find_candidates(
    distances: Array, k: int, slack: Array | float = 0.0
) -> tuple[Array, Array]:
    """Return row and column indices that include each row's k smallest."""
    row_count, column_count = distances.shape
    # The k-th smallest of the minima of disjoint groups of columns is an
    # upper bound on the k-th smallest distance, and is cheaper to find.
    group_count = min(column_count, max(256, 8 * k))
    grouped = distances[:, : column_count - column_count % group_count]
    minima = grouped.reshape(row_count, -1, group_count).min(axis=1)
    limits = np.partition(minima, k - 1, axis=1)[:, k - 1] + slack
    indices = np.flatnonzero(distances <= limits[:, None])
    return np.divmod(indices, column_count)


def _select_nearest(
    rows: Array, columns: Array, distances: Array, k: int
) -> Array:
    """Return each row's k nearest candidates; ties go to the lower index."""
    columns = columns[np.lexsort((distances, rows))]
    starts = np.searchsorted(rows, np.arange(rows[-1] + 1))
    return columns[starts[:, None] + np.arange(k)]


def _make_euclidean_search(X: Array, k: int) -> Callable[[Array], Array]:
    """Return a search that screens by matrix product, then ranks exactly."""
    mean = X.mean(axis=0)
    centered = X - mean
    squared_norms = np.einsum("ij,ij->i", centered, centered)
    # |q - x|² = |q|² + (q, 1) · (-2x, |x|²), and |q|² does not affect rank.
    weights = np.vstack([-2 * centered.T, squared_norms])
    relative_error = 8 * (X.shape[1] + 4) * np.finfo(float).eps

    def search_block(X_query: Array) -> Array:
        queries = np.column_stack([X_query - mean, np.ones(len(X_query))])
        scale = (queries[:, :-1] ** 2).sum(axis=1) + squared_norms.max()
        # The slack covers the product's rounding error.
        slack = relative_error * scale + np.finfo(float).tiny
        rows, columns = _find_candidates(queries @ weights, k, slack)
        distances = np.empty(len(rows))
        pair_count = max(1, _BLOCK_SIZE // X.shape[1])
        for start in range(0, len(rows), pair_count):
            pairs = slice(start, start + pair_count)
            differences = X_query[rows[pairs]] - X[columns[pairs]]
            distances[pairs] = (differences**2).sum(axis=1)
        return _select_nearest(rows, columns, distances, k)

    return search_block


def _make_metric_search(
    X: Array, k: int, metric: Distance
) -> Callable[[Array], Array]:
    """Return a search that evaluates `metric` on every pair."""

    def search_block(X_query: Array) -> Array:
        distances = np.asarray(metric(X_query, X), dtype=float)
        shape = len(X_query), len(X)
        if distances.shape != shape or np.isnan(distances).any():
            raise ValueError(
                f"metric must return an array of shape {shape}, without NaN"
            )
        rows, columns = _find_candidates(distances, k)
        return _select_nearest(rows, columns, distances[rows, columns], k)

    return search_block


@validate(
    _check_n_neighbors, X=as_matrix, X_query=as_matrix, metric=_as_distance
)
def kneighbors(
    X: Array,
    X_query: Array,
    n_neighbors: int,
    metric: Distance = squared_distances,
) -> Array:
    """Return what `find_neighbors` does, in blocks and for any metric."""
    search_block = (
        _make_euclidean_search(X, n_neighbors)
        if metric is squared_distances
        else _make_metric_search(X, n_neighbors, metric)
    )
    row_count = max(1, _BLOCK_SIZE // len(X))
    blocks = np.split(X_query, range(row_count, len(X_query), row_count))
    return np.vstack([search_block(block) for block in blocks])


@validate_model
# region: NeighborClassifier
@dataclass(frozen=True)
class NeighborClassifier:
    """The training set, with its labels as indices into classes_."""

    X_fit_: Array
    y_fit_: Array
    classes_: Array
    n_neighbors: int
    metric: Distance

    def predict_proba(self, X: Array) -> Array:
        """Return each class's proportion of each sample's neighbors."""
        indices = kneighbors(self.X_fit_, X, self.n_neighbors, self.metric)
        votes = self.y_fit_[indices]  # (queries, neighbors)
        counts = [(votes == c).sum(axis=1) for c in range(len(self.classes_))]
        return np.column_stack(counts) / self.n_neighbors

    def predict(self, X: Array) -> Array:
        """Return the class with most votes, or the first of any that tie."""
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
        # endregion


@validate(
    _check_n_neighbors, X=as_matrix, y=as_class_labels, metric=_as_distance
)
def fit_neighbor_classifier(
    X: Array,
    y: Array,
    n_neighbors: int = 5,
    metric: Distance = squared_distances,
) -> NeighborClassifier:
    """Return a classifier that stores a copy of the training set."""
    classes, y = np.unique(y, return_inverse=True)
    return NeighborClassifier(X.copy(), y, classes, n_neighbors, metric)


@validate_model
# region: NeighborRegressor
@dataclass(frozen=True)
class NeighborRegressor:
    """The training set, with its numeric targets."""

    X_fit_: Array
    y_fit_: Array
    n_neighbors: int
    metric: Distance

    def predict(self, X: Array) -> Array:
        """Return the mean target of each sample's neighbors."""
        indices = kneighbors(self.X_fit_, X, self.n_neighbors, self.metric)
        return self.y_fit_[indices].mean(axis=1)
        # endregion


@validate(_check_n_neighbors, X=as_matrix, y=as_vector, metric=_as_distance)
def fit_neighbor_regressor(
    X: Array,
    y: Array,
    n_neighbors: int = 5,
    metric: Distance = squared_distances,
) -> NeighborRegressor:
    """Return a regressor that stores a copy of the training set."""
    return NeighborRegressor(X.copy(), y.copy(), n_neighbors, metric)
