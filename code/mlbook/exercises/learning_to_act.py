"""Exercises for "Learning to act"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler


def draw_fading_average_case(sampler: Sampler) -> tuple:
    return sampler.draw_floats(
        sampler.draw_integer(1, 6), step=1
    ), sampler.draw_float(0.125, 1, 0.125)


@exercise(
    cases=[
        (np.array([1.0, 1.0, 1.0]), 0.5),
        (np.array([4.0, 0.0, 0.0, 8.0]), 0.25),
        (np.array([3.0, -2.0]), 1.0),
    ],
    mistakes={
        "That is the plain mean, which never forgets.": (
            lambda rewards, learning_rate: rewards.mean()
        ),
        "Step by the gap between reward and estimate, not by the reward.": (
            lambda rewards, learning_rate: learning_rate * rewards.sum()
        ),
    },
    generator=draw_fading_average_case,
)
def fading_average(rewards: np.ndarray, learning_rate: float) -> float:
    """Return an estimate that starts at 0 and steps toward each reward."""
    estimate = 0.0
    for reward in rewards:
        estimate += learning_rate * (reward - estimate)
    return float(estimate)


def draw_expected_target_case(sampler: Sampler) -> tuple:
    return (
        sampler.draw_float(),
        sampler.draw_floats(sampler.draw_integer(1, 4), step=1),
        sampler.draw_float(0, 1, 0.25),
        sampler.draw_float(0, 1, 0.125),
    )


@exercise(
    cases=[
        (-1.0, np.array([-5.0, -4.0, -100.0, -7.0]), 0.9, 0.1),
        (0.0, np.array([1.0, 3.0]), 0.5, 1.0),
        (2.0, np.array([0.0, 6.0, 3.0]), 1.0, 0.0),
    ],
    mistakes={
        "That is Q-learning's target. Allow for the random actions.": (
            lambda reward, values, discount, epsilon: (
                reward + discount * values.max()
            )
        ),
        "Epsilon is the probability of a random action, not the greedy one.": (
            lambda reward, values, discount, epsilon: (
                reward
                + discount * epsilon * values.max()
                + discount * (1 - epsilon) * values.mean()
            )
        ),
    },
    generator=draw_expected_target_case,
)
def expected_target(
    reward: float, values: np.ndarray, discount: float, epsilon: float
) -> float:
    """Return SARSA's target, averaged over an epsilon-greedy next action.

    values holds Q for each action in the next state.
    """
    expected_value = (1 - epsilon) * values.max() + epsilon * values.mean()
    return float(reward + discount * expected_value)


def draw_counted_transitions_case(sampler: Sampler) -> tuple:
    state_count, step_count = (
        sampler.draw_integer(1, 4),
        sampler.draw_integer(1, 8),
    )
    states, next_states = sampler.draw_integers(
        (2, step_count), 0, state_count - 1
    )
    return states, next_states, state_count


@exercise(
    cases=[
        (np.array([0, 0, 0, 1]), np.array([0, 1, 1, 0]), 2),
        (np.array([0, 1, 2, 0, 1]), np.array([1, 2, 0, 2, 2]), 3),
        (np.array([0, 0]), np.array([1, 1]), 3),
    ],
    mistakes={
        "Those are counts. Divide each row by its total.": (
            lambda states, afters, n: np.bincount(
                states * n + afters, minlength=n * n
            ).reshape(n, n)
        ),
    },
    generator=draw_counted_transitions_case,
)
def counted_transitions(
    states: np.ndarray, afters: np.ndarray, n: int
) -> np.ndarray:
    """Return the n by n matrix of estimated transition probabilities.

    A state that was never left gets a row of zeros.
    """
    counts = np.zeros((n, n))
    for state, next_state in zip(states, afters, strict=True):
        counts[state, next_state] += 1
    return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
