"""Dynamic programming for an MDP whose dynamics are known."""

import inspect
from collections.abc import Callable, Iterator
from functools import wraps
from itertools import islice
from typing import Any, cast

import numpy as np

from mlbook.reinforcement.gridworld import Environment, as_policy, check_policy
from mlbook.validation import (
    Array,
    as_vector,
    fraction,
    in_range,
    non_negative,
    positive_integer,
    validate,
)

__all__ = [
    "compute_action_values",
    "evaluate_policy",
    "iterate_policies",
    "iterate_values",
]

# At gamma = 1, a policy that never terminates has no finite value.
_below_one = in_range(0, 1, "[)")


def _check_values(env: Environment, V: Array) -> None:
    if len(V) != len(env.terminal):
        raise ValueError(
            f"V must have {len(env.terminal)} values, one for each state, "
            f"but has {len(V)}"
        )


def _require_convergence[F: Callable](function: F) -> F:
    """Make a generator raise an error if it needs over max_iter sweeps."""
    signature = inspect.signature(function)

    @wraps(function)
    def iterate_checked(*args: Any, **kwargs: Any) -> Iterator:
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        max_iter = bound.arguments["max_iter"]
        sweeps = function(**bound.arguments | {"max_iter": max_iter + 1})
        yield from islice(sweeps, max_iter)
        if next(sweeps, None) is not None:
            raise ValueError(
                "the values did not converge in max_iter sweeps: "
                "lower gamma, or raise max_iter"
            )

    return cast(F, iterate_checked)


@validate(_check_values, V=as_vector, gamma=fraction)
# region: compute_action_values
def compute_action_values(env: Environment, V: Array, gamma: float) -> Array:
    """Return Q[state, action], by a one-step lookahead from V."""
    returns = env.rewards + gamma * V  # (states, actions, next states)
    return (env.transitions * returns).sum(axis=2)
    # endregion


@validate(gamma=fraction, tol=non_negative, max_iter=positive_integer)
@_require_convergence
# region: iterate_values
def iterate_values(
    env: Environment,
    gamma: float = 0.9,
    tol: float = 1e-9,
    max_iter: int = 10_000,
) -> Iterator[tuple[Array, Array]]:
    """Yield (V, policy) for each sweep of value iteration, from V = 0."""
    V = np.zeros(len(env.terminal))
    for _ in range(max_iter):
        Q = compute_action_values(env, V, gamma)
        yield V, Q.argmax(axis=1)
        V_new = Q.max(axis=1)  # the Bellman optimality update
        delta = np.abs(V_new - V).max()
        if delta <= tol * np.abs(V_new).max():
            return
        V = V_new
    # endregion


@validate(check_policy, policy=as_policy, gamma=_below_one)
# region: evaluate_policy
def evaluate_policy(
    env: Environment, policy: Array, gamma: float = 0.9
) -> Array:
    """Return each state's value under a policy, by solving V = r + γ P V."""
    states = np.arange(len(policy))
    P = env.transitions[states, policy]  # (states, next states)
    r = (P * env.rewards[states, policy]).sum(axis=1)
    identity = np.eye(len(states))
    return np.linalg.solve(identity - gamma * P, r)
    # endregion


@validate(gamma=_below_one)
# region: iterate_policies
def iterate_policies(
    env: Environment, gamma: float = 0.9
) -> Iterator[tuple[Array, Array]]:
    """Yield (V, policy) for each round of policy iteration."""
    policy = np.zeros(len(env.terminal), dtype=int)
    while True:
        V = evaluate_policy(env, policy, gamma)
        yield V, policy
        Q = compute_action_values(env, V, gamma)
        # The tolerance stops tied actions from alternating forever.
        improves = Q.max(axis=1) > V + 1e-12 * np.abs(V).max()
        if not improves.any():
            return
        policy = np.where(improves, Q.argmax(axis=1), policy)
    # endregion
