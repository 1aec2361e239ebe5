"""Transformers that are fitted on the training set, and pipelines of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlbook.validation import (
    Array,
    as_matrix,
    as_table,
    is_missing,
    validate,
    validate_model,
)

__all__ = [
    "Imputer",
    "MinMaxScaler",
    "OneHotEncoder",
    "Pipeline",
    "StandardScaler",
    "fit_imputer",
    "fit_min_max_scaler",
    "fit_one_hot_encoder",
    "fit_pipeline",
    "fit_standard_scaler",
]

COUNTERPARTS = {
    "fit_imputer": "sklearn.impute.SimpleImputer",
    "fit_min_max_scaler": "sklearn.preprocessing.MinMaxScaler",
    "fit_one_hot_encoder": "sklearn.preprocessing.OneHotEncoder",
    "fit_pipeline": "sklearn.pipeline.make_pipeline",
    "fit_standard_scaler": "sklearn.preprocessing.StandardScaler",
}

# Maps X and y to a model that has a predict method.
Learner = Callable[[Array, Array], Any]


def compute_column_means(X: Array) -> Array:
    """Return each column's mean, which is exact for a constant column."""
    return X[0] + (X - X[0]).mean(axis=0)


@validate_model
# region: StandardScaler
@dataclass(frozen=True)
class StandardScaler:
    """The training set's mean and standard deviation for each feature."""

    mean_: Array
    scale_: Array

    def transform(self, X: Array) -> Array:
        """Return the z-score of each value."""
        return (X - self.mean_) / self.scale_
        # endregion


@validate(X=as_matrix)
# region: fit_standard_scaler
def fit_standard_scaler(X: Array) -> StandardScaler:
    """Return the scaler that gives each feature mean 0 and variance 1."""
    mean = X.mean(axis=0)
    is_constant = np.ptp(X, axis=0) == 0
    mean[is_constant] = X[0, is_constant]  # exact, with no rounding error
    std = np.sqrt(np.mean((X - mean) ** 2, axis=0))
    std[std == 0] = 1.0  # a constant feature is only centered
    return StandardScaler(mean, std)
    # endregion


@validate_model
@dataclass(frozen=True)
class MinMaxScaler:
    """The training set's minimum and range for each feature."""

    data_min_: Array
    data_range_: Array

    def transform(self, X: Array) -> Array:
        """Return X with each feature's training range mapped to [0, 1]."""
        scale = np.where(self.data_range_ > 0, self.data_range_, 1.0)
        return (X - self.data_min_) / scale


@validate(X=as_matrix)
def fit_min_max_scaler(X: Array) -> MinMaxScaler:
    """Return the scaler that maps each feature's range to [0, 1]."""
    return MinMaxScaler(X.min(axis=0), np.ptp(X, axis=0))


def _replace_missing_with_nan(values: Any) -> Array:
    array = np.asarray(values, dtype=object)
    is_nan = np.vectorize(is_missing, otypes=[bool])(array)
    return np.where(is_nan, np.nan, array)


def _as_matrix_with_nan(values: Any, name: str) -> Array:
    array = np.asarray(as_table(values, name))
    if array.dtype.kind not in "biuf":
        array = _replace_missing_with_nan(array)
    is_nan = array != array
    checked = as_matrix(np.where(is_nan, 0, array), name)
    return array if array.dtype == float else np.where(is_nan, np.nan, checked)


def _check_columns_observed(X: Array) -> None:
    empty = np.flatnonzero(np.isnan(X).all(axis=0))
    if len(empty):
        raise ValueError(f"column {empty[0]} of X has only missing values")


@validate_model(X=_as_matrix_with_nan)
# region: Imputer
@dataclass(frozen=True)
class Imputer:
    """The value that replaces each feature's missing values."""

    statistics_: Array

    def transform(self, X: Array) -> Array:
        """Return X with every NaN replaced."""
        return np.where(np.isnan(X), self.statistics_, X)
        # endregion


@validate(_check_columns_observed, X=_as_matrix_with_nan)
# region: fit_imputer
def fit_imputer(X: Array, statistic: Callable = np.median) -> Imputer:
    """Return the imputer that uses a statistic of the observed values."""
    statistics = []
    for column in X.T:
        observed = column[~np.isnan(column)]
        statistics.append(statistic(observed))
    return Imputer(np.array(statistics))
    # endregion


def _as_categorical_column(values: Any, name: str) -> Array:
    column = _replace_missing_with_nan(values)
    if column.ndim != 1:
        raise ValueError(
            f"{name} must be one column, as a 1-D array, "
            f"but its shape is {column.shape}"
        )
    return column


def _check_category_types(X: Array) -> None:
    if len({isinstance(value, str) for value in X[X == X]}) != 1:
        raise ValueError("X must hold either strings or numbers")


def _check_fitted_type(self: "OneHotEncoder", X: Array) -> None:
    """Refuse strings for numeric categories, and the reverse."""
    is_text = isinstance(self.categories_[0], str)
    for value in X[X == X]:
        if isinstance(value, str) != is_text:
            expected = "strings" if is_text else "numbers"
            raise ValueError(
                f"X holds {value!r}, but the categories are {expected}"
            )


@validate_model(X=_as_categorical_column)
# region: OneHotEncoder
@dataclass(frozen=True)
class OneHotEncoder:
    """The sorted categories of one feature in the training set."""

    categories_: Array

    def transform(self, X: Array) -> Array:
        """Return a 0/1 column per category; an unknown value is all 0."""
        return (X[:, None] == self.categories_).astype(float)

    # endregion

    transform = validate(_check_fitted_type)(transform)


@validate(_check_category_types, X=_as_categorical_column)
# region: fit_one_hot_encoder
def fit_one_hot_encoder(X: Array) -> OneHotEncoder:
    """Return the encoder for one categorical feature, a 1-D array."""
    observed = X[X == X]  # only NaN differs from itself
    return OneHotEncoder(np.array(sorted(set(observed)), dtype=object))
    # endregion


@validate_model(X=as_table)
@dataclass(frozen=True)
class Pipeline:
    """Fitted transformers, and the model that follows them."""

    transformers_: tuple
    estimator_: Any

    @property
    def classes_(self) -> Array:
        """The classifier's labels, in the order of `predict_proba`."""
        return self.estimator_.classes_

    def transform(self, X: Array) -> Array:
        """Return X after every transformer."""
        for transformer in self.transformers_:
            X = transformer.transform(X)
        return X

    def predict(self, X: Array) -> Array:
        """Transform X, and return the model's predictions."""
        return self.estimator_.predict(self.transform(X))

    def predict_proba(self, X: Array) -> Array:
        """Transform X, and return the model's class probabilities."""
        return self.estimator_.predict_proba(self.transform(X))

    def decision_function(self, X: Array) -> Array:
        """Transform X, and return the model's decision scores."""
        return self.estimator_.decision_function(self.transform(X))


@validate(X=as_table, y=as_table)
# region: fit_pipeline
def fit_pipeline(
    X: Array, y: Array, steps: Sequence[Callable], fit: Learner
) -> Pipeline:
    """Fit each transformer in turn, and then the model, on X alone."""
    transformers = []
    for fit_transformer in steps:
        transformer = fit_transformer(X)
        X = transformer.transform(X)
        transformers.append(transformer)
    return Pipeline(tuple(transformers), fit(X, y))
    # endregion
