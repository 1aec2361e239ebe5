import numpy as np
import pytest

from mlbook.reinforcement.bandits import (
    run_bandit,
    run_epsilon_greedy,
    select_greedy_action,
    simulate_bandit,
)

ARM_MEANS = [0.25, 0.55, 0.75]


@pytest.mark.parametrize("epsilon", [0.1, 0.5, 1])
def test_late_rewards_match_theory(epsilon):
    _, rewards = run_epsilon_greedy(ARM_MEANS, epsilon, n_runs=100)
    expected = (1 - epsilon) * max(ARM_MEANS) + epsilon * np.mean(ARM_MEANS)
    # 100,000 pulls have a standard error of 0.0016.
    assert rewards[:, 1000:].mean() == pytest.approx(expected, abs=0.007)


def test_a_greedy_policy_keeps_the_first_rewarded_arm():
    arms, _ = run_epsilon_greedy(ARM_MEANS, 0, n_steps=30, n_runs=5000)
    # Arms are tried at random until one wins, so each is kept in proportion to its rate.
    proportions = np.bincount(arms[:, -1]) / 5000
    assert proportions == pytest.approx(np.divide(ARM_MEANS, sum(ARM_MEANS)), abs=0.025)


def test_a_policy_sees_its_own_average_rewards():
    observations = []

    def select_arms(estimates, counts, rng):
        observations.append((estimates, counts.copy()))
        return rng.integers(3, size=2)

    arms, rewards = simulate_bandit(ARM_MEANS, select_arms, 50, 2, 0)
    estimates, counts = observations[-1]
    for run, arm in np.ndindex(2, 3):
        arm_rewards = rewards[run, :-1][arms[run, :-1] == arm]
        assert (estimates[run, arm], counts[run, arm]) == (arm_rewards.mean(), len(arm_rewards))


def test_ties_are_broken_among_the_maxima():
    actions = select_greedy_action(np.tile([1, 0.999, 1], (100, 1)), np.random.default_rng(0))
    assert set(actions) == {0, 2}


def test_tiny_values_are_not_treated_as_ties():
    Q = np.tile([1e-12, 2e-12], (100, 1))
    assert select_greedy_action(Q, np.random.default_rng(0)).all()


def test_random_state_determines_the_run():
    first, again, other = (
        run_epsilon_greedy(ARM_MEANS, n_steps=50, random_state=s)[1] for s in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("arm_means", []),
        ("arm_means", [25, 55]),
        ("arm_means", [np.nan]),
        ("epsilon", 2),
        ("epsilon", np.nan),
        ("n_steps", 0),
        ("n_runs", 0),
    ],
)
def test_bad_input_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        run_epsilon_greedy(**{"arm_means": ARM_MEANS, name: value})


@pytest.mark.parametrize("epsilon", [0.2, 1])
def test_single_run_counts_match_theory(epsilon):
    reward_sums, counts = run_bandit(ARM_MEANS, epsilon, 10_000)
    proportions = epsilon / 3 + (1 - epsilon) * np.array([0, 0, 1])
    assert counts.sum() == 10_000
    assert counts / 10_000 == pytest.approx(proportions, abs=0.025)
    assert reward_sums / counts == pytest.approx(ARM_MEANS, abs=0.06)


def test_a_single_greedy_run_keeps_the_first_rewarded_arm():
    results = [run_bandit(ARM_MEANS, 0, 30, seed)[0] for seed in range(60)]
    assert all(np.count_nonzero(reward_sums) == 1 for reward_sums in results)
    assert {reward_sums.argmax() for reward_sums in results} == {0, 1, 2}


@pytest.mark.parametrize("epsilon", [0, 0.7])
def test_single_and_vectorized_runs_agree(epsilon):
    # Short runs, since the two could differ most while they are still learning.
    single_runs = np.array([run_bandit(ARM_MEANS, epsilon, 25, seed) for seed in range(600)])
    arms, rewards = run_epsilon_greedy(ARM_MEANS, epsilon, n_steps=25, n_runs=10_000)
    is_selected = arms[:, :, None] == np.arange(3)
    vectorized_runs = np.stack(
        [(is_selected * rewards[:, :, None]).sum(axis=1), is_selected.sum(axis=1)], axis=1
    )
    standard_error = vectorized_runs.std(axis=0) / np.sqrt(len(single_runs))
    assert np.all(
        abs(single_runs.mean(axis=0) - vectorized_runs.mean(axis=0)) < 3.5 * standard_error
    )


@pytest.mark.parametrize(("name", "value"), [("arm_means", [2]), ("epsilon", -1), ("n_steps", 0)])
def test_a_single_run_names_bad_input(name, value):
    with pytest.raises(ValueError, match=name):
        run_bandit(**{"arm_means": ARM_MEANS, "epsilon": 0.1, "n_steps": 5, name: value})


def test_infinite_values_are_tied():
    Q = np.tile([np.inf, 1, np.inf, -np.inf], (100, 1))
    assert set(select_greedy_action(Q, np.random.default_rng(0))) == {0, 2}
