"""Bernoulli multi-armed bandits, and the epsilon-greedy policy."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from mlbook.validation import (
    Array,
    as_probabilities,
    as_vector,
    fraction,
    positive_integer,
    validate,
)

__all__ = [
    "run_bandit",
    "run_epsilon_greedy",
    "select_greedy_action",
    "simulate_bandit",
]

# Maps value estimates and pull counts, both (runs, arms), to an arm per run.
BanditPolicy = Callable[[Array, Array, Generator], Array]


def as_arm_means(values: Any, name: str) -> Array:
    """Return a vector with each arm's probability of a reward."""
    return as_probabilities(as_vector(values, name), name)


def select_greedy_action(Q: Array, rng: Generator) -> Array:
    """Return the argmax of each row of Q, breaking ties at random."""
    # NumPy orders complex numbers by real part, then by imaginary part.
    keys = np.array(Q, dtype=complex)
    keys.imag = rng.random(keys.shape)
    return keys.argmax(axis=-1)


@validate(arm_means=as_arm_means, epsilon=fraction, n_steps=positive_integer)
# region: run_bandit
def run_bandit(
    arm_means: Array, epsilon: float, n_steps: int, random_state: int = 0
) -> tuple[Array, Array]:
    """Run epsilon-greedy once; return each arm's total reward and count."""
    rng = np.random.default_rng(random_state)
    reward_sums = np.zeros(len(arm_means), dtype=int)
    counts = np.zeros(len(arm_means), dtype=int)
    for _ in range(n_steps):
        Q = reward_sums / np.maximum(counts, 1)  # 0 for an untried arm
        if rng.random() < epsilon:
            arm = int(rng.integers(len(Q)))  # explore
        else:
            arm = int(select_greedy_action(Q, rng))  # exploit
        reward = rng.random() < arm_means[arm]  # the environment responds
        counts[arm] += 1
        reward_sums[arm] += reward
    return reward_sums, counts
    # endregion


@validate(
    arm_means=as_arm_means, n_steps=positive_integer, n_runs=positive_integer
)
def simulate_bandit(
    arm_means: Array,
    policy: BanditPolicy,
    n_steps: int,
    n_runs: int,
    random_state: int = 0,
) -> tuple[Array, Array]:
    """Return the arms selected and the rewards, both (n_runs, n_steps)."""
    rng = np.random.default_rng(random_state)
    reward_sums, counts = np.zeros((2, n_runs, len(arm_means)))
    arms, rewards = np.zeros((2, n_runs, n_steps), dtype=int)
    run_indices = np.arange(n_runs)  # the runs are vectorized
    for t in range(n_steps):
        Q = reward_sums / np.maximum(counts, 1)
        arm = policy(Q, counts, rng)
        reward = rng.random(n_runs) < arm_means[arm]
        counts[run_indices, arm] += 1
        reward_sums[run_indices, arm] += reward
        arms[:, t], rewards[:, t] = arm, reward
    return arms, rewards


@validate(epsilon=fraction)
def run_epsilon_greedy(
    arm_means: Array,
    epsilon: float = 0.1,
    n_steps: int = 2000,
    n_runs: int = 1,
    random_state: int = 0,
) -> tuple[Array, Array]:
    """Return the arms and rewards of independent epsilon-greedy runs."""

    def select_arms(Q: Array, counts: Array, rng: Generator) -> Array:
        explore = rng.random(n_runs) < epsilon
        random_arms = rng.integers(Q.shape[1], size=n_runs)
        return np.where(explore, random_arms, select_greedy_action(Q, rng))

    return simulate_bandit(
        arm_means, select_arms, n_steps, n_runs, random_state
    )
