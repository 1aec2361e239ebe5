import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import TimeSeriesSplit

from mlbook.evaluation.forecasting import forecast_recursively, make_lag_features, split_time_series
from mlbook.supervised.linear_regression import fit_least_squares


@given(st.lists(st.integers(1, 12), min_size=1, max_size=4), st.integers(13, 40))
def test_lags_are_pandas_shifts(lags, n):
    series = pd.Series(np.random.default_rng(n).normal(size=n), index=np.arange(n) + 1990)
    shifted = pd.concat([series.shift(lag) for lag in lags], axis=1).dropna()
    X, y = make_lag_features(series, lags)
    assert np.array_equal(X, shifted)
    assert np.array_equal(y, series[shifted.index])


@given(
    st.integers(31, 99),
    st.integers(2, 6),
    st.none() | st.integers(1, 5),
    st.none() | st.integers(1, 50),
)
def test_splits_are_scikit_learns(n, n_splits, test_size, max_train_size):
    sklearn_splits = TimeSeriesSplit(
        n_splits, test_size=test_size, max_train_size=max_train_size
    ).split(np.arange(n))
    for actual, expected in zip(
        split_time_series(n, n_splits, test_size, max_train_size), sklearn_splits, strict=True
    ):
        assert all(np.array_equal(a, b) for a, b in zip(actual, expected, strict=True))


def test_a_forecast_continues_fibonacci():
    series = [1, 1, 2, 3, 5, 8, 13]
    model = fit_least_squares(*make_lag_features(series, [2, 1]))
    assert forecast_recursively(model, series, [2, 1], 3) == pytest.approx([21, 34, 55])
    with pytest.raises(ValueError, match="diverged"):
        forecast_recursively(model, series, [2, 1], 500)


@pytest.mark.parametrize("lags", [[0], [-1], [1.5], [3], []])
def test_lags_that_would_leak_or_do_not_fit(lags):
    with pytest.raises(ValueError, match="lags"):
        make_lag_features([1, 2, 3], lags)


@pytest.mark.parametrize("arguments", [(3, 5), (10, 0), (10, 5, 2), (10, 2, -1), (10, 2, 2, 0)])
def test_impossible_splits(arguments):
    with pytest.raises(ValueError, match=r"at least 1|too few"):
        split_time_series(*arguments)
