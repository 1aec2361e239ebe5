"""A sparse matrix that stores only its nonzero entries."""

from dataclasses import dataclass

import numpy as np

from mlbook.validation import Array

__all__ = ["SparseMatrix"]

COUNTERPARTS = {"SparseMatrix": "scipy.sparse.coo_array"}


@dataclass(frozen=True, eq=False)
class SparseMatrix:
    """Coordinate format: entry `(row[i], col[i])` has the value `data[i]`."""

    data: Array
    row: Array
    col: Array
    shape: tuple[int, int]

    __array_ufunc__ = None  # makes `array @ self` call `__rmatmul__`

    def __len__(self) -> int:
        return self.shape[0]

    def __matmul__(self, other: Array) -> Array:
        if other.ndim != 2 or len(other) != self.shape[1]:
            raise ValueError(
                f"cannot multiply shapes {self.shape} and {other.shape}"
            )
        product = np.empty((len(self), other.shape[1]))
        for j, column in enumerate(other.T):
            terms = self.data * column[self.col]
            product[:, j] = np.bincount(self.row, terms, len(self))
        return product

    def __rmatmul__(self, other: Array) -> Array:
        shape = self.shape[1], self.shape[0]
        return (SparseMatrix(self.data, self.col, self.row, shape) @ other.T).T

    def toarray(self) -> Array:
        """Return the dense matrix."""
        dense = np.zeros(self.shape)
        np.add.at(dense, (self.row, self.col), self.data)
        return dense
