"""Measure and correct the calibration of a binary classifier.

Probabilities and scores are those of the greater label, as in
`predict_proba(X)[:, 1]`, unless `pos_label` names the other one.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from mlbook.supervised.convergence import minimize_newton
from mlbook.supervised.logistic import (
    compute_logistic_hessian,
    compute_logistic_loss,
)
from mlbook.supervised.preprocessing import compute_column_means
from mlbook.supervised.probability import sigmoid
from mlbook.validation import (
    Array,
    as_discrete_labels,
    as_probabilities,
    as_vector,
    get_positive_mask,
    positive_integer,
    validate,
    validate_model,
)

__all__ = [
    "PlattScaling",
    "brier_score_loss",
    "calibration_curve",
    "compute_calibration_error",
    "fit_platt",
]
COUNTERPARTS = {
    "PlattScaling": "sklearn.calibration.CalibratedClassifierCV",
    "brier_score_loss": "sklearn.metrics.brier_score_loss",
    "calibration_curve": "sklearn.calibration.calibration_curve",
    "fit_platt": "sklearn.calibration.CalibratedClassifierCV",
}


def _as_probability_vector(values: Array, name: str) -> Array:
    return as_probabilities(as_vector(values, name), name)


@validate(
    y_true=as_discrete_labels,
    y_prob=_as_probability_vector,
    n_bins=positive_integer,
)
# region: calibration_curve
def calibration_curve(
    y_true: Array, y_prob: Array, n_bins: int = 10, pos_label: object = None
) -> tuple[Array, Array, Array]:
    """Return each bin's proportion of positives, mean y_prob and count."""
    is_positive = get_positive_mask(y_true, pos_label)
    edges = np.arange(1, n_bins) / n_bins
    bin_index = np.searchsorted(edges, y_prob)
    counts = np.bincount(bin_index)
    positives = np.bincount(bin_index, weights=is_positive)
    prob_sums = np.bincount(bin_index, weights=y_prob)
    nonempty = counts > 0
    prob_true = positives[nonempty] / counts[nonempty]
    prob_pred = prob_sums[nonempty] / counts[nonempty]
    return prob_true, prob_pred, counts[nonempty]
    # endregion


# calibration_curve validates these arguments.
# region: compute_calibration_error
def compute_calibration_error(
    y_true: Array, y_prob: Array, n_bins: int = 10, pos_label: object = None
) -> float:
    """Return the expected calibration error, over bins of equal width."""
    curve = calibration_curve(y_true, y_prob, n_bins, pos_label)
    prob_true, prob_pred, counts = curve
    return float(np.average(np.abs(prob_true - prob_pred), weights=counts))
    # endregion


@validate(y_true=as_discrete_labels, y_prob=_as_probability_vector)
# region: brier_score_loss
def brier_score_loss(
    y_true: Array, y_prob: Array, pos_label: object = None
) -> float:
    """Return the mean squared error of the probabilities."""
    errors = y_prob - get_positive_mask(y_true, pos_label)
    return float(np.mean(errors**2))
    # endregion


@validate_model(X=as_vector)
# region: PlattScaling
@dataclass(frozen=True)
class PlattScaling:
    """A sigmoid that maps a classifier's scores to probabilities."""

    coef_: float
    intercept_: float

    def transform(self, X: Array) -> Array:
        """Return the positive class's probability for a vector of scores."""
        return sigmoid(self.coef_ * X + self.intercept_)

    # endregion


@validate(y_score=as_vector, y_true=as_discrete_labels)
# region: fit_platt
def fit_platt(
    y_score: Array, y_true: Array, pos_label: object = None
) -> PlattScaling:
    """Fit a logistic regression to a classifier's held-out scores."""
    is_positive = get_positive_mask(y_true, pos_label)
    n_pos, n_neg = is_positive.sum(), (~is_positive).sum()
    # Smoothed targets keep w finite when the classes are separable.
    y = np.where(is_positive, (n_pos + 1) / (n_pos + 2), 1 / (n_neg + 2))
    X = y_score[:, None]
    mean = compute_column_means(X)
    objective = partial(compute_logistic_loss, X=X - mean, y=y)
    hessian = partial(compute_logistic_hessian, X=X - mean, alpha=0)
    b, w = minimize_newton(objective, hessian, np.zeros(2))
    return PlattScaling(float(w), float(b - w * mean[0]))
    # endregion
