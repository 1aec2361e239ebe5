"""Kernel functions, and a kernel matrix that is computed row by row."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from mlbook.supervised.distances import (
    sum_squared_differences,
    validate_matrix_pair,
)
from mlbook.validation import (
    Array,
    as_matrix,
    as_numbers,
    finite,
    optional,
    positive,
    positive_integer,
    validate,
)

__all__ = [
    "KernelMatrix",
    "compute_scale_gamma",
    "linear_kernel",
    "polynomial_kernel",
    "rbf_kernel",
]
COUNTERPARTS = {
    "linear_kernel": "sklearn.metrics.pairwise.linear_kernel",
    "polynomial_kernel": "sklearn.metrics.pairwise.polynomial_kernel",
    "rbf_kernel": "sklearn.metrics.pairwise.rbf_kernel",
}

Kernel = Callable[[Array, Array], Array]

_DIAGONAL_BLOCK_SIZE = 64


@validate_matrix_pair("X", "Y")
# region: linear_kernel
def linear_kernel(X: Array, Y: Array) -> Array:
    """Return the dot product of each row of X with each row of Y."""
    return X @ Y.T
    # endregion


@validate_matrix_pair("X", "Y")
@validate(degree=positive_integer, gamma=optional(positive), coef0=finite)
def polynomial_kernel(
    X: Array,
    Y: Array,
    degree: int = 3,
    gamma: float | None = None,
    coef0: float = 1.0,
) -> Array:
    """Return (gamma x·y + coef0)^degree; gamma defaults to 1 / n_features."""
    gamma = 1 / X.shape[1] if gamma is None else gamma
    with np.errstate(over="ignore"):
        K = (gamma * X @ Y.T + coef0) ** degree
    if not np.isfinite(K).all():
        raise ValueError("the kernel overflowed: scale X, or lower degree")
    return K


@validate_matrix_pair("X", "Y")
@validate(gamma=positive)
# region: rbf_kernel
def rbf_kernel(X: Array, Y: Array, gamma: float) -> Array:
    """Return exp(-gamma |x - y|²) for each row x of X and y of Y."""
    squared_distances = sum_squared_differences(X, Y)
    return np.exp(-gamma * squared_distances)
    # endregion


@validate(X=as_matrix)
# region: compute_scale_gamma
def compute_scale_gamma(X: Array) -> float:
    """Return 1 / (n_features × variance), or 1 if X is constant."""
    total_variance = X.shape[1] * float(X.var())
    return 1 / total_variance if total_variance > 0 else 1.0
    # endregion


class KernelMatrix:
    """The matrix kernel(X, X), with each row computed on first use.

    It supports `len(K)`, `K[i]` and `K.diagonal()`. The most recently used
    rows are cached, up to cache_size megabytes.
    """

    def __init__(
        self, kernel: Kernel, X: Array, cache_size: float = 200
    ) -> None:
        X = np.asfortranarray(as_matrix(X, "X"))  # contiguous features
        max_rows = int(positive(cache_size, "cache_size") * 1e6 / 8 / len(X))

        def evaluate_kernel(rows: Array, columns: Array) -> Array:
            K = as_numbers(kernel(rows, columns), "the result of kernel")
            if K.shape != (len(rows), len(columns)):
                raise ValueError(
                    f"kernel must return shape {len(rows), len(columns)}, "
                    f"not {K.shape}"
                )
            return K

        # The closure holds no reference to self, so the cache is freed as
        # soon as the matrix is, without waiting for the cycle collector.
        self._get_row = lru_cache(max(max_rows, 2))(
            lambda index: evaluate_kernel(X[index : index + 1], X)[0]
        )
        blocks = np.array_split(X, -(-len(X) // _DIAGONAL_BLOCK_SIZE))
        self._diagonal = np.concatenate(
            [evaluate_kernel(block, block).diagonal() for block in blocks]
        )

    def __len__(self) -> int:
        return len(self._diagonal)

    def __getitem__(self, index: int) -> Array:
        return self._get_row(range(len(self))[index])

    def diagonal(self) -> Array:
        """Return the kernel of each sample with itself."""
        return self._diagonal
