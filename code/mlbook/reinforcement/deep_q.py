"""A deep Q-network (DQN): Q-learning with a neural network for Q."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from mlbook import nn
from mlbook.nn import functional as F
from mlbook.reinforcement.gridworld import Environment
from mlbook.supervised.networks import build_network
from mlbook.validation import (
    Array,
    as_matrix,
    as_vector,
    fraction,
    positive_integer,
    validate,
)

__all__ = ["collect_transitions", "train_dqn"]


@validate(n_steps=positive_integer)
def collect_transitions(
    env: Environment, n_steps: int, random_state: int = 0
) -> list[Array]:
    """Return a random policy's states, actions, rewards and next states."""
    rng = np.random.default_rng(random_state)
    state, transitions = env.start, []
    for action in rng.integers(env.transitions.shape[1], size=n_steps):
        next_state, reward = env.step(state, int(action), rng)
        transitions.append((state, action, reward, next_state))
        state = env.start if env.terminal[next_state] else next_state
    return [np.array(column) for column in zip(*transitions, strict=True)]


def _as_replay_buffer(values: Any, name: str) -> list[Array]:
    columns = [as_vector(column, f"each array of {name}") for column in values]
    if len(columns) != 4 or len({len(column) for column in columns}) != 1:
        raise ValueError(
            f"{name} must be four arrays of one length: states, actions, "
            "rewards and next states"
        )
    if any((columns[j] % 1).any() for j in (0, 1, 3)):
        raise ValueError(f"{name}'s states and actions must be integers")
    return [c if j == 2 else c.astype(int) for j, c in enumerate(columns)]


def _check_against_environment(
    env: Environment, features: Array, replay_buffer: Sequence[Array]
) -> None:
    n_states, n_actions, _ = env.transitions.shape
    if len(features) != n_states:
        raise ValueError(
            f"features must have a row for each state: {n_states}, "
            f"not {len(features)}"
        )
    states, actions, _, next_states = replay_buffer
    if not (
        np.isin([states, next_states], range(n_states)).all()
        and np.isin(actions, range(n_actions)).all()
    ):
        raise ValueError(
            f"replay_buffer must hold states from 0 to {n_states - 1} "
            f"and actions from 0 to {n_actions - 1}"
        )


@validate(
    _check_against_environment,
    features=as_matrix,
    replay_buffer=_as_replay_buffer,
    gamma=fraction,
    n_target_updates=positive_integer,
)
# region: train_dqn
def train_dqn(
    env: Environment,
    features: Array,
    replay_buffer: Sequence[Array],
    gamma: float = 0.9,
    n_target_updates: int = 20,
    random_state: int = 0,
) -> nn.Module:
    """Return a network from a state's features to each action's value."""
    states, actions, rewards, next_states = replay_buffer
    X, X_next = nn.tensor(features[states]), nn.tensor(features[next_states])
    done = env.terminal[next_states]
    rng = np.random.default_rng(random_state)
    sizes = features.shape[1], 32, env.transitions.shape[1]
    q_network = build_network(
        sizes, lambda fan_in, _: 1 / fan_in, random_state=random_state
    )
    for _ in range(n_target_updates):
        target_network = deepcopy(q_network)
        optimizer = nn.optim.Adam(q_network.parameters())
        for step in range(100):
            batch = rng.integers(len(states), size=64)
            with nn.no_grad():
                next_values = target_network(X_next[batch]).numpy().max(axis=1)
            td_target = rewards[batch] + gamma * ~done[batch] * next_values
            q_values = q_network(X[batch])[np.arange(64), actions[batch]]
            loss = F.mse_loss(q_values, nn.tensor(td_target))
            optimizer.param_groups[0]["lr"] = 0.01 / (1 + 0.1 * step)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
    return q_network
    # endregion
