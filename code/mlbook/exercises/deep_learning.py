"""Exercises for "Deep learning"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume


def draw_map_width_case(sampler: Sampler) -> tuple:
    width, padding = sampler.draw_integer(1, 16), sampler.draw_integer(0, 3)
    return (
        width,
        sampler.draw_integer(1, min(width + 2 * padding, 7)),
        sampler.draw_integer(1, 4),
        padding,
    )


@exercise(
    cases=[(8, 3, 1, 0), (8, 3, 1, 1), (12, 5, 2, 0), (224, 7, 2, 3)],
    mistakes={
        "That counts the strides. The first position counts too.": (
            lambda width, size, stride, padding: (
                (width + 2 * padding - size) // stride
            )
        ),
        "Padding is added on both sides.": (
            lambda width, size, stride, padding: (
                (width + padding - size) // stride + 1
            )
        ),
    },
    generator=draw_map_width_case,
)
def map_width(width: int, size: int, stride: int, padding: int) -> int:
    """Return how many positions a filter takes along one row of an image."""
    return (width + 2 * padding - size) // stride + 1


def draw_tempered_case(sampler: Sampler) -> tuple:
    logits = sampler.draw_floats(
        sampler.draw_integer(1, 4)
    ) * sampler.draw_choice([1, 1, 1, 500]) + sampler.draw_choice(
        [0, 0, 1000, -1000]
    )
    return logits, sampler.draw_choice([0.125, 0.5, 1.0, 2.0, 5.0])


@exercise(
    cases=[
        (np.array([2.0, 1.0, 0.0]), 1.0),
        (np.array([2.0, 1.0, 0.0]), 0.5),
        (np.array([-1.0, 3.0]), 4.0),
        (np.array([9.0, 8.0, 9.0]), 0.01),
    ],
    mistakes={
        "Divide the logits by the temperature; do not multiply.": (
            lambda logits, temperature: (
                np.exp(logits * temperature)
                / np.exp(logits * temperature).sum()
            )
        ),
    },
    generator=draw_tempered_case,
)
def tempered(logits: np.ndarray, temperature: float) -> np.ndarray:
    """Return the softmax of logits / temperature, without overflow."""
    exponentials = np.exp((logits - logits.max()) / temperature)
    return exponentials / exponentials.sum()


def draw_layer_norm_case(sampler: Sampler) -> tuple:
    X = sampler.draw_floats(
        (sampler.draw_integer(1, 2), sampler.draw_integer(2, 4)), step=1
    )
    # A small variance would make the result depend on the choice of epsilon.
    assume(X.std(axis=1).min() >= 0.5)
    return (X,)


@exercise(
    cases=[
        (np.array([[1.0, 3.0], [10.0, 50.0]]),),
        (np.array([[0.0, 1.0, 5.0], [2.0, -2.0, 3.0]]),),
        (np.array([[4.0, 0.0], [1.0, 2.0], [-3.0, 7.0]]),),
    ],
    mistakes={
        "That scales each column. Here each token is scaled alone.": (
            lambda X: (X - X.mean(axis=0)) / X.std(axis=0)
        ),
        "That scales the whole matrix at once. Work row by row.": (
            lambda X: (X - X.mean()) / X.std()
        ),
    },
    tolerance=1e-4,
    generator=draw_layer_norm_case,
)
def layer_norm(X: np.ndarray) -> np.ndarray:
    """Return X with each row given mean 0 and standard deviation 1."""
    centered = X - X.mean(axis=1, keepdims=True)
    return centered / (X.std(axis=1, keepdims=True) + 1e-9)
