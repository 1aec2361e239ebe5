"""Self-training: refit a classifier on its own confident predictions."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from mlbook.validation import (
    Array,
    as_class_labels,
    as_matrix,
    fraction,
    validate,
)

__all__ = ["fit_self_training", "iterate_self_training"]

COUNTERPARTS = {
    "fit_self_training": "sklearn.semi_supervised.SelfTrainingClassifier",
}


@validate(
    X=as_matrix, y=as_class_labels, X_unlabeled=as_matrix, threshold=fraction
)
# region: iterate_self_training
def iterate_self_training(
    fit: Callable,
    X: Array,
    y: Array,
    X_unlabeled: Array,
    threshold: float = 0.75,
) -> Iterator[tuple[Any, Array, Array]]:
    """Yield each iteration's model, with the X and y it was fitted to."""
    while True:
        model = fit(X, y)
        yield model, X, y
        if len(X_unlabeled) == 0:
            return
        confident = model.predict_proba(X_unlabeled).max(axis=1) > threshold
        if not confident.any():
            return
        pseudo_labels = model.predict(X_unlabeled[confident])
        X = np.concatenate([X, X_unlabeled[confident]])
        y = np.concatenate([y, pseudo_labels])
        X_unlabeled = X_unlabeled[~confident]
    # endregion


def fit_self_training(
    fit: Callable,
    X: Array,
    y: Array,
    X_unlabeled: Array,
    threshold: float = 0.75,
) -> Any:
    """Return the last model, which has no confident predictions left."""
    steps = iterate_self_training(fit, X, y, X_unlabeled, threshold)
    model, _, _ = deque(steps, maxlen=1).pop()
    return model
