"""Least squares with an L2 or L1 penalty: ridge and the lasso."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from itertools import islice, pairwise
from typing import cast

import numpy as np

from mlbook.supervised.linear_regression import (
    LinearModel,
    solve_least_squares,
)
from mlbook.supervised.preprocessing import compute_column_means
from mlbook.validation import (
    Array,
    as_matrix,
    as_vector,
    non_negative,
    positive_integer,
    validate,
)

__all__ = [
    "LassoModel",
    "fit_lasso",
    "fit_ridge",
    "iterate_lasso",
    "iterate_lasso_gram",
    "soft_threshold",
]
COUNTERPARTS = {
    "fit_lasso": "sklearn.linear_model.Lasso",
    "fit_ridge": "sklearn.linear_model.Ridge",
    "soft_threshold": "torch.nn.functional.softshrink",
}

# Up to this condition number, the normal equations keep about ten digits.
MAX_GRAM_CONDITION = 1e6


def _prefer_normal_equations[F: Callable](fit: F) -> F:
    """Return a ridge fit that solves the normal equations where it can.

    That is several times faster than `fit`, which still handles the
    problems whose Gram matrix is ill-conditioned.
    """

    @wraps(fit)
    def fit_by_gram(X: Array, y: Array, alpha: float = 1.0) -> LinearModel:
        X_mean = compute_column_means(X)
        A = X - X_mean
        gram = A.T @ A + alpha * np.eye(X.shape[1])
        # A unit diagonal makes the condition number independent of units.
        norms = np.sqrt(gram.diagonal())
        if norms.min() < 1e-100:
            return fit(X, y, alpha)
        gram /= np.outer(norms, norms)
        eigenvalues = np.linalg.eigvalsh(gram)
        if eigenvalues[-1] > MAX_GRAM_CONDITION * eigenvalues[0]:
            return fit(X, y, alpha)
        w = np.linalg.solve(gram, (y - y.mean()) @ A / norms) / norms
        return LinearModel(coef_=w, intercept_=float(y.mean() - X_mean @ w))

    return cast(F, fit_by_gram)


@validate(X=as_matrix, y=as_vector, alpha=non_negative)
@_prefer_normal_equations
# region: fit_ridge
def fit_ridge(X: Array, y: Array, alpha: float = 1.0) -> LinearModel:
    """Return the model that minimizes sum(errors²) + alpha * sum(w²)."""
    X_mean, d = compute_column_means(X), X.shape[1]
    # Extra row j has a target of 0, so its squared error is alpha * w[j]².
    X_augmented = np.vstack([X - X_mean, np.sqrt(alpha) * np.eye(d)])
    y_augmented = np.append(y - y.mean(), np.zeros(d))
    w = solve_least_squares(X_augmented, y_augmented)
    b = y.mean() - X_mean @ w
    return LinearModel(coef_=w, intercept_=float(b))
    # endregion


# region: soft_threshold
def soft_threshold(value: float, threshold: float) -> float:
    """Return value moved toward 0 by threshold, but never past it."""
    if abs(value) <= threshold:
        return 0.0
    if value > 0:
        return value - threshold
    return value + threshold
    # endregion


@validate(X=as_matrix, y=as_vector, alpha=non_negative)
# region: iterate_lasso
def iterate_lasso(X: Array, y: Array, alpha: float) -> Iterator[LinearModel]:
    """Yield the model before each sweep of coordinate descent, forever."""
    X_mean = compute_column_means(X)
    A = X - X_mean
    variances = np.mean(A**2, axis=0)
    w, residuals = np.zeros(X.shape[1]), y - y.mean()
    while True:
        yield LinearModel(w.copy(), float(y.mean() - X_mean @ w))
        for j in np.flatnonzero(variances):  # skips constant features
            residuals += w[j] * A[:, j]  # leaves feature j out
            covariance = A[:, j] @ residuals / len(y)
            w[j] = soft_threshold(covariance, alpha) / variances[j]
            residuals -= w[j] * A[:, j]
    # endregion


@validate(X=as_matrix, y=as_vector, alpha=non_negative)
# region: iterate_lasso_gram
def iterate_lasso_gram(X: Array, y: Array, alpha: float) -> Iterator:
    """Yield the models of iterate_lasso, without forming residuals."""
    X_mean = compute_column_means(X)
    A = X - X_mean
    gram = A.T @ A / len(y)
    target_covariances = A.T @ (y - y.mean()) / len(y)
    w = np.zeros(X.shape[1])
    while True:
        yield LinearModel(w.copy(), float(y.mean() - X_mean @ w))
        for j in np.flatnonzero(gram.diagonal()).tolist():
            w[j] = 0  # leaves feature j out
            covariance = target_covariances[j] - gram[j] @ w
            w[j] = soft_threshold(covariance, alpha) / gram[j, j]
    # endregion


@dataclass(frozen=True)
class LassoModel(LinearModel):
    """A linear model, and the number of sweeps that fitted it."""

    n_iter_: int


@validate(
    X=as_matrix,
    y=as_vector,
    alpha=non_negative,
    tol=non_negative,
    max_iter=positive_integer,
)
def fit_lasso(
    X: Array,
    y: Array,
    alpha: float = 1.0,
    tol: float = 1e-7,
    max_iter: int = 100_000,
) -> LassoModel:
    """Return the model that minimizes mean(errors²) / 2 + alpha * sum(|w|).

    Coordinate descent stops at the first sweep in which no weight changes
    the predictions by more than `tol` standard deviations of `y`.
    """
    # With more features than samples, the Gram matrix is larger than X.
    iterate = iterate_lasso if X.shape[1] > len(X) else iterate_lasso_gram
    models = islice(iterate(X, y, alpha), max_iter + 1)
    feature_std, max_change = X.std(axis=0), tol * y.std()
    for n_iter, (previous, model) in enumerate(pairwise(models), start=1):
        changes = np.abs(model.coef_ - previous.coef_) * feature_std
        if changes.max() <= max_change:
            return LassoModel(model.coef_, model.intercept_, n_iter)
    raise ValueError(
        f"the lasso did not converge in max_iter={max_iter} sweeps: "
        "increase alpha or max_iter, or drop nearly collinear features"
    )
