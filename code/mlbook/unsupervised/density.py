"""Kernel density estimation with a Gaussian kernel."""

from dataclasses import dataclass

import numpy as np

from mlbook.supervised.distances import squared_distances
from mlbook.supervised.probability import logsumexp
from mlbook.validation import (
    Array,
    as_matrix,
    optional,
    positive,
    validate,
    validate_model,
)

__all__ = ["KernelDensity", "compute_scott_bandwidth", "fit_kernel_density"]

COUNTERPARTS = {
    "KernelDensity": "sklearn.neighbors.KernelDensity",
    "fit_kernel_density": "sklearn.neighbors.KernelDensity",
}


@validate_model
# region: KernelDensity
@dataclass(frozen=True)
class KernelDensity:
    """The mean of spherical Gaussians, one on each training sample."""

    X_fit_: Array
    bandwidth_: float

    def score_samples(self, X: Array) -> Array:
        """Return the log density at each sample."""
        (n, d), h = self.X_fit_.shape, self.bandwidth_
        log_sums = []
        for start in range(0, len(X), 100):  # batches bound the memory
            batch = X[start : start + 100]
            distances = squared_distances(batch / h, self.X_fit_ / h)
            log_sums.append(logsumexp(-distances / 2))
        log_normalizer = np.log(n) + d * np.log(h * np.sqrt(2 * np.pi))
        return np.concatenate(log_sums) - log_normalizer

    # endregion


@validate(X=as_matrix)
def compute_scott_bandwidth(X: Array) -> float:
    """Return Scott's rule: the standard deviation times n^(-1/(d + 4))."""
    n, d = X.shape
    if (X[0] == X).all():
        raise ValueError("all samples in X are identical: pass a bandwidth")
    return float(np.sqrt(X.var(axis=0).mean()) * n ** (-1 / (d + 4)))


@validate(X=as_matrix, bandwidth=optional(positive))
def fit_kernel_density(
    X: Array, bandwidth: float | None = None
) -> KernelDensity:
    """Store X with the bandwidth, which by default follows Scott's rule."""
    if bandwidth is None:
        bandwidth = compute_scott_bandwidth(X)
    return KernelDensity(X.copy(), bandwidth)
