"""Upper confidence bounds (UCB) for bandits, and regret."""

import inspect
from typing import Any

import numpy as np
from numpy.random import Generator

from mlbook.reinforcement.bandits import select_greedy_action, simulate_bandit
from mlbook.validation import (
    Array,
    as_numbers,
    as_vector,
    non_negative,
    validate,
)

__all__ = ["compute_regret", "compute_upper_bounds", "run_ucb"]


def _check_counts(Q: Array, counts: Array) -> None:
    if counts.shape != Q.shape or counts.ndim == 0 or (counts < 0).any():
        raise ValueError("counts must be non-negative, with the shape of Q")


@validate(_check_counts, Q=as_numbers, counts=as_numbers, c=non_negative)
# region: compute_upper_bounds
def compute_upper_bounds(Q: Array, counts: Array, c: float = 2**0.5) -> Array:
    """Return each arm's value estimate plus its exploration bonus."""
    t = np.maximum(np.sum(counts, axis=-1, keepdims=True), 1)
    bonus = c * np.sqrt(np.log(t) / np.maximum(counts, 1))
    is_untried = np.equal(counts, 0)
    return np.where(is_untried, np.inf, Q + bonus)
    # endregion


@validate(c=non_negative)
def run_ucb(
    arm_means: Array,
    c: float = 2**0.5,
    n_steps: int = 2000,
    n_runs: int = 1,
    random_state: int = 0,
) -> tuple[Array, Array]:
    """Return the arms and rewards of UCB runs; the default c is UCB1's."""
    compute_unchecked = inspect.unwrap(compute_upper_bounds)

    def select_arms(Q: Array, counts: Array, rng: Generator) -> Array:
        return select_greedy_action(compute_unchecked(Q, counts, c), rng)

    return simulate_bandit(
        arm_means, select_arms, n_steps, n_runs, random_state
    )


def _check_arms(arm_means: Array, arms: Any) -> None:
    arms = np.asarray(arms)
    is_integer = arms.dtype.kind in "iu"
    if not is_integer or ((arms < 0) | (arms >= len(arm_means))).any():
        raise ValueError(
            f"arms must hold integers from 0 to {len(arm_means) - 1}"
        )


@validate(_check_arms, arm_means=as_vector)
# region: compute_regret
def compute_regret(arm_means: Array, arms: Array) -> Array:
    """Return the expected reward lost to the best arm, after each step."""
    gaps = arm_means.max() - arm_means
    return np.cumsum(gaps[arms], axis=-1)
    # endregion
