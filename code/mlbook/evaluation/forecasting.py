"""Lag features, time-ordered splits and recursive forecasts."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from mlbook.evaluation.splitting import Split
from mlbook.validation import (
    MAX_MAGNITUDE,
    Array,
    as_vector,
    optional,
    positive_integer,
    validate,
)

__all__ = ["forecast_recursively", "make_lag_features", "split_time_series"]
COUNTERPARTS = {"split_time_series": "sklearn.model_selection.TimeSeriesSplit"}


def _as_lags(values: list[int], name: str) -> list[int]:
    lags = as_vector(values, name)
    if (lags % 1).any() or lags.min() < 1:
        raise ValueError(f"{name} must be positive integers, not {values}")
    return [int(lag) for lag in lags]


def _check_target_remains(series: Array, lags: list[int]) -> None:
    if max(lags) >= len(series):
        raise ValueError(f"lags must be less than {len(series)=}")


def _check_history_length(series: Array, lags: list[int]) -> None:
    if max(lags) > len(series):
        raise ValueError(f"lags must be at most {len(series)=}")


def _check_split_sizes(
    n_samples: int, n_splits: int, test_size: int | None
) -> None:
    if n_splits * (test_size or 1) >= n_samples:
        raise ValueError(
            f"{n_samples=} is too few for {n_splits=} and {test_size=}"
        )


def _refuse_divergence(estimator: Any, name: str) -> SimpleNamespace:
    """Return an estimator that raises an error on a diverging prediction."""
    if not hasattr(estimator, "predict"):
        raise ValueError(f"{name} must have a predict method")

    def predict(X: Array) -> Array:
        y_pred = estimator.predict(X)
        if not abs(y_pred[0]) < MAX_MAGNITUDE:
            raise ValueError("the forecast diverged: pass a shorter horizon")
        return y_pred

    return SimpleNamespace(predict=predict)


@validate(_check_target_remains, series=as_vector, lags=_as_lags)
# region: make_lag_features
def make_lag_features(series: Array, lags: list[int]) -> tuple[Array, Array]:
    """Return (X, y), where X holds the lagged values of each target in y."""
    times = np.arange(max(lags), len(series))
    X = series[times[:, None] - lags]
    y = series[times]
    return X, y
    # endregion


@validate(
    _check_split_sizes,
    n_samples=positive_integer,
    n_splits=positive_integer,
    test_size=optional(positive_integer),
    max_train_size=optional(positive_integer),
)
# region: split_time_series
def split_time_series(
    n_samples: int,
    n_splits: int = 5,
    test_size: int | None = None,
    max_train_size: int | None = None,
) -> list[Split]:
    """Return splits whose training indices all precede their test indices."""
    test_size = test_size or n_samples // (n_splits + 1)
    max_train_size = max_train_size or n_samples
    splits = []
    for start in range(n_samples - n_splits * test_size, n_samples, test_size):
        train_indices = np.arange(max(0, start - max_train_size), start)
        test_indices = np.arange(start, start + test_size)
        splits.append((train_indices, test_indices))
    return splits
    # endregion


@validate(
    _check_history_length,
    estimator=_refuse_divergence,
    series=as_vector,
    lags=_as_lags,
    horizon=positive_integer,
)
# region: forecast_recursively
def forecast_recursively(
    estimator: Any, series: Array, lags: list[int], horizon: int
) -> Array:
    """Extend the series, using each prediction as a lag for later ones."""
    values = list(series)
    for _ in range(horizon):
        X_next = np.array([[values[-lag] for lag in lags]])
        values.append(estimator.predict(X_next)[0])
    return np.array(values[-horizon:])
    # endregion
