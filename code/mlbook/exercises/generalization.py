"""Exercises for "Generalization"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume_unique_minimum


def draw_choose_degree_case(sampler: Sampler) -> tuple:
    degrees = np.sort(
        sampler.draw_permutation(10)[: sampler.draw_integer(1, 6)]
    )
    train_errors = np.sort(sampler.draw_floats(len(degrees), 0, 8))[::-1]
    valid_errors = sampler.draw_floats(len(degrees), 1, 9)
    assume_unique_minimum(valid_errors)
    return degrees, train_errors, valid_errors


@exercise(
    cases=[
        (np.array([1, 3, 9]), np.array([5, 2, 0]), np.array([6, 3, 8])),
        (np.array([2, 4, 6]), np.array([9, 5, 4]), np.array([9, 7, 6])),
        (np.array([5, 8]), np.array([0.3, 0.1]), np.array([0.4, 0.7])),
    ],
    mistakes={
        "That is the least training error, which always favors the most "
        "flexible model.": lambda degrees, train, _: degrees[train.argmin()],
        "That is an index into the list. Return the degree found there.": (
            lambda degrees, train, validation: validation.argmin()
        ),
        "That is the smallest gap. A model can be equally bad on both.": (
            lambda degrees, train, validation: degrees[
                (validation - train).argmin()
            ]
        ),
    },
    generator=draw_choose_degree_case,
)
def choose_degree(
    degrees: np.ndarray, train_errors: np.ndarray, valid_errors: np.ndarray
) -> int:
    """Return the degree that should do best on new data."""
    return int(degrees[np.argmin(valid_errors)])


def draw_split_error_case(sampler: Sampler) -> tuple:
    return sampler.draw_floats(
        sampler.draw_integer(1, 6)
    ), sampler.draw_float()


@exercise(
    cases=[
        (np.array([1.0, 3.0]), 2.0),
        (np.array([5.0, 5.0, 5.0]), 2.0),
        (np.array([0.0, 1.0, 2.0, 9.0]), 5.0),
    ],
    mistakes={
        "Square the bias.": lambda p, truth: (p.mean() - truth, p.var()),
        "Variance is measured from the average prediction, not from the "
        "truth.": lambda p, truth: (
            (p.mean() - truth) ** 2,
            np.mean((p - truth) ** 2),
        ),
    },
    generator=draw_split_error_case,
)
def split_error(predictions: np.ndarray, truth: float) -> tuple[float, float]:
    """Return the squared bias and the variance of predictions at one x."""
    mean_prediction = predictions.mean()
    squared_bias = (mean_prediction - truth) ** 2
    variance = np.mean((predictions - mean_prediction) ** 2)
    return squared_bias, variance


def draw_leave_one_out_case(sampler: Sampler) -> tuple:
    return (sampler.draw_floats(sampler.draw_integer(2, 7)),)


@exercise(
    cases=[
        (np.array([1.0, 3.0]),),
        (np.array([2.0, 4.0, 9.0]),),
        (np.array([5.0, 5.0, 6.0, 0.0, -1.0]),),
    ],
    mistakes={
        "That is the training error: each value helped to make the mean "
        "that predicts it.": lambda y: y.var(),
        "That is the total. Average the squared errors.": (
            lambda y: np.sum((y - (y.sum() - y) / (len(y) - 1)) ** 2)
        ),
    },
    generator=draw_leave_one_out_case,
)
def leave_one_out(y: np.ndarray) -> float:
    """Return the MSE of predicting each value by the mean of the others."""
    y_pred = (y.sum() - y) / (len(y) - 1)
    return float(np.mean((y - y_pred) ** 2))
