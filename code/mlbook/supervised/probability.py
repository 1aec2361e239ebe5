"""Convert logits to probabilities and losses without overflow."""

import numpy as np

from mlbook.validation import Array, as_matrix, as_vector, validate

__all__ = [
    "binary_cross_entropy_with_logits",
    "cross_entropy",
    "logsumexp",
    "sigmoid",
    "softmax",
]
COUNTERPARTS = {
    "binary_cross_entropy_with_logits": (
        "torch.nn.functional.binary_cross_entropy_with_logits"
    ),
    "cross_entropy": "torch.nn.functional.cross_entropy",
    "logsumexp": "scipy.special.logsumexp",
    "sigmoid": "scipy.special.expit",
    "softmax": "scipy.special.softmax",
}


def _as_logits(values: Array, name: str) -> Array:
    """Return a float array without NaN. Infinities are valid logits."""
    try:
        logits = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be numeric: {error}") from None
    if np.isnan(logits).any():
        raise ValueError(f"{name} contains NaN")
    return logits


def _as_logit_rows(values: Array, name: str) -> Array:
    """Return logits that have a finite maximum in every row."""
    logits = _as_logits(values, name)
    if logits.ndim == 0 or logits.shape[-1] == 0:
        raise ValueError(f"{name} must have one value for each class")
    if np.isinf(logits).any() and np.isinf(logits.max(axis=-1)).any():
        raise ValueError(f"{name} has a row whose maximum is ±infinity")
    return logits


def as_binary_targets(values: Array, name: str) -> Array:
    """Return a vector of 0/1 labels, or of probabilities of class 1."""
    targets = as_vector(values, name)
    if targets.min() < 0 or targets.max() > 1:
        raise ValueError(
            f"{name} must be between 0 and 1, but ranges from "
            f"{targets.min():g} to {targets.max():g}: encode the classes "
            "as 0 and 1"
        )
    return targets


def as_class_indices(values: Array, name: str) -> Array:
    """Return a vector of non-negative integer class indices."""
    indices = np.asarray(values)
    is_integer_vector = indices.dtype.kind in "iu" and indices.ndim == 1
    if not is_integer_vector or (indices < 0).any():
        raise ValueError(
            f"{name} must be a vector of integer class indices, from 0"
        )
    return indices


def _check_class_range(logits: Array, y_true: Array) -> None:
    """Refuse a class index that has no column of logits."""
    if y_true.max() >= logits.shape[1]:
        raise ValueError(
            f"y_true must hold class indices from 0 to "
            f"{logits.shape[1] - 1}, but has {y_true.max()}"
        )


@validate(z=_as_logits)
# region: sigmoid
def sigmoid(z: Array) -> Array:
    """Return 1 / (1 + exp(-z)), with no positive exponent."""
    exponential = np.exp(-np.abs(z))
    numerator = np.where(z >= 0, 1, exponential)
    return numerator / (1 + exponential)
    # endregion


@validate(logits=_as_logit_rows)
# region: softmax
def softmax(logits: Array) -> Array:
    """Return each row of logits as probabilities that sum to 1."""
    maximum = logits.max(axis=-1, keepdims=True)
    exponentials = np.exp(logits - maximum)
    return exponentials / exponentials.sum(axis=-1, keepdims=True)
    # endregion


@validate(logits=_as_logit_rows)
# region: logsumexp
def logsumexp(logits: Array) -> Array:
    """Return log(sum(exp(logits))) for each row."""
    maximum = logits.max(axis=-1)
    exponentials = np.exp(logits - maximum[..., None])
    return maximum + np.log(exponentials.sum(axis=-1))
    # endregion


@validate(
    same_length=("logits", "y_true"),
    logits=as_vector,
    y_true=as_binary_targets,
)
# region: binary_cross_entropy_with_logits
def binary_cross_entropy_with_logits(logits: Array, y_true: Array) -> float:
    """Return the mean of -log P(y_true), if P(1) = sigmoid(logits)."""
    losses = np.logaddexp(0, logits) - y_true * logits
    return float(losses.mean())
    # endregion


@validate(
    _check_class_range,
    same_length=("logits", "y_true"),
    logits=as_matrix,
    y_true=as_class_indices,
)
# region: cross_entropy
def cross_entropy(logits: Array, y_true: Array) -> float:
    """Return the mean of -log softmax(logits) at class indices y_true."""
    true_logits = logits[np.arange(len(y_true)), y_true]
    losses = logsumexp(logits) - true_logits
    return float(losses.mean())
    # endregion
