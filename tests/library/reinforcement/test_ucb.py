import numpy as np
import pytest

from mlbook.reinforcement.ucb import compute_regret, compute_upper_bounds, run_ucb

ARM_MEANS = [0.25, 0.55, 0.75]


def test_bounds_by_hand():
    expected = [0.5 + np.sqrt(2 * np.log(10) / 8), np.sqrt(np.log(10)), np.inf]
    assert compute_upper_bounds([0.5, 0, 0], [8, 2, 0]) == pytest.approx(expected)


def test_every_arm_is_tried_before_any_is_repeated():
    arms, _ = run_ucb(ARM_MEANS, n_steps=3, n_runs=10)
    assert (np.sort(arms) == [0, 1, 2]).all()


def test_regret_by_hand():
    assert compute_regret(ARM_MEANS, [0, 2, 1]) == pytest.approx([0.5, 0.5, 0.7])


def test_regret_slows_and_stays_under_the_ucb1_bound():
    mean_regret = compute_regret(ARM_MEANS, run_ucb(ARM_MEANS, n_runs=50)[0]).mean(axis=0)
    gaps = np.array([0.5, 0.2])
    assert mean_regret[-1] < (8 * np.log(2000) / gaps + (1 + np.pi**2 / 3) * gaps).sum()
    assert mean_regret[-1] - mean_regret[999] < mean_regret[999] / 2


@pytest.mark.parametrize("c", [-1, np.nan, np.inf])
def test_invalid_c_is_named(c):
    with pytest.raises(ValueError, match="c must"):
        run_ucb(ARM_MEANS, c)


@pytest.mark.parametrize("arms", [[-1], [3], [0.5]])
def test_invalid_arms_are_named(arms):
    with pytest.raises(ValueError, match="arms must"):
        compute_regret(ARM_MEANS, arms)


@pytest.mark.parametrize("counts", [[1], [1, -1], [1, np.nan]])
def test_invalid_counts_are_named(counts):
    with pytest.raises(ValueError, match="counts"):
        compute_upper_bounds([0.5, 0.5], counts)
