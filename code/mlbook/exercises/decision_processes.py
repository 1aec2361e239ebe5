"""Exercises for "Decision processes"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler

CHAIN = np.array([[0.0, 1.0, 0.0], [0.0, 0.5, 0.5], [0.0, 0.0, 1.0]])
WEATHER = np.array([[0.9, 0.1], [0.4, 0.6]])


def draw_returns_case(sampler: Sampler) -> tuple:
    return sampler.draw_floats(
        sampler.draw_integer(1, 6), step=1
    ), sampler.draw_float(0.25, 1, 0.25)


@exercise(
    cases=[
        (np.array([0.0, 0.0, 8.0]), 0.5),
        (np.array([-1.0, -1.0, -1.0, 10.0]), 0.9),
        (np.array([3.0, 4.0]), 1.0),
    ],
    mistakes={
        "Each step's return counts only the rewards from there on, and "
        "its own reward in full.": lambda rewards, discount: np.cumsum(
            (rewards * discount ** np.arange(len(rewards)))[::-1]
        )[::-1],
        "The later rewards need discounting.": (
            lambda rewards, discount: np.cumsum(rewards[::-1])[::-1]
        ),
    },
    generator=draw_returns_case,
)
def returns(rewards: np.ndarray, discount: float) -> np.ndarray:
    """Return the discounted return from each step of an episode onward."""
    G, next_return = np.zeros(len(rewards)), 0.0
    for t in reversed(range(len(rewards))):
        next_return = G[t] = rewards[t] + discount * next_return
    return G


def draw_whereabouts_case(sampler: Sampler) -> tuple:
    state_count = sampler.draw_integer(2, 4)
    return (
        sampler.draw_distributions(state_count, state_count),
        sampler.draw_integer(0, state_count - 1),
        sampler.draw_integer(0, 4),
    )


@exercise(
    cases=[(CHAIN, 0, 3), (WEATHER, 1, 2), (WEATHER, 0, 1)],
    mistakes={
        "P ** steps raises each entry alone. Use matrix products.": (
            lambda P, start, steps: (P**steps)[start]
        ),
        "A row of P holds the probabilities of leaving a state: put the "
        "vector on the left.": lambda P, start, steps: np.linalg.matrix_power(
            P, steps
        )[:, start],
    },
    generator=draw_whereabouts_case,
)
def whereabouts(P: np.ndarray, start: int, steps: int) -> np.ndarray:
    """Return the probability of being in each state after some steps.

    P[s, t] is the probability of moving from state s to state t.
    """
    distribution = np.eye(len(P))[start]
    for _ in range(steps):
        distribution = distribution @ P
    return distribution


def draw_limited_values_case(sampler: Sampler) -> tuple:
    state_count = sampler.draw_integer(1, 3)
    return (
        sampler.draw_distributions(state_count, state_count),
        sampler.draw_floats(state_count, step=1),
        sampler.draw_float(0.25, 1, 0.25),
        sampler.draw_integer(1, 4),
    )


@exercise(
    cases=[
        (CHAIN, np.array([-1.0, 2.0, 0.0]), 0.9, 3),
        (WEATHER, np.array([1.0, 0.0]), 0.5, 2),
        (WEATHER, np.array([2.0, -3.0]), 1.0, 10),
    ],
    mistakes={
        "That is the last step's reward alone. Add r at every sweep.": (
            lambda P, r, discount, steps: (
                np.linalg.matrix_power(discount * P, steps - 1) @ r
            )
        ),
        "Discount the values that follow, but not the reward now.": (
            lambda P, r, discount, steps: sum(
                discount * np.linalg.matrix_power(discount * P, t) @ r
                for t in range(steps)
            )
        ),
    },
    generator=draw_limited_values_case,
)
def limited_values(
    P: np.ndarray, r: np.ndarray, discount: float, steps: int
) -> np.ndarray:
    """Return each state's expected return when only some steps remain.

    P holds a policy's transitions, and r its expected reward by state.
    """
    values = np.zeros(len(r))
    for _ in range(steps):
        values = r + discount * P @ values
    return values
