import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from mlbook.unsupervised.factorization import (
    compute_hit_rate,
    fit_factorization,
    fit_popularity,
    iterate_als,
    recommend_items,
    solve_factors,
)


@given(st.integers(0, 999), st.integers(2, 15), st.integers(1, 4), st.floats(0.1, 5))
def test_each_half_step_is_scikit_learns_ridge(seed, items, k, alpha):
    rng = np.random.default_rng(seed)
    R, V = rng.normal(size=(2, items)), rng.normal(size=(items, k))
    observed = (rng.random(R.shape) < 0.6) | (np.arange(items) == 0)
    for u, r, mask in zip(solve_factors(R, observed, V, alpha), R, observed, strict=True):
        sklearn_model = Ridge(alpha, fit_intercept=False).fit(V[mask], r[mask])
        assert u == pytest.approx(sklearn_model.coef_, abs=1e-9)  # two exact solves


@pytest.mark.parametrize("seed", range(4))
def test_a_full_matrix_gives_the_shrunken_svd(seed):
    rng, k = np.random.default_rng(seed), seed + 1
    R = rng.normal(size=(20, k)) @ rng.normal(size=(k, 9)) + rng.normal(0, 0.1, (20, 9))
    baseline = fit_popularity(R).predict_ratings()
    U, s, Vt = np.linalg.svd(R - baseline)
    exact = baseline + U[:, :k] * np.maximum(s[:k] - 1, 0) @ Vt[:k]
    # Each iteration removes a fixed proportion of the error, so 300 leave next to none.
    assert fit_factorization(R, k, max_iter=300).predict_ratings() == pytest.approx(exact, abs=1e-6)


@pytest.mark.parametrize("seed", range(20))
def test_the_loss_falls_and_hidden_ratings_beat_the_baseline(seed):
    rng = np.random.default_rng(seed)
    R_true = 3 + rng.normal(size=(80, 2)) @ rng.normal(size=(2, 40))
    held_out = rng.random(R_true.shape) < 0.6
    R = np.where(held_out, np.nan, R_true)
    models, losses = zip(*iterate_als(R, 2), strict=True)
    assert (np.diff(losses) < 1e-9).all()
    actual, baseline = (
        (m.predict_ratings() - R_true)[held_out].std() for m in (models[-1], fit_popularity(R))
    )
    assert actual < baseline / 3


def test_a_new_user_gets_the_baseline_and_a_new_item_the_average():
    R = [[5, 1, np.nan], [5, 1, np.nan], [np.nan] * 3]
    assert fit_factorization(R, 2).predict_ratings()[2] == pytest.approx([13 / 3, 5 / 3, 3])


def test_seen_items_are_never_recommended():
    top_items = recommend_items([[1, 3, 2], [1, 3, 2]], [[0, 1, 0], [0, 1, 1]], 2)
    assert top_items.tolist() == [[2, 0], [0, -1]]
    assert compute_hit_rate(top_items, [0, 2]) == 0.5
    with pytest.raises(ValueError, match="same columns"):
        recommend_items([[1, 2]], [[0]])
    with pytest.raises(ValueError, match="scores has 2, seen has 1"):
        recommend_items([[1], [2]], [[0]])


@pytest.mark.parametrize(
    ("R", "k", "alpha", "message"),
    [
        ([[np.nan]], 1, 1, "no ratings"),
        ([[np.inf]], 1, 1, "infinity"),
        ([[1e20]], 1, 1, "too large"),
        ([1, 2], 1, 1, "2-D"),
        ([[1]], 0, 1, "n_components"),
        ([[1]], 1, 0, "alpha"),
    ],
)
def test_invalid_input_raises(R, k, alpha, message):
    with pytest.raises(ValueError, match=message):
        fit_factorization(R, k, alpha)


def test_hit_rate_needs_one_held_out_item_for_each_user():
    with pytest.raises(ValueError, match="recommended has 2, held_out has 1"):
        compute_hit_rate([[0], [1]], [0])
