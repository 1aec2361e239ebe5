"""Principal component analysis, by eigendecomposition or by the SVD."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, cast

import numpy as np

from mlbook.validation import (
    Array,
    as_numbers,
    positive_integer,
    validate,
    validate_model,
)

__all__ = ["PCA", "decompose_covariance", "decompose_svd", "fit_pca"]

COUNTERPARTS = {
    "PCA": "sklearn.decomposition.PCA",
    "fit_pca": "sklearn.decomposition.PCA",
}


def _as_squarable_matrix(values: Any, name: str) -> Array:
    """Return a finite matrix, with a wider range than `as_matrix` allows."""
    X = as_numbers(values, name)
    if X.ndim != 2 or X.size == 0:
        raise ValueError(
            f"{name} must be a non-empty 2-D array of shape (n_samples, "
            f"n_features), but its shape is {X.shape}"
        )
    flat = X.ravel("K")
    if np.isinf(np.vdot(flat, flat)):
        raise ValueError(
            f"{name}'s values overflow when squared: scale them down"
        )
    return X


def _check_scores(self: Any, Z: Array) -> None:
    """Raise ValueError unless Z has one column for each component."""
    column_count = Z.shape[1]
    if column_count != len(self.components_):
        raise ValueError(
            f"Z has {column_count} columns for "
            f"{len(self.components_)} components"
        )


def _validate_inverse[T: type](cls: T) -> T:
    """Check the argument of the class's `inverse_transform`."""
    check = validate(_check_scores, Z=_as_squarable_matrix)
    cls.inverse_transform = check(cls.inverse_transform)  # type: ignore[attr-defined]
    return cls


def _check_decomposable(X: Array, n_components: int) -> None:
    """Raise ValueError if X has too few dimensions, or no variance."""
    if n_components > min(X.shape):
        raise ValueError(
            f"n_components must be at most {min(X.shape)} for X of shape "
            f"{X.shape}, not {n_components}"
        )
    if not any((sample != X[0]).any() for sample in X):
        raise ValueError("X has no variance: its samples are all equal")


def _rescale_tiny_input[F: Callable](fit: F) -> F:
    """Make `fit` work on X whose variances would underflow to 0."""

    @wraps(fit)
    def fit_rescaled(X: Array, n_components: int) -> "PCA":
        if any(np.abs(sample - X[0]).max() > 1e-100 for sample in X):
            return fit(X, n_components)
        offsets = X - X[0]
        scale = np.abs(offsets).max()
        model = fit(offsets / scale, n_components)
        return replace(
            model,
            mean_=X[0] + scale * model.mean_,
            explained_variance_=model.explained_variance_ * scale * scale,
        )

    return cast(F, fit_rescaled)


@_validate_inverse
@validate_model(X=_as_squarable_matrix)
# region: PCA
@dataclass(frozen=True)
class PCA:
    """Orthogonal directions, in order of decreasing variance."""

    mean_: Array
    components_: Array  # a row of length 1 for each direction
    explained_variance_: Array
    explained_variance_ratio_: Array

    def transform(self, X: Array) -> Array:
        """Return Z, each sample's coordinates along the components."""
        return (X - self.mean_) @ self.components_.T

    def inverse_transform(self, Z: Array) -> Array:
        """Return the samples reconstructed from their coordinates."""
        return self.mean_ + Z @ self.components_

    # endregion


# region: decompose_covariance
def decompose_covariance(X_centered: Array) -> tuple[Array, Array]:
    """Return (variances, components) from the covariance matrix."""
    covariance = X_centered.T @ X_centered / (len(X_centered) - 1)
    eigenvalues, eigenvectors = np.linalg.eigh(covariance)  # ascending
    variances = np.maximum(eigenvalues, 0)  # rounding can give -1e-16
    return variances[::-1], eigenvectors.T[::-1]
    # endregion


# region: decompose_svd
def decompose_svd(X_centered: Array) -> tuple[Array, Array]:
    """Return (variances, components) from the SVD of the data."""
    _, s, Vt = np.linalg.svd(X_centered, full_matrices=False)
    variances = s**2 / (len(X_centered) - 1)
    return variances, Vt
    # endregion


@validate(
    _check_decomposable, X=_as_squarable_matrix, n_components=positive_integer
)
@_rescale_tiny_input
# region: fit_pca
def fit_pca(X: Array, n_components: int) -> PCA:
    """Find the n_components directions of largest variance."""
    n, d = X.shape
    mean = X.mean(axis=0)
    decompose = decompose_covariance if n >= 10 * d else decompose_svd
    variances, components = decompose(X - mean)
    ratios = variances / variances.sum()
    # The sign is arbitrary: make each component's largest entry positive.
    for v in components:
        v *= np.sign(v[np.abs(v).argmax()])
    kept = slice(n_components)
    return PCA(mean, components[kept], variances[kept], ratios[kept])
    # endregion
