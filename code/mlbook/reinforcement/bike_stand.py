"""An inventory MDP: a bike rental stand that can pay for a refill.

A state is an hour of the day and a number of bikes: hour * (CAPACITY + 1) +
bikes. Action 0 waits, and action 1 refills the stand as the hour begins. A
rental earns 1, and the bike is returned elsewhere.
"""

from typing import Any

import numpy as np

from mlbook.reinforcement.gridworld import Environment
from mlbook.validation import Array, as_vector, validate

__all__ = ["backtest_policy", "make_bike_stand"]

CAPACITY = 10
REFILL_COST = 6


def _as_hours(values: Any, name: str) -> Array:
    hours = as_vector(values, name)
    if not np.isin(hours, range(24)).all():
        raise ValueError(f"{name} must be integers from 0 to 23")
    return hours.astype(int)


def _as_demand(values: Any, name: str) -> Array:
    demand = as_vector(values, name)
    if (demand < 0).any() or (demand % 1).any():
        raise ValueError(f"{name} must be non-negative integers")
    return demand.astype(int)


def _as_refill_policy(values: Any, name: str) -> Array:
    policy, n_states = as_vector(values, name), 24 * (CAPACITY + 1)
    if len(policy) != n_states or not np.isin(policy, (0, 1)).all():
        raise ValueError(
            f"{name} must hold {n_states} actions, each 0 (wait) or 1 (refill)"
        )
    return policy


@validate(same_length=("hours", "demand"), hours=_as_hours, demand=_as_demand)
def make_bike_stand(hours: Array, demand: Array) -> Environment:
    """Return the MDP with each hour's empirical distribution of demand."""
    if missing := sorted(set(range(24)) - set(hours.tolist())):
        raise ValueError(f"hours has no sample for {missing}")
    n_levels = CAPACITY + 1
    transitions, rewards = np.zeros((2, 24, n_levels, 2, 24, n_levels))
    for hour, bikes, refill in np.ndindex(24, n_levels, 2):
        stock = CAPACITY if refill else bikes
        remaining = np.maximum(stock - demand[hours == hour], 0)
        index = hour, bikes, refill, (hour + 1) % 24
        counts = np.bincount(remaining, minlength=n_levels)
        transitions[index] = counts / len(remaining)
        rewards[index] = stock - np.arange(n_levels) - REFILL_COST * refill
    n_states = 24 * n_levels
    return Environment(
        grid=np.full((24, n_levels), "."),
        transitions=transitions.reshape(n_states, 2, n_states),
        rewards=rewards.reshape(n_states, 2, n_states),
        terminal=np.zeros(n_states, dtype=bool),
        start=0,
    )


@validate(
    same_length=("hours", "demand"),
    policy=_as_refill_policy,
    hours=_as_hours,
    demand=_as_demand,
)
def backtest_policy(
    policy: Array, hours: Array, demand: Array
) -> tuple[float, float, float]:
    """Return a policy's profit, refills and lost customers per 24 hours."""
    should_refill = policy.reshape(24, -1).tolist()
    bikes = n_refills = n_rentals = 0
    for hour, customers in zip(hours.tolist(), demand.tolist(), strict=True):
        if should_refill[hour][bikes]:
            bikes, n_refills = CAPACITY, n_refills + 1
        n_rentals += min(bikes, customers)
        bikes = max(bikes - customers, 0)
    n_days, n_lost = len(hours) / 24, int(demand.sum()) - n_rentals
    profit = n_rentals - REFILL_COST * n_refills
    return profit / n_days, n_refills / n_days, n_lost / n_days
