import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlbook.reinforcement.gridworld import (
    make_cliff_walking,
    make_gridworld,
    make_small_grid,
    sample_trajectory,
)

UP, RIGHT, DOWN, LEFT = range(4)


@given(st.sampled_from([make_small_grid, make_cliff_walking]), st.floats(0, 1))
def test_probabilities_sum_to_one_and_terminal_states_absorb(make, slip):
    env = make(slip)
    assert env.transitions.sum(axis=2) == pytest.approx(1)
    assert (env.transitions[env.terminal, :, env.terminal] == 1).all()
    assert not env.rewards[env.terminal].any()


def test_walls_and_edges_block_and_moves_slip():
    env = make_small_grid()
    assert env.transitions[5, RIGHT, [5, 0, 10]] == pytest.approx([0.8, 0.1, 0.1])
    assert env.transitions[15, LEFT, [15, 10]] == pytest.approx([0.9, 0.1])
    assert env.rewards[[3, 8, 0], RIGHT, [4, 9, 1]] == pytest.approx([1, -1, -0.04])


def test_a_fall_costs_100_and_returns_to_the_start():
    env = make_cliff_walking()
    assert env.step(28, DOWN, np.random.default_rng(0)) == (env.start, -100)


def test_a_fall_and_a_bump_that_both_end_at_the_start_keep_the_expected_reward():
    env = make_cliff_walking(slip=0.2)
    expected_reward = env.transitions[36, DOWN] @ env.rewards[36, DOWN]
    assert expected_reward == pytest.approx(0.9 * -1 + 0.1 * -100)


def test_steps_follow_the_transition_probabilities():
    env, rng = make_small_grid(), np.random.default_rng(0)
    next_states = [env.step(7, UP, rng)[0] for _ in range(4000)]
    # The largest standard error is 0.0063.
    assert np.bincount(next_states, minlength=20) / 4000 == pytest.approx(
        env.transitions[7, UP], abs=0.025
    )


def test_a_trajectory_stops_at_the_goal_or_the_limit():
    env = make_gridworld(["S.G"], {"S": 0, ".": 0, "G": 1})
    assert sample_trajectory(env, [RIGHT] * 3) == [0, 1, 2]
    assert sample_trajectory(env, [LEFT] * 3, max_steps=2) == [0, 0, 0]


@pytest.mark.parametrize(
    ("rows", "goal", "slip", "message"),
    [
        (["SG", "G"], 1, 0, "one length"),
        ("SG", 1, 0, "list of strings"),
        (["S?"], 1, 0, "unknown letters"),
        (["SS"], 1, 0, "one start"),
        (["SX"], 1, 0, "needs a reward"),
        (["SG"], np.nan, 0, "NaN"),
        (["SG"], 1, 2, "slip"),
    ],
)
def test_bad_maps(rows, goal, slip, message):
    with pytest.raises(ValueError, match=message):
        make_gridworld(rows, {"S": 0, "G": goal}, slip)
