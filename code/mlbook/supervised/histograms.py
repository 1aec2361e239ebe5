"""Search for a split between bins, instead of between all the samples."""

import numpy as np

from mlbook.supervised.splits import compute_side_totals
from mlbook.validation import Array, as_vector, positive_integer, validate

__all__ = ["bin_feature", "compute_histogram_gains"]
COUNTERPARTS = {"bin_feature": "sklearn.preprocessing.KBinsDiscretizer"}


@validate(x=as_vector, max_bins=positive_integer)
# region: bin_feature
def bin_feature(x: Array, max_bins: int) -> tuple[Array, Array]:
    """Return each value's bin index, and the edges between the bins."""
    quantiles = np.arange(1, max_bins) / max_bins
    edges = np.unique(np.quantile(x, quantiles, method="lower"))
    edges = edges[edges < x.max()]  # so that no bin is empty
    return np.searchsorted(edges, x), edges
    # endregion


def _as_bin_indices(values: Array, name: str) -> Array:
    indices = as_vector(values, name)
    if indices.min() < 0 or (indices != indices.round()).any():
        raise ValueError(f"{name} must hold non-negative integers")
    return indices.astype(int)


@validate(bins=_as_bin_indices, y=as_vector, same_length=("bins", "y"))
# region: compute_histogram_gains
def compute_histogram_gains(bins: Array, y: Array) -> Array:
    """Return the decrease in variance from a split after each bin."""
    n_left, n_right = compute_side_totals(np.bincount(bins))
    sum_left, sum_right = compute_side_totals(np.bincount(bins, y - y[0]))
    mean_left = sum_left / np.maximum(n_left, 1)  # low bins may be empty
    mean_right = sum_right / n_right
    q_left, q_right = n_left / len(y), n_right / len(y)
    return q_left * q_right * (mean_left - mean_right) ** 2
    # endregion
