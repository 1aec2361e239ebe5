"""Ordinary least squares in closed form: by sums, and by matrices."""

from dataclasses import dataclass

import numpy as np

from mlbook.validation import (
    Array,
    as_matrix,
    as_numbers,
    as_vector,
    validate,
)

__all__ = ["Line", "add_dummy_feature", "fit_line", "solve_normal_equations"]
COUNTERPARTS = {
    "add_dummy_feature": "sklearn.preprocessing.add_dummy_feature",
    "fit_line": "scipy.stats.linregress",
    "solve_normal_equations": "scipy.linalg.lstsq",
}


def _as_varying_vector(values: Array, name: str) -> Array:
    """Return a vector whose variance is above 0."""
    x = as_vector(values, name)
    if x.min() == x.max() or x.var() == 0:
        raise ValueError(f"{name} must have at least two different values")
    return x


def as_full_rank_matrix(values: Array, name: str) -> Array:
    """Return features whose design matrix has full column rank."""
    X = as_matrix(values, name)
    A = add_dummy_feature(X)
    # Scaling makes the numerical rank independent of the features' units.
    scaled = A / np.maximum(np.abs(A).max(axis=0), 1e-100)
    if np.linalg.matrix_rank(scaled, rtol=1e-5) < A.shape[1]:
        raise ValueError(
            f"the normal equations are singular: {name} has too few rows, "
            "or a feature that is nearly constant or collinear with others"
        )
    return X


# region: Line
@dataclass(frozen=True)
class Line:
    """The model y = intercept + slope * x."""

    slope: float
    intercept: float

    def predict(self, x: Array) -> Array:
        """Return the prediction for each x."""
        return self.intercept + self.slope * x

    # endregion

    predict = validate(x=as_numbers)(predict)


@validate(x=_as_varying_vector, y=as_vector)
# region: fit_line
def fit_line(x: Array, y: Array) -> Line:
    """Return the line with the least mean squared error."""
    u, v = x - x.mean(), y - y.mean()
    slope = np.sum(u * v) / np.sum(u * u)
    intercept = y.mean() - slope * x.mean()
    return Line(float(slope), float(intercept))
    # endregion


@validate(X=as_matrix)
# region: add_dummy_feature
def add_dummy_feature(X: Array) -> Array:
    """Return the design matrix: a column of ones, followed by X."""
    return np.column_stack([np.ones(len(X)), X])
    # endregion


@validate(X=as_full_rank_matrix, y=as_vector)
# region: solve_normal_equations
def solve_normal_equations(X: Array, y: Array) -> Array:
    """Return the theta = (b, w) with the least mean squared error."""
    A = add_dummy_feature(X)
    return np.linalg.solve(A.T @ A, A.T @ y)
    # endregion
