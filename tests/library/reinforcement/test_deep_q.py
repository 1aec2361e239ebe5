import numpy as np
import pytest

from mlbook import nn
from mlbook.reinforcement.deep_q import collect_transitions, train_dqn
from mlbook.reinforcement.gridworld import make_gridworld, make_small_grid
from mlbook.reinforcement.planning import compute_action_values, iterate_values

ENV = make_gridworld(["XS.G"], {"X": -1, "S": 0, ".": 0, "G": 1})


def learn_action_values(env, features, replay_buffer, **options):
    q_network = train_dqn(env, features, replay_buffer, **options)
    with nn.no_grad():
        return q_network(nn.tensor(features)).numpy()


def test_transitions_follow_the_environment_and_reset_at_terminal_states():
    states, actions, rewards, next_states = collect_transitions(ENV, 200)
    assert ENV.transitions[states, actions, next_states].all()
    assert np.array_equal(rewards, ENV.rewards[states, actions, next_states])
    expected = np.where(ENV.terminal[next_states], ENV.start, next_states)[:-1]
    assert np.array_equal(states[1:], expected)


@pytest.mark.parametrize("seed", range(2))
def test_dqn_matches_value_iteration(seed):
    replay_buffer = collect_transitions(ENV, 300, seed)
    Q = learn_action_values(ENV, np.eye(4), replay_buffer, n_target_updates=5, random_state=seed)
    *_, (V, _) = iterate_values(ENV)
    assert Q[1:3] == pytest.approx(compute_action_values(ENV, V, 0.9)[1:3], abs=0.02)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("features", np.eye(3)),
        ("gamma", 2),
        ("n_target_updates", 0),
        ("replay_buffer", [[1], [0], [0]]),
        ("replay_buffer", [[1], [0], [np.nan], [1]]),
        ("replay_buffer", [[1.5], [0], [0], [1]]),
        ("replay_buffer", [[-1], [0], [0], [1]]),
        ("replay_buffer", [[1], [4], [0], [1]]),
    ],
)
def test_invalid_arguments_are_named(name, value):
    arguments = {"features": np.eye(4), "replay_buffer": collect_transitions(ENV, 5), name: value}
    with pytest.raises(ValueError, match=name):
        train_dqn(ENV, **arguments)


def test_invalid_n_steps_is_named():
    with pytest.raises(ValueError, match="n_steps"):
        collect_transitions(ENV, 0)


def test_dqn_generalizes_to_state_1_without_its_transitions():
    env, coordinates = make_small_grid(), np.array(list(np.ndindex(4, 5)))
    features = (coordinates - coordinates.mean(axis=0)) / coordinates.std(axis=0)
    transitions = collect_transitions(env, 10_000)
    replay_buffer = [column[transitions[0] != 1] for column in transitions]
    actual = learn_action_values(env, features, replay_buffer).max(axis=1)
    *_, (expected, _) = iterate_values(env)
    assert np.abs(actual - expected)[~env.terminal].mean() < 0.12
