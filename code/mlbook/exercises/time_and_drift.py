"""Exercises for "Time and drift"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler


def draw_past_mean_case(sampler: Sampler) -> tuple:
    series = sampler.draw_floats(sampler.draw_integer(2, 7), step=1)
    return series, sampler.draw_integer(1, len(series) - 1)


@exercise(
    cases=[
        (np.array([1.0, 3.0, 5.0, 10.0, 2.0]), 2),
        (np.array([4.0, 8.0, 6.0]), 1),
        (np.array([0.0, 3.0, 9.0, 3.0, 30.0, 0.0]), 3),
    ],
    mistakes={
        "That window includes the value to be predicted, which is a leak.": (
            lambda series, window: [
                series[t - window + 1 : t + 1].mean()
                for t in range(window, len(series))
            ]
        ),
        "That averages the whole past. Keep only the last few values.": (
            lambda series, window: [
                series[:t].mean() for t in range(window, len(series))
            ]
        ),
    },
    generator=draw_past_mean_case,
)
def past_mean(series: np.ndarray, window: int) -> np.ndarray:
    """Return the mean of the `window` values just before each time.

    Start at time `window`, the first with that many earlier values.
    """
    times = range(window, len(series))
    return np.array([series[t - window : t].mean() for t in times])


def draw_repeat_season_case(sampler: Sampler) -> tuple:
    series = sampler.draw_floats(sampler.draw_integer(1, 7), 0, 9, 1)
    return (
        series,
        sampler.draw_integer(1, len(series)),
        sampler.draw_integer(1, 8),
    )


@exercise(
    cases=[
        (np.array([9.0, 9.0, 1.0, 2.0, 3.0]), 3, 7),
        (np.array([5.0, 6.0, 7.0, 8.0]), 2, 3),
        (np.array([1.0, 4.0]), 1, 2),
    ],
    mistakes={
        "Repeat the last season of the series, not the first.": (
            lambda series, period, steps: series[np.arange(steps) % period]
        ),
        "That repeats only the last value. Go around the whole season.": (
            lambda series, period, steps: np.full(steps, series[-1])
        ),
    },
    generator=draw_repeat_season_case,
)
def repeat_season(series: np.ndarray, period: int, steps: int) -> np.ndarray:
    """Return `steps` forecasts that repeat the last `period` values."""
    return series[-period:][np.arange(steps) % period]


def draw_first_alarm_case(sampler: Sampler) -> tuple:
    return (
        sampler.draw_integers(sampler.draw_integer(1, 10), 1, 6),
        sampler.draw_integer(1, 4),
        sampler.draw_integer(1, 3),
    )


@exercise(
    cases=[
        (np.array([1, 9, 1, 9, 9, 9, 1]), 5, 2),
        (np.array([9, 1, 9, 1, 9]), 5, 2),
        (np.array([5, 5, 5, 6, 7, 8]), 5, 3),
        (np.array([6, 1]), 5, 1),
    ],
    mistakes={
        "The bad periods must come in a row. Start again after a good one.": (
            lambda errors, limit, patience: next(
                iter(np.flatnonzero(np.cumsum(errors > limit) >= patience)), -1
            )
        ),
    },
    generator=draw_first_alarm_case,
)
def first_alarm(errors: np.ndarray, limit: float, patience: int) -> int:
    """Return the first index that ends `patience` errors in a row above limit.

    Return -1 if there is none.
    """
    run_length = 0
    for t, error in enumerate(errors):
        run_length = run_length + 1 if error > limit else 0
        if run_length == patience:
            return t
    return -1
