"""Split conformal prediction: intervals and sets from held-out errors.

The calibration samples must not be among the estimator's training samples.
Coverage is marginal: it holds on average over exchangeable samples, and
not for each sample or group.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlbook.validation import (
    Array,
    as_discrete_labels,
    as_table,
    as_vector,
    open_fraction,
    validate,
    validate_model,
)

__all__ = [
    "ConformalClassifier",
    "ConformalRegressor",
    "compute_conformal_quantile",
    "fit_conformal_classifier",
    "fit_conformal_regressor",
]


def _check_sample_count(y: Array, coverage: float) -> None:
    if compute_conformal_quantile(np.zeros(len(y)), coverage) == np.inf:
        raise ValueError(
            f"{len(y)} calibration samples in X are too few for "
            f"coverage={coverage}: the quantile would be infinite"
        )


def _check_regressor(estimator: Any, X: Array) -> None:
    if not hasattr(estimator, "predict") or hasattr(estimator, "classes_"):
        raise ValueError(
            "estimator must be a fitted regressor with a predict method: "
            "for a classifier, use fit_conformal_classifier"
        )
    if np.ndim(estimator.predict(X[:1])) != 1:
        raise ValueError("estimator.predict must return a 1-D array")


def _check_classifier(estimator: Any, y: Array) -> None:
    for attribute in ("predict_proba", "classes_"):
        if not hasattr(estimator, attribute):
            raise ValueError(
                "estimator must be a fitted probabilistic classifier, "
                f"but it has no {attribute}"
            )
    classes = np.asarray(estimator.classes_).tolist()
    if unknown := set(np.unique(y).tolist()) - set(classes):
        raise ValueError(
            f"y has labels that are not in estimator.classes_: "
            f"{sorted(unknown)[:8]}"
        )


@validate(scores=as_vector, coverage=open_fraction)
# region: compute_conformal_quantile
def compute_conformal_quantile(scores: Array, coverage: float) -> float:
    """Return a bound that holds for a new score with that probability."""
    # A new score is equally likely to take any of the n + 1 ranks.
    candidates = np.append(np.sort(scores), np.inf)
    # Rounding first keeps 100 * 0.55 = 55.00000000000001 from becoming 56.
    rank = max(1, math.ceil(round(len(candidates) * coverage, 9)))
    return float(candidates[rank - 1])
    # endregion


@validate_model(X=as_table)
# region: ConformalRegressor
@dataclass(frozen=True)
class ConformalRegressor:
    """A regressor with a margin on each side of its predictions."""

    estimator: Any
    margin_: float

    def predict_interval(self, X: Array) -> tuple[Array, Array]:
        """Return each sample's lower and upper bound."""
        y_pred = self.estimator.predict(X)
        return y_pred - self.margin_, y_pred + self.margin_

    # endregion


@validate(
    _check_regressor,
    _check_sample_count,
    X=as_table,
    y=as_vector,
    coverage=open_fraction,
)
# region: fit_conformal_regressor
def fit_conformal_regressor(
    estimator: Any, X: Array, y: Array, coverage: float = 0.9
) -> ConformalRegressor:
    """Set the margin from the absolute errors on a calibration set."""
    scores = np.abs(y - estimator.predict(X))
    margin = compute_conformal_quantile(scores, coverage)
    return ConformalRegressor(estimator, margin)
    # endregion


@validate_model(X=as_table)
# region: ConformalClassifier
@dataclass(frozen=True)
class ConformalClassifier:
    """A classifier that predicts a set of classes for each sample."""

    estimator: Any
    nonconformity_threshold_: float

    def predict_sets(self, X: Array) -> Array:
        """Return a mask with a column for each of estimator.classes_."""
        scores = 1 - self.estimator.predict_proba(X)
        return scores <= self.nonconformity_threshold_

    # endregion


@validate(
    _check_classifier,
    _check_sample_count,
    X=as_table,
    y=as_discrete_labels,
    coverage=open_fraction,
)
# region: fit_conformal_classifier
def fit_conformal_classifier(
    estimator: Any, X: Array, y: Array, coverage: float = 0.9
) -> ConformalClassifier:
    """Set the threshold from the true classes' scores on a calibration set."""
    is_true_class = y[:, None] == estimator.classes_
    scores = 1 - estimator.predict_proba(X)[is_true_class]
    threshold = compute_conformal_quantile(scores, coverage)
    return ConformalClassifier(estimator, threshold)
    # endregion
