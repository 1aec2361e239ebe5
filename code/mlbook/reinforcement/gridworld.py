"""Gridworlds, stored as arrays of transition probabilities and rewards.

A map has a letter for each cell: S the start, G a goal, X a pit, # a wall,
C a cliff that returns the agent to the start, and a dot for an empty cell.
States index the cells row by row. Actions 0 to 3 are up, right, down, left.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlbook.validation import (
    Array,
    as_numbers,
    as_vector,
    fraction,
    non_negative_integer,
    validate,
)

__all__ = [
    "Environment",
    "make_cliff_walking",
    "make_gridworld",
    "make_small_grid",
    "sample_trajectory",
]


# region: Environment
@dataclass(frozen=True)
class Environment:
    """A finite Markov decision process."""

    grid: Array  # the map's letters
    transitions: Array  # a probability for [state, action, next state]
    rewards: Array  # a reward for [state, action, next state]
    terminal: Array  # True for each state that ends an episode
    start: int

    def step(
        self, state: int, action: int, rng: np.random.Generator
    ) -> tuple[int, float]:
        """Take one action; return the next state and the reward."""
        probabilities = self.transitions[state, action]
        next_state = int(rng.multinomial(1, probabilities).argmax())
        reward = float(self.rewards[state, action, next_state])
        return next_state, reward
        # endregion


def as_policy(values: Any, name: str) -> Array:
    """Return a vector of integer actions."""
    policy = as_vector(values, name)
    if (policy != policy.round()).any():
        raise ValueError(f"{name} must hold actions, which are integers")
    return policy.astype(int)


def check_policy(env: Environment, policy: Array) -> None:
    """Refuse a policy that lacks a valid action for any state of env."""
    n_states, n_actions, _ = env.transitions.shape
    if len(policy) != n_states:
        raise ValueError(
            f"policy must have {n_states} actions, one for each state, "
            f"but has {len(policy)}"
        )
    if policy.min() < 0 or policy.max() >= n_actions:
        raise ValueError(f"policy must hold actions from 0 to {n_actions - 1}")


def _check_map(rows: list[str], cell_rewards: dict[str, float]) -> None:
    letters = "".join(rows)
    if isinstance(rows, str) or len({len(row) for row in rows}) != 1:
        raise ValueError("rows must be a list of strings of one length")
    if unknown := set(letters) - set("SGXC#."):
        raise ValueError(f"rows has unknown letters: {sorted(unknown)}")
    if letters.count("S") != 1:
        raise ValueError("rows must have exactly one start, S")
    if missing := set(letters) - set(cell_rewards) - {"#"}:
        raise ValueError(f"cell_rewards needs a reward for {sorted(missing)}")
    as_numbers(list(cell_rewards.values()), "cell_rewards")


def _find_next_cell(grid: Array, state: int, direction: int) -> int:
    """Return the adjacent cell, or state if a wall or edge blocks it."""
    height, width = grid.shape
    down, right = [(-1, 0), (0, 1), (1, 0), (0, -1)][direction % 4]
    row, column = state // width + down, state % width + right
    if 0 <= row < height and 0 <= column < width and grid[row, column] != "#":
        return row * width + column
    return state


def _build_dynamics(
    grid: Array, cell_rewards: dict[str, float], slip: float, start: int
) -> tuple[Array, Array]:
    """Return the probability and reward of each [state, action, next]."""
    letters = grid.ravel()
    transitions, weighted_rewards = np.zeros((2, grid.size, 4, grid.size))
    rotations = [(0, 1 - slip), (-1, slip / 2), (1, slip / 2)]
    for state, action in np.ndindex(grid.size, 4):
        if letters[state] not in "S.":
            transitions[state, action, state] = 1
            continue
        for rotation, probability in rotations:
            cell = _find_next_cell(grid, state, action + rotation)
            index = state, action, start if letters[cell] == "C" else cell
            transitions[index] += probability
            reward = cell_rewards[letters[cell]]
            weighted_rewards[index] += probability * reward
    # A fall and an ordinary step can both end at the start state, whose
    # reward is then their expectation.
    divisors = np.where(transitions > 0, transitions, 1)
    return transitions, weighted_rewards / divisors


@validate(_check_map, slip=fraction)
def make_gridworld(
    rows: list[str], cell_rewards: dict[str, float], slip: float = 0.0
) -> Environment:
    """Return a map's environment, with a reward for entering each letter.

    `slip` is the probability that a move goes sideways.
    """
    grid, letters = np.array([list(row) for row in rows]), "".join(rows)
    start = letters.index("S")
    transitions, rewards = _build_dynamics(grid, cell_rewards, slip, start)
    terminal = np.array([letter not in "S." for letter in letters])
    return Environment(grid, transitions, rewards, terminal, start)


def make_small_grid(
    slip: float = 0.2, step_reward: float = -0.04
) -> Environment:
    """Return a stochastic grid with a goal worth 1 and a pit worth -1."""
    rows = [
        "....G",
        ".#..X",
        ".#...",
        "S....",
    ]
    cell_rewards = {"S": step_reward, ".": step_reward, "G": 1, "X": -1}
    return make_gridworld(rows, cell_rewards, slip)


def make_cliff_walking(slip: float = 0.0) -> Environment:
    """Return Sutton and Barto's cliff: a step costs 1, and a fall 100."""
    rows = [
        "............",
        "............",
        "............",
        "SCCCCCCCCCCG",
    ]
    return make_gridworld(rows, {"S": -1, ".": -1, "G": -1, "C": -100}, slip)


@validate(check_policy, policy=as_policy, max_steps=non_negative_integer)
def sample_trajectory(
    env: Environment,
    policy: Array,
    max_steps: int = 100,
    random_state: int = 0,
) -> list[int]:
    """Return the states visited by following a policy from the start."""
    rng = np.random.default_rng(random_state)
    states = [env.start]
    while not env.terminal[states[-1]] and len(states) <= max_steps:
        next_state, _ = env.step(states[-1], policy[states[-1]], rng)
        states.append(next_state)
    return states
