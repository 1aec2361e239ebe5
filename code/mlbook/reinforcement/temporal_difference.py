"""Tabular temporal-difference control: Q-learning and SARSA."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from mlbook.reinforcement.bandits import select_greedy_action
from mlbook.reinforcement.gridworld import Environment
from mlbook.validation import Array, fraction, positive_integer, validate

__all__ = ["iterate_q_learning", "iterate_sarsa", "select_epsilon_greedy"]

_validate_hyperparameters = validate(
    n_episodes=positive_integer,
    learning_rate=fraction,
    gamma=fraction,
    epsilon=fraction,
    max_steps=positive_integer,
)


# region: select_epsilon_greedy
def select_epsilon_greedy(q: Array, epsilon: float, rng: Generator) -> int:
    """Return a random action with probability epsilon, else the greedy one."""
    if rng.random() < epsilon:
        return int(rng.integers(len(q)))
    return int(select_greedy_action(q, rng))
    # endregion


@_validate_hyperparameters
# region: iterate_q_learning
def iterate_q_learning(
    env: Environment,
    n_episodes: int = 500,
    learning_rate: float = 0.2,
    gamma: float = 0.9,
    epsilon: float = 0.1,
    max_steps: int = 1000,
    random_state: int = 0,
) -> Iterator[tuple[Array, float]]:
    """Yield Q and the total reward after each episode of Q-learning."""
    rng = np.random.default_rng(random_state)
    Q = np.zeros(env.transitions.shape[:2])  # (states, actions)
    for _ in range(n_episodes):
        state, total_reward = env.start, 0.0
        for _ in range(max_steps):
            action = select_epsilon_greedy(Q[state], epsilon, rng)
            next_state, reward = env.step(state, action, rng)
            td_target = reward + gamma * Q[next_state].max()
            td_error = td_target - Q[state, action]
            Q[state, action] += learning_rate * td_error
            total_reward += reward
            state = next_state
            if env.terminal[state]:
                break
        yield Q.copy(), total_reward
    # endregion


@_validate_hyperparameters
# region: iterate_sarsa
def iterate_sarsa(
    env: Environment,
    n_episodes: int = 500,
    learning_rate: float = 0.2,
    gamma: float = 0.9,
    epsilon: float = 0.1,
    max_steps: int = 1000,
    random_state: int = 0,
) -> Iterator[tuple[Array, float]]:
    """Yield Q and the total reward after each episode of SARSA."""
    rng = np.random.default_rng(random_state)
    Q = np.zeros(env.transitions.shape[:2])  # (states, actions)
    for _ in range(n_episodes):
        state, total_reward = env.start, 0.0
        action = select_epsilon_greedy(Q[state], epsilon, rng)
        for _ in range(max_steps):
            next_state, reward = env.step(state, action, rng)
            next_action = select_epsilon_greedy(Q[next_state], epsilon, rng)
            td_target = reward + gamma * Q[next_state, next_action]
            td_error = td_target - Q[state, action]
            Q[state, action] += learning_rate * td_error
            total_reward += reward
            state, action = next_state, next_action
            if env.terminal[state]:
                break
        yield Q.copy(), total_reward
    # endregion
