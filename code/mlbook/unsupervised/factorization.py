"""Collaborative filtering by matrix factorization.

R has a row for each user and a column for each item. It contains ratings,
with NaN for a missing one, or purchases: 1 for bought and 0 otherwise.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlbook.supervised.distances import validate_matrix_pair
from mlbook.validation import (
    Array,
    as_matrix,
    as_vector,
    positive,
    positive_integer,
    validate,
)

__all__ = [
    "Recommender",
    "compute_hit_rate",
    "fit_factorization",
    "fit_popularity",
    "iterate_als",
    "recommend_items",
    "solve_factors",
]


def _as_ratings(values: Array, name: str) -> Array:
    """Return a float matrix that may contain NaN, but not only NaN."""
    try:
        R = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be numeric: {error}") from None
    as_matrix(np.where(np.isnan(R), 0, R), name)
    if np.isnan(R).all():
        raise ValueError(f"{name} has no ratings: every entry is NaN")
    if np.nanmax(np.abs(R)) > 1e6:  # alpha would be lost in rounding
        raise ValueError(f"{name} is too large: scale it to at most 1e6")
    return R


def _check_alpha(value: float, name: str) -> float:
    """Return the value, if it keeps the ridge equations nonsingular."""
    if positive(value, name) < 1e-6:
        raise ValueError(f"{name} must be at least 1e-6, not {value}")
    return value


# region: Recommender
@dataclass(frozen=True)
class Recommender:
    """A bias for each item, and latent factors for each user and item."""

    item_bias_: Array  # b
    user_factors_: Array  # U, with a row for each user
    item_factors_: Array  # V, with a row for each item

    def predict_ratings(self) -> Array:
        """Return the predicted rating for every user and item."""
        return self.item_bias_ + self.user_factors_ @ self.item_factors_.T

    # endregion


@validate(R=_as_ratings)
# region: fit_popularity
def fit_popularity(R: Array) -> Recommender:
    """Return the baseline that predicts each item's mean rating."""
    n_users, n_items = R.shape
    counts = (~np.isnan(R)).sum(axis=0)
    # One extra rating shrinks each item's mean toward the global mean.
    bias = (np.nansum(R, axis=0) + np.nanmean(R)) / (counts + 1)
    return Recommender(bias, np.zeros((n_users, 0)), np.zeros((n_items, 0)))
    # endregion


# region: solve_factors
def solve_factors(E: Array, observed: Array, V: Array, alpha: float) -> Array:
    """Return a ridge regression on V for each row's observed entries."""
    outer_products = V[:, :, None] * V[:, None, :]  # k by k for each item
    # Row i's equations are A[i] @ u = b[i].
    A = np.tensordot(observed, outer_products, axes=1)
    A = A + alpha * np.eye(V.shape[1])
    b = (observed * E) @ V
    return np.linalg.solve(A, b[:, :, None])[:, :, 0]
    # endregion


@validate(
    R=_as_ratings,
    n_components=positive_integer,
    alpha=_check_alpha,
    max_iter=positive_integer,
)
# region: iterate_als
def iterate_als(
    R: Array, n_components: int, alpha: float = 1.0, max_iter: int = 20
) -> Iterator[tuple[Recommender, float]]:
    """Yield (model, loss) at each iteration of alternating least squares."""
    bias = fit_popularity(R).item_bias_
    observed = np.where(np.isnan(R), 0.0, 1.0)
    E = np.nan_to_num(R - bias)  # the residuals, with 0 where R is missing
    # Random initialization often ends in a local minimum: use the SVD.
    _, s, Vt = np.linalg.svd(E, full_matrices=False)
    V = Vt[:n_components].T * np.sqrt(s[:n_components])
    for _ in range(max_iter):
        U = solve_factors(E, observed, V, alpha)
        V = solve_factors(E.T, observed.T, U, alpha)
        squared_error = (observed * (E - U @ V.T) ** 2).sum()
        penalty = alpha * ((U**2).sum() + (V**2).sum())
        yield Recommender(bias, U, V), float(squared_error + penalty)
    # endregion


def fit_factorization(
    R: Array, n_components: int, alpha: float = 1.0, max_iter: int = 20
) -> Recommender:
    """Return the last model of alternating least squares."""
    steps = iterate_als(R, n_components, alpha, max_iter)
    model, _ = deque(steps, maxlen=1).pop()
    return model


@validate_matrix_pair("scores", "seen")
@validate(
    same_length=("scores", "seen"),
    scores=as_matrix,
    seen=as_matrix,
    n_items=positive_integer,
)
# region: recommend_items
def recommend_items(scores: Array, seen: Array, n_items: int = 5) -> Array:
    """Return each user's top unseen items, padded with -1 if too few."""
    ranking = np.argsort(np.where(seen, np.inf, -scores), kind="stable")
    top_items = ranking[:, :n_items]
    is_seen = np.take_along_axis(seen, top_items, axis=1)
    return np.where(is_seen, -1, top_items)
    # endregion


@validate(
    same_length=("recommended", "held_out"),
    recommended=as_matrix,
    held_out=as_vector,
)
# region: compute_hit_rate
def compute_hit_rate(recommended: Array, held_out: Array) -> float:
    """Return the proportion of users whose held-out item is recommended."""
    hits = (recommended == held_out[:, None]).any(axis=1)
    return float(hits.mean())
    # endregion
