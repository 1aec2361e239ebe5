"""Nearest-neighbor label propagation, for semi-supervised learning."""

import numpy as np

from mlbook.validation import Array, as_matrix, as_vector, validate

__all__ = ["propagate_labels"]

# scikit-learn's version solves the same task by diffusion over a graph.
COUNTERPARTS = {"propagate_labels": "sklearn.semi_supervised.LabelPropagation"}


def _as_partial_labels(values: Array, name: str) -> Array:
    """Return integer labels, with -1 for each unlabeled sample."""
    y = as_vector(values, name)
    if (y != y.round()).any() or y.min() < -1 or y.max() < 0:
        raise ValueError(
            f"{name} must contain at least one integer label of 0 or more, "
            "and -1 for each unlabeled sample"
        )
    return y.astype(int)


@validate(X=as_matrix, y=_as_partial_labels)
# region: propagate_labels
def propagate_labels(X: Array, y: Array) -> Array:
    """Return y with each -1 replaced, always over the shortest distance."""
    labels = y.copy()
    distances = np.where(y == -1, np.inf, 0)  # to the nearest labeled sample
    pending = np.full(len(X), True)
    while pending.any():
        i = np.where(pending, distances, np.inf).argmin()
        pending[i] = False  # its label is final: offer it to the others
        new_distances = np.linalg.norm(X - X[i], axis=1)
        closer = pending & (new_distances < distances)
        labels[closer], distances[closer] = labels[i], new_distances[closer]
    return labels
    # endregion
