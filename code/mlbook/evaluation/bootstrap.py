"""Estimate a statistic's sampling distribution by resampling the data."""

from collections.abc import Callable

import numpy as np

from mlbook.validation import (
    Array,
    as_table,
    as_vector,
    finite_valued,
    open_fraction,
    positive_integer,
    validate,
)

__all__ = ["bootstrap_statistic", "compute_percentile_interval"]

COUNTERPARTS = {"bootstrap_statistic": "scipy.stats.bootstrap"}


def _as_paired_arrays(data: tuple, name: str) -> list[Array]:
    arrays = [np.asarray(as_table(values, name)) for values in data]
    lengths = [len(array) for array in arrays]
    if len(set(lengths)) != 1:
        raise ValueError(
            f"{name} must be arrays of one length, but has lengths {lengths}"
        )
    return arrays


# The formatter would give each parameter below a line of its own.
# fmt: off
@validate(
    statistic=finite_valued,
    data=_as_paired_arrays,
    n_resamples=positive_integer,
)
# region: bootstrap_statistic
def bootstrap_statistic(
    statistic: Callable, *data: Array,
    n_resamples: int = 1000, random_state: int = 0,
) -> Array:
    """Return the statistic of each resample, keeping the arrays paired."""
    rng = np.random.default_rng(random_state)
    n_samples = len(data[0])
    estimates = []
    for _ in range(n_resamples):
        indices = rng.integers(n_samples, size=n_samples)  # with replacement
        resample = [array[indices] for array in data]
        estimates.append(statistic(*resample))
    return np.array(estimates, dtype=float)
    # endregion


@validate(estimates=as_vector, confidence_level=open_fraction)
# region: compute_percentile_interval
def compute_percentile_interval(
    estimates: Array, confidence_level: float = 0.95
) -> tuple[float, float]:
    """Return the quantiles that enclose confidence_level of the estimates."""
    tail = (1 - confidence_level) / 2
    low, high = np.quantile(estimates, [tail, 1 - tail])
    return float(low), float(high)
    # endregion
