"""Detect drift in one feature with the two-sample Kolmogorov-Smirnov test."""

import numpy as np

from mlbook.validation import (
    Array,
    as_labels,
    as_numbers,
    positive_integer,
    validate,
)

__all__ = ["compute_ks_statistic", "run_ks_test"]
COUNTERPARTS = {
    "compute_ks_statistic": "scipy.stats.ks_2samp",
    "run_ks_test": "scipy.stats.ks_2samp",
}


def _as_sample(values: Array, name: str) -> Array:
    """Return a vector of finite floats; only ranks matter, not magnitude."""
    return as_labels(as_numbers(values, name), name)


@validate(reference=_as_sample, current=_as_sample)
# region: compute_ks_statistic
def compute_ks_statistic(reference: Array, current: Array) -> float:
    """Return the largest distance between two samples' empirical CDFs."""
    pooled = np.concatenate([reference, current])
    reference_counts = np.searchsorted(np.sort(reference), pooled, "right")
    current_counts = np.searchsorted(np.sort(current), pooled, "right")
    reference_cdf = reference_counts / len(reference)
    current_cdf = current_counts / len(current)
    return float(np.abs(reference_cdf - current_cdf).max())
    # endregion


@validate(
    reference=_as_sample, current=_as_sample, n_permutations=positive_integer
)
# region: run_ks_test
def run_ks_test(
    reference: Array,
    current: Array,
    n_permutations: int = 999,
    random_state: int = 0,
) -> tuple[float, float]:
    """Return the statistic, and its p-value from a permutation test."""
    statistic = compute_ks_statistic(reference, current)
    # Sort once: a permutation changes only which values count as current.
    pooled = np.concatenate([reference, current])
    is_current = np.argsort(pooled) >= len(reference)
    pooled_counts = np.cumsum(np.unique(pooled, return_counts=True)[1])
    rng = np.random.default_rng(random_state)
    n_extreme = 0
    for _ in range(n_permutations):
        counts = np.cumsum(rng.permutation(is_current))[pooled_counts - 1]
        current_cdf = counts / len(current)
        reference_cdf = (pooled_counts - counts) / len(reference)
        if np.abs(reference_cdf - current_cdf).max() >= statistic - 1e-12:
            n_extreme += 1
    return statistic, (n_extreme + 1) / (n_permutations + 1)
    # endregion
