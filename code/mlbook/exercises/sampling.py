"""Draw the arguments of generated cases, identically on every platform."""

import random
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Shape = int | tuple[int, ...]


class CaseRejectedError(Exception):
    """The drawn arguments are outside the exercise's specification."""


def assume(condition: object) -> None:
    """Reject the case that is being drawn unless `condition` is true."""
    if not condition:
        raise CaseRejectedError


def assume_unique_minimum(values: ArrayLike) -> None:
    """Reject the case if the minimum along the last axis is nearly tied."""
    gaps = np.diff(np.sort(values), axis=-1)
    assume(np.all(gaps[..., :1] > 1e-6))


class Sampler:
    """A seeded source of small values. All bounds are inclusive.

    Values lie on coarse binary grids, so ties and zeros are frequent,
    and sums and products have no rounding error.
    """

    def __init__(self, seed: str) -> None:
        # Python keeps the output of random() stable between versions.
        # NumPy's Generator makes no such guarantee.
        self._random = random.Random(seed).random

    def draw_integer(self, low: int, high: int) -> int:
        """Return an integer from `low` to `high`."""
        return low + int(self._random() * (high - low + 1))

    def draw_choice(self, options: Sequence) -> Any:
        """Return one of `options`."""
        return options[self.draw_integer(0, len(options) - 1)]

    def draw_float(
        self, low: float = -4, high: float = 4, step: float = 0.5
    ) -> float:
        """Return `low` plus a multiple of `step`, at most `high`."""
        step_count = round((high - low) / step)
        return float(low + step * self.draw_integer(0, step_count))

    def draw_probability(self) -> float:
        """Return a multiple of 1/16 strictly between 0 and 1."""
        return self.draw_integer(1, 15) / 16

    def draw_integers(self, shape: Shape, low: int, high: int) -> np.ndarray:
        """Return an array of integers from `low` to `high`."""
        return _fill_array(shape, lambda: self.draw_integer(low, high))

    def draw_floats(
        self, shape: Shape, low: float = -4, high: float = 4, step: float = 0.5
    ) -> np.ndarray:
        """Return an array of values from `draw_float`."""
        return _fill_array(shape, lambda: self.draw_float(low, high, step))

    def draw_probabilities(self, shape: Shape) -> np.ndarray:
        """Return multiples of 1/8 strictly between 0 and 1."""
        return self.draw_integers(shape, 1, 7) / 8

    def draw_permutation(self, length: int) -> np.ndarray:
        """Return the integers below `length` in a random order."""
        return np.argsort([self._random() for _ in range(length)])

    def draw_labels(self, length: int, class_count: int = 2) -> np.ndarray:
        """Return labels among which every class occurs."""
        assume(length >= class_count)
        labels = self.draw_integers(length, 0, class_count - 1)
        labels[:class_count] = np.arange(class_count)
        return labels[self.draw_permutation(length)]

    def draw_distributions(
        self, row_count: int, column_count: int
    ) -> np.ndarray:
        """Return rows of multiples of 1/8, each of which sums to 1."""
        cuts = np.sort(self.draw_integers((row_count, column_count - 1), 0, 8))
        return np.diff(cuts, prepend=0, append=8) / 8


def _fill_array(shape: Shape, draw_value: Callable[[], float]) -> np.ndarray:
    values = [draw_value() for _ in range(np.prod(shape))]
    return np.array(values).reshape(shape)
