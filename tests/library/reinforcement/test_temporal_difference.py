import numpy as np
import pytest

from mlbook.reinforcement.gridworld import (
    make_cliff_walking,
    make_gridworld,
    make_small_grid,
    sample_trajectory,
)
from mlbook.reinforcement.planning import compute_action_values, iterate_values
from mlbook.reinforcement.temporal_difference import iterate_q_learning, iterate_sarsa


def test_q_learning_finds_the_best_values_from_a_random_policy():
    env = make_small_grid(slip=0)
    *_, (Q, _) = iterate_q_learning(env, 400, learning_rate=1, epsilon=1)
    *_, (values, _) = iterate_values(env)
    # Without slips each update is exact, so only rounding is left.
    assert pytest.approx(compute_action_values(env, values, 0.9), abs=1e-9) == Q


def test_sarsa_finds_the_values_of_the_policy_it_follows():
    env = make_gridworld(["XS.G"], {"X": -1, "S": 0, ".": 0, "G": 1})
    history = [Q for Q, _ in iterate_sarsa(env, 3000, learning_rate=0.05, epsilon=1)]
    P = env.transitions.mean(axis=1)
    r = (env.transitions * env.rewards).sum(axis=2).mean(axis=1)
    exact = compute_action_values(env, np.linalg.solve(np.eye(4) - 0.9 * P, r), 0.9)
    # Averaging leaves noise near 0.015; Q-learning's values are up to 1.0 away.
    assert np.mean(history[500:], axis=0) == pytest.approx(exact, abs=0.05)


@pytest.mark.parametrize("seed", range(3))
def test_q_learning_follows_the_cliff_edge_and_sarsa_earns_more(seed):
    env = make_cliff_walking()
    q_history, sarsa_history = (
        list(learn(env, random_state=seed)) for learn in (iterate_q_learning, iterate_sarsa)
    )
    assert sample_trajectory(env, q_history[-1][0].argmax(axis=1)) == [36, *range(24, 36), 47]
    assert sum(total_reward for _, total_reward in sarsa_history[100:]) > sum(
        total_reward for _, total_reward in q_history[100:]
    )


@pytest.mark.parametrize("learn", [iterate_q_learning, iterate_sarsa])
def test_episodes_are_truncated_and_yield_copies(learn):
    env = make_gridworld(["S#G"], {"S": -1, "G": 1})
    (first, total_reward), (second, _) = learn(env, 2, max_steps=7)
    assert total_reward == -7
    assert second.sum() < first.sum()


@pytest.mark.parametrize("learn", [iterate_q_learning, iterate_sarsa])
@pytest.mark.parametrize("name", ["learning_rate", "gamma", "epsilon"])
@pytest.mark.parametrize("value", [1.5, np.nan])
def test_invalid_hyperparameters_are_named(learn, name, value):
    with pytest.raises(ValueError, match=name):
        next(learn(make_cliff_walking(), **{name: value}))
