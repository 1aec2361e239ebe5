"""Exercises for "The anatomy of a learner"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume, assume_unique_minimum


def draw_root_mean_square_case(sampler: Sampler) -> tuple:
    sample_count = sampler.draw_integer(1, 6)
    return sampler.draw_floats(sample_count), sampler.draw_floats(sample_count)


@exercise(
    cases=[
        (np.array([1.0, 2.0, 3.0]), np.array([2.0, 2.0, 7.0])),
        (np.array([10.0, 20.0]), np.array([13.0, 17.0])),
        (np.array([5.0, 0.0, 1.0, 2.0]), np.array([1.0, 0.0, 1.0, 2.0])),
    ],
    mistakes={
        "That is the MSE. Take its square root.": (
            lambda y, predicted: np.mean((y - predicted) ** 2)
        ),
        "Take the root last, after the mean.": (
            lambda y, predicted: np.mean(np.abs(y - predicted))
        ),
        "Average the squares instead of adding them.": (
            lambda y, predicted: np.sqrt(np.sum((y - predicted) ** 2))
        ),
    },
    generator=draw_root_mean_square_case,
)
def root_mean_square(y: np.ndarray, predicted: np.ndarray) -> float:
    """Return the RMSE of the predictions."""
    return float(np.sqrt(np.mean((y - predicted) ** 2)))


def draw_slope_through_zero_case(sampler: Sampler) -> tuple:
    x = sampler.draw_floats(sampler.draw_integer(1, 6))
    assume(x.any())
    return x, sampler.draw_floats(len(x))


@exercise(
    cases=[
        (np.array([1.0, 2.0, 3.0]), np.array([2.0, 4.0, 6.0])),
        (np.array([1.0, 2.0]), np.array([5.0, 6.0])),
        (np.array([-1.0, 2.0, 4.0]), np.array([3.0, 1.0, -2.0])),
    ],
    mistakes={
        "That is the slope of a line with an intercept. Do not subtract "
        "the means.": lambda x, y: np.polyfit(x, y, 1)[0],
        "That line goes through the point of averages, which the best "
        "one need not do here.": lambda x, y: y.mean() / x.mean(),
    },
    generator=draw_slope_through_zero_case,
)
def slope_through_zero(x: np.ndarray, y: np.ndarray) -> float:
    """Return the w for which w * x has the least mean squared error."""
    return float(np.sum(x * y) / np.sum(x * x))


def draw_search_lines_case(sampler: Sampler) -> tuple:
    x = sampler.draw_floats(sampler.draw_integer(2, 5), -3, 3, 1)
    y = sampler.draw_floats(len(x), -6, 6, 1)
    slopes = (
        sampler.draw_permutation(7)[: sampler.draw_integer(1, 4)] - 3
    ).tolist()
    intercepts = (
        sampler.draw_permutation(7)[: sampler.draw_integer(1, 4)] - 3
    ).tolist()
    assume_unique_minimum(
        [
            np.var(y - w * x) + np.mean(y - w * x - b) ** 2
            for w in slopes
            for b in intercepts
        ]
    )
    return x, y, slopes, intercepts


@exercise(
    cases=[
        (np.array([1.0, 2, 3]), np.array([2.0, 4, 6]), [0, 1, 2], [-1, 0, 3]),
        (np.array([0.0, 1, 2]), np.array([5.0, 4, 2]), [-2, -1, 1], [3, 5]),
        (np.array([1.0, 3]), np.array([4.0, 10]), [0, 3], [7, 1, 0]),
    ],
    mistakes={
        "Return the slope first, then the intercept.": (
            lambda x, y, slopes, intercepts: min(
                ((b, w) for w in slopes for b in intercepts),
                key=lambda pair: np.mean((y - pair[1] * x - pair[0]) ** 2),
            )
        ),
        "Square the residuals before you average them.": (
            lambda x, y, slopes, intercepts: min(
                ((w, b) for w in slopes for b in intercepts),
                key=lambda pair: np.mean(y - pair[0] * x - pair[1]),
            )
        ),
    },
    generator=draw_search_lines_case,
)
def search_lines(
    x: np.ndarray, y: np.ndarray, slopes: list, intercepts: list
) -> tuple[float, float]:
    """Try every pair, and return the (slope, intercept) of least MSE."""
    pairs = [(w, b) for w in slopes for b in intercepts]
    losses = [np.mean((y - (w * x + b)) ** 2) for w, b in pairs]
    return pairs[np.argmin(losses)]
