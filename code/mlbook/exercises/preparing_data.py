"""Exercises for "Preparing data"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume


def draw_min_max_case(sampler: Sampler) -> tuple:
    train = sampler.draw_floats(sampler.draw_integer(2, 5), step=1)
    assume(np.ptp(train) > 0)
    return train, sampler.draw_floats(sampler.draw_integer(1, 4), -6, 6, 1)


@exercise(
    cases=[
        (np.array([2.0, 4.0, 12.0]), np.array([2.0, 7.0, 12.0])),
        (np.array([10.0, 30.0]), np.array([0.0, 20.0, 50.0])),
        (np.array([-1.0, 3.0, 0.0]), np.array([1.0, 2.0])),
    ],
    mistakes={
        "That learns the range from the new values. Use the training "
        "values' range.": lambda train, new: (new - new.min()) / np.ptp(new),
        "Divide by the width of the range, not by its top.": (
            lambda train, new: (new - train.min()) / train.max()
        ),
    },
    generator=draw_min_max_case,
)
def min_max(train: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Return new, on the scale on which train runs from 0 to 1."""
    return (new - train.min()) / (train.max() - train.min())


def draw_fill_and_flag_case(sampler: Sampler) -> tuple:
    train, new = (
        sampler.draw_floats(sampler.draw_integer(1, 7), -3, 9, 1),
        sampler.draw_floats(sampler.draw_integer(1, 4), -3, 9, 1),
    )
    train[sampler.draw_integers(len(train), 0, 3) == 0] = np.nan
    new[sampler.draw_integers(len(new), 0, 1) == 0] = np.nan
    assume(not np.isnan(train).all())
    return train, new


@exercise(
    cases=[
        (np.array([1.0, 2.0, 9.0]), np.array([np.nan, 5.0])),
        (np.array([4.0, np.nan, 6.0, 20.0]), np.array([1.0, np.nan, 3.0])),
        (np.array([3.0, 5.0]), np.array([7.0])),
    ],
    mistakes={
        "That fills with the median of the new values. Learn it from "
        "train.": lambda train, new: np.column_stack(
            [np.where(np.isnan(new), np.nanmedian(new), new), np.isnan(new)]
        ),
        "That fills with the mean. Use the median.": (
            lambda train, new: np.column_stack(
                [
                    np.where(np.isnan(new), np.nanmean(train), new),
                    np.isnan(new),
                ]
            )
        ),
    },
    generator=draw_fill_and_flag_case,
)
def fill_and_flag(train: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Return two columns: new with NaN imputed, and 1 where it was NaN.

    Fill with the median of the values in train that are not NaN.
    """
    is_missing = np.isnan(new)
    imputed = np.where(is_missing, np.nanmedian(train), new)
    return np.column_stack([imputed, is_missing])


def draw_on_a_clock_case(sampler: Sampler) -> tuple:
    return (sampler.draw_integers(sampler.draw_integer(1, 4), 0, 23),)


@exercise(
    cases=[
        (np.array([0, 6, 12]),),
        (np.array([23, 1]),),
        (np.array([3, 9, 18, 20]),),
    ],
    mistakes={
        "Turn the hour into an angle first: a whole day is 2π.": (
            lambda hours: np.column_stack([np.sin(hours), np.cos(hours)])
        ),
        "That circle has 12 hours, so noon equals midnight.": (
            lambda hours: np.column_stack(
                [np.sin(np.pi * hours / 6), np.cos(np.pi * hours / 6)]
            )
        ),
    },
    generator=draw_on_a_clock_case,
)
def on_a_clock(hours: np.ndarray) -> np.ndarray:
    """Return two columns: the sine and cosine of each hour's angle."""
    angles = 2 * np.pi * hours / 24
    return np.column_stack([np.sin(angles), np.cos(angles)])
