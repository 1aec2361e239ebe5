"""Scaled dot-product attention, in plain NumPy.

`mlbook.nn.functional` has the differentiable, batched form.
"""

from typing import Any

import numpy as np

from mlbook.supervised.probability import softmax
from mlbook.validation import (
    Array,
    as_matrix,
    optional,
    positive_integer,
    validate,
)

__all__ = [
    "compute_attention",
    "compute_attention_weights",
    "make_causal_mask",
]
COUNTERPARTS = {
    "compute_attention": "torch.nn.functional.scaled_dot_product_attention",
}


def _as_mask(values: Any, name: str) -> Array:
    mask = np.asarray(values)
    if mask.dtype != bool or mask.ndim != 2:
        raise ValueError(f"{name} must be a 2-D boolean array")
    if not mask.any(axis=1).all():
        raise ValueError(f"{name} must allow at least one key for each query")
    return mask


def _check_shapes(Q: Array, K: Array, mask: Array | None) -> None:
    if K.shape[1] != Q.shape[1]:
        raise ValueError(f"K has {K.shape[1]} columns, but Q has {Q.shape[1]}")
    if mask is not None and mask.shape != (len(Q), len(K)):
        raise ValueError(
            f"mask must have shape {(len(Q), len(K))}, not {mask.shape}"
        )


@validate(n_tokens=positive_integer)
# region: make_causal_mask
def make_causal_mask(n_tokens: int) -> Array:
    """Return True at [i, j] if token j comes no later than token i."""
    positions = np.arange(n_tokens)
    return positions[:, None] >= positions
    # endregion


@validate(_check_shapes, Q=as_matrix, K=as_matrix, mask=optional(_as_mask))
# region: compute_attention_weights
def compute_attention_weights(
    Q: Array, K: Array, mask: Array | None = None
) -> Array:
    """Return the weight of each key (column) for each query (row)."""
    d = Q.shape[1]
    scores = Q @ K.T / np.sqrt(d)
    if mask is not None:
        scores[mask == 0] = -np.inf
    return softmax(scores)
    # endregion


@validate(K=as_matrix, V=as_matrix, same_length=("K", "V"))
# region: compute_attention
def compute_attention(
    Q: Array, K: Array, V: Array, mask: Array | None = None
) -> Array:
    """Return, for each query, the weighted average of the values."""
    weights = compute_attention_weights(Q, K, mask)
    return weights @ V
    # endregion
