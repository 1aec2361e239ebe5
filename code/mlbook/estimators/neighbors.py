"""Nearest neighbors."""

from typing import Any

from mlbook.estimators.base import (
    Classifier,
    ProbabilityMixin,
    Regressor,
    Wrapper,
)
from mlbook.supervised.distances import manhattan_distances, squared_distances
from mlbook.supervised.neighbors import (
    fit_neighbor_classifier,
    fit_neighbor_regressor,
)
from mlbook.validation import one_of

# Squared distances rank neighbors in the same order as Euclidean ones.
METRICS = {"euclidean": squared_distances, "manhattan": manhattan_distances}


class KNeighbors(Wrapper):
    """The parameters of both kinds of nearest-neighbor model."""

    _min_fit_samples = 2

    def __init__(
        self, n_neighbors: int = 5, *, metric: str = "euclidean"
    ) -> None:
        self.n_neighbors = n_neighbors
        self.metric = metric

    def _get_fit_arguments(self) -> dict[str, Any]:
        metric = METRICS[one_of(*METRICS)(self.metric, "metric")]
        return {"n_neighbors": self.n_neighbors, "metric": metric}


class KNeighborsClassifier(ProbabilityMixin, Classifier, KNeighbors):
    """A vote of the nearest samples, by `fit_neighbor_classifier`."""

    fit_function = fit_neighbor_classifier


class KNeighborsRegressor(Regressor, KNeighbors):
    """The mean of the nearest samples, by `fit_neighbor_regressor`."""

    fit_function = fit_neighbor_regressor
