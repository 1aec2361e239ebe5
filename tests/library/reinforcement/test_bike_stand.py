import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlbook.reinforcement.bike_stand import CAPACITY, REFILL_COST, backtest_policy, make_bike_stand

HOURS = np.arange(48) % 24
WAIT = np.zeros(24 * (CAPACITY + 1), dtype=int)


def test_probabilities_are_counted_by_hour():
    env = make_bike_stand(HOURS, np.repeat([1, 30], 24))
    assert env.transitions.sum(axis=2) == pytest.approx(1)
    last_hour_with_three = 23 * (CAPACITY + 1) + 3
    probabilities, rewards = (
        env.transitions[last_hour_with_three],
        env.rewards[last_hour_with_three],
    )
    assert (
        probabilities[0, [0, 2]].tolist()
        == probabilities[1, [0, CAPACITY - 1]].tolist()
        == [0.5, 0.5]
    )
    assert rewards[0, [0, 2]].tolist() == [3, 1]
    assert rewards[1, [0, CAPACITY - 1]].tolist() == [CAPACITY - REFILL_COST, 1 - REFILL_COST]


@settings(max_examples=10)
@given(st.integers(0, 10_000))
def test_the_environment_and_the_backtest_agree_when_every_day_is_the_same(seed):
    rng = np.random.default_rng(seed)
    demand, policy = np.tile(rng.integers(14, size=24), 2), rng.integers(2, size=len(WAIT))
    env = make_bike_stand(HOURS, demand)
    state, total = env.start, 0
    for _ in HOURS:
        state, reward = env.step(state, policy[state], rng)
        total += reward
    assert backtest_policy(policy, HOURS, demand)[0] == pytest.approx(total / 2)


def test_never_and_always_refilling():
    demand = np.full(48, CAPACITY + 2)
    assert backtest_policy(WAIT, HOURS, demand) == (0, 0, 24 * (CAPACITY + 2))
    assert backtest_policy(WAIT + 1, HOURS, demand) == (24 * (CAPACITY - REFILL_COST), 24, 48)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: make_bike_stand([0], [1]), "no sample for"),
        (lambda: make_bike_stand([24], [1]), "0 to 23"),
        (lambda: make_bike_stand([0], [0.5]), "integers"),
        (lambda: backtest_policy(WAIT, [0], [-1]), "non-negative"),
        (lambda: backtest_policy(WAIT + 2, [0], [1]), "each 0"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
