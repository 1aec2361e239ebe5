"""Select the features that are most correlated with the target."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlbook.supervised.preprocessing import Learner, fit_standard_scaler
from mlbook.validation import (
    Array,
    as_binary_labels,
    as_labels,
    as_matrix,
    as_vector,
    positive_integer,
    validate,
    validate_model,
)

__all__ = ["ScreenedModel", "fit_screened", "select_k_best"]

COUNTERPARTS = {"select_k_best": "sklearn.feature_selection.SelectKBest"}


def _check_k(X: Array, k: int) -> None:
    if k > X.shape[1]:
        raise ValueError(f"k={k} exceeds the {X.shape[1]} features of X")


def _as_numeric_target(values: Any, name: str) -> Array:
    """Return a numeric target, with two string labels encoded as 0 and 1."""
    labels = as_labels(values, name)
    if labels.dtype.kind == "U":
        labels = as_binary_labels(labels, name) == labels[0]
    return as_vector(labels, name)


@validate(_check_k, X=as_matrix, y=_as_numeric_target, k=positive_integer)
# region: select_k_best
def select_k_best(X: Array, y: Array, k: int) -> Array:
    """Return the indices of the k features most correlated with y."""
    Z = fit_standard_scaler(X).transform(X)
    scaled_correlations = (y - y.mean()) @ Z
    ranking = np.argsort(-np.abs(scaled_correlations), kind="stable")
    return ranking[:k]
    # endregion


@validate_model
@dataclass(frozen=True)
class ScreenedModel:
    """A model that was fitted on a subset of the features."""

    feature_indices_: Array
    estimator_: Any

    def predict(self, X: Array) -> Array:
        """Return the model's predictions from the selected features."""
        return self.estimator_.predict(X[:, self.feature_indices_])

    def predict_proba(self, X: Array) -> Array:
        """Return the class probabilities from the selected features."""
        return self.estimator_.predict_proba(X[:, self.feature_indices_])


@validate(X=as_matrix, y=as_labels)
# region: fit_screened
def fit_screened(X: Array, y: Array, k: int, fit: Learner) -> ScreenedModel:
    """Select k features, and then fit a model, on these samples alone."""
    feature_indices = select_k_best(X, y, k)
    model = fit(X[:, feature_indices], y)
    return ScreenedModel(feature_indices, model)
    # endregion
