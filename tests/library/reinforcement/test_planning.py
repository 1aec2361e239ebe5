from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlbook.reinforcement.gridworld import (
    Environment,
    make_cliff_walking,
    make_gridworld,
    make_small_grid,
    sample_trajectory,
)
from mlbook.reinforcement.planning import evaluate_policy, iterate_policies, iterate_values


@given(st.integers(0, 999), st.integers(1, 4), st.integers(1, 3), st.floats(0, 0.9))
def test_both_find_the_best_of_every_policys_linear_solve(seed, n_states, n_actions, gamma):
    rng = np.random.default_rng(seed)
    P, R = (
        rng.dirichlet(np.ones(n_states), (n_states, n_actions)),
        rng.normal(size=(n_states, n_actions, n_states)),
    )
    env = Environment(np.full((1, n_states), "."), P, R, np.zeros(n_states, bool), 0)
    s, r = np.arange(n_states), (P * R).sum(axis=2)
    solved = [
        np.linalg.solve(np.eye(n_states) - gamma * P[s, policy], r[s, policy])
        for policy in product(range(n_actions), repeat=n_states)
    ]
    for method in (iterate_values, iterate_policies):
        *_, (values, policy) = method(env, gamma)
        # The error is at most tol * the largest value / (1 - gamma).
        assert values == pytest.approx(np.max(solved, axis=0), abs=1e-6)
        assert evaluate_policy(env, policy, gamma) == pytest.approx(values, abs=1e-6)


@pytest.mark.parametrize(
    "env", [make_small_grid(), make_small_grid(0, 0), make_cliff_walking(), make_cliff_walking(0.2)]
)
@pytest.mark.parametrize("gamma", [0, 0.5, 0.99, 0.999999])
def test_policies_only_improve_and_end_where_value_iteration_does(env, gamma):
    history = [values for values, _ in iterate_policies(env, gamma)]
    # The solve magnifies rounding by its condition number, about 1 / (1 - gamma).
    rounding = 1e-15 * np.abs(history).max() / (1 - gamma)
    assert all((new >= old - rounding).all() for old, new in pairwise(history))
    *_, (values, _) = iterate_values(env, gamma)
    assert values == pytest.approx(history[-1], abs=1e-5)


def test_values_propagate_one_cell_per_sweep():
    env = make_gridworld(["S..G"], {"S": 0, ".": 0, "G": 1})
    steps = [values.tolist() for values, _ in iterate_values(env, 0.5)]
    assert steps == [[0, 0, 0, 0], [0, 0, 1, 0], [0, 0.5, 1, 0], [0.25, 0.5, 1, 0]]


def test_the_cliff_takes_13_steps():
    env = make_cliff_walking()
    *_, (values, policy) = iterate_values(env, gamma=1)
    assert values[env.start] == -13
    assert sample_trajectory(env, policy) == [36, *range(24, 36), 47]


def test_divergence_is_an_error():
    with pytest.raises(ValueError, match="did not converge"):
        list(iterate_values(make_small_grid(step_reward=1), gamma=1, max_iter=200))


def test_bad_input():
    with pytest.raises(ValueError, match="gamma"):
        list(iterate_values(make_cliff_walking(), 1.1))
    with pytest.raises(ValueError, match="gamma"):
        list(iterate_policies(make_cliff_walking(), 1))
    for policy in ([0], [-1] * 48, [0.5] * 48):
        with pytest.raises(ValueError, match="policy"):
            evaluate_policy(make_cliff_walking(), policy)


def test_max_iter_may_equal_the_number_of_sweeps_needed():
    env = make_small_grid()
    sweep_count = len(list(iterate_values(env)))
    assert len(list(iterate_values(env, max_iter=sweep_count))) == sweep_count
    with pytest.raises(ValueError, match="did not converge"):
        list(iterate_values(env, max_iter=sweep_count - 1))
