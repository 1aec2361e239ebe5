"""Read and replace one column of an array or of a data frame."""

from numbers import Integral
from typing import Any

import numpy as np

from mlbook.validation import Array

__all__ = ["get_column", "get_feature_index", "replace_column"]


def get_feature_index(X: Any, feature: Any) -> int:
    """Return the index of a feature, given its column label or its index.

    An integer is a label if the data frame has integer column labels.
    """
    labels = list(getattr(X, "columns", range(X.shape[1])))
    if feature in labels:
        return labels.index(feature)
    is_index = isinstance(feature, Integral) and feature in range(len(labels))
    if is_index and not any(isinstance(label, Integral) for label in labels):
        return int(feature)
    raise ValueError(
        f"feature={feature!r} is not among X's {len(labels)} columns, "
        f"which start with {labels[:8]}"
    )


def get_column(X: Any, index: int) -> Array:
    """Return the values of the column at an index."""
    return X.iloc[:, index].to_numpy() if hasattr(X, "iloc") else X[:, index]


def replace_column(X: Any, index: int, values: Any) -> Any:
    """Return a copy of X with new values, or one value, in a column."""
    if not hasattr(X, "iloc"):
        # Widening the dtype keeps 1.5 from being truncated to 1.
        X = X.astype(np.result_type(X, np.asarray(values)))
        X[:, index] = values
        return X
    X, column = X.copy(), X.iloc[:, index]
    if column.dtype.name == "category":
        categorical = column.array.copy()
        categorical[:] = values
        values = categorical
    X.isetitem(index, values)
    return X
