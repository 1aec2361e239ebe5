"""Rosenblatt's perceptron: update the weights at every mistake."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlbook.supervised.line import add_dummy_feature
from mlbook.validation import (
    Array,
    as_binary_labels,
    as_matrix,
    positive_integer,
    validate,
    validate_model,
)

__all__ = [
    "FittedPerceptron",
    "Perceptron",
    "fit_perceptron",
    "iterate_perceptron",
]
COUNTERPARTS = {
    "Perceptron": "sklearn.linear_model.Perceptron",
    "fit_perceptron": "sklearn.linear_model.Perceptron",
}

BLOCK_SIZE = 32


@validate_model
@dataclass(frozen=True)
class Perceptron:
    """A hyperplane, with the second class on its positive side."""

    classes_: Array
    coef_: Array
    intercept_: float

    def decision_function(self, X: Array) -> Array:
        """Return each sample's score, which is 0 on the boundary."""
        return X @ self.coef_ + self.intercept_

    def predict(self, X: Array) -> Array:
        """Return the class on each sample's side of the boundary."""
        is_positive = self.decision_function(X) > 0
        return self.classes_[is_positive.astype(int)]


@validate(X=as_matrix, y=as_binary_labels, max_iter=positive_integer)
# region: iterate_perceptron
def iterate_perceptron(
    X: Array, y: Array, max_iter: int = 100, random_state: int = 0
) -> Iterator[tuple[int, Perceptron]]:
    """Yield each misclassified sample's index, and the updated model."""
    classes = np.unique(y)
    signs = np.where(y == classes[1], 1.0, -1.0)
    order = np.random.default_rng(random_state).permutation(len(y))
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(max_iter):  # one epoch
        n_mistakes = 0
        for i in order.tolist():
            if signs[i] * (X[i] @ w + b) <= 0:
                w, b = w + signs[i] * X[i], b + signs[i]
                n_mistakes += 1
                yield i, Perceptron(classes, w, b)
        if n_mistakes == 0:
            return
    # endregion


@dataclass(frozen=True)
class FittedPerceptron(Perceptron):
    """A perceptron, and the number of epochs that fitted it."""

    n_iter_: int


@validate(X=as_matrix, y=as_binary_labels, max_iter=positive_integer)
def fit_perceptron(
    X: Array, y: Array, max_iter: int = 100, random_state: int = 0
) -> FittedPerceptron:
    """Return the model after an epoch with no mistake, or max_iter epochs.

    This makes the updates of `iterate_perceptron`, with far fewer NumPy
    calls. One product gives the margins of a block of samples. An update
    then adds a row of the block's Gram matrix to those margins.
    """
    classes = np.unique(y)
    signs = np.where(y == classes[1], 1.0, -1.0)
    order = np.random.default_rng(random_state).permutation(len(y))
    signed_rows = (signs[:, None] * add_dummy_feature(X))[order]
    blocks = []
    for start in range(0, len(y), BLOCK_SIZE):
        rows = signed_rows[start : start + BLOCK_SIZE]
        updates = np.zeros((len(rows), BLOCK_SIZE + rows.shape[1]))
        updates[:, : len(rows)] = rows @ rows.T
        updates[:, BLOCK_SIZE:] = rows
        blocks.append((rows, list(updates)))

    # The margins and theta share an array, so one addition updates both.
    state = np.zeros(BLOCK_SIZE + signed_rows.shape[1])
    theta, margins = state[BLOCK_SIZE:], state.data
    n_iter, has_converged = 0, False
    while n_iter < max_iter and not has_converged:
        n_iter, has_converged = n_iter + 1, True
        for rows, update_rows in blocks:
            np.dot(rows, theta, out=state[: len(rows)])
            for margin, update in zip(margins, update_rows, strict=False):
                if margin <= 0:
                    state += update
                    has_converged = False
    return FittedPerceptron(classes, theta[1:].copy(), float(theta[0]), n_iter)
