from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, make_friedman1
from sklearn.tree import DecisionTreeRegressor

from mlbook.supervised.pruning import compute_ccp_alphas, prune_tree
from mlbook.supervised.trees import fit_classification_tree, fit_regression_tree


@given(st.integers(0, 10_000), st.integers(5, 80), st.floats(0, 5))
def test_pruning_matches_scikit_learn(seed, n, ccp_alpha):
    X, y = make_friedman1(n, noise=1, random_state=seed)
    tree = fit_regression_tree(X, y)
    reference_model = DecisionTreeRegressor(ccp_alpha=ccp_alpha, random_state=0).fit(X, y)
    path = DecisionTreeRegressor(random_state=0).cost_complexity_pruning_path(X, y)
    # Both sum the same squares, in different orders.
    assert compute_ccp_alphas(tree) == pytest.approx(path.ccp_alphas, abs=1e-9)
    assert prune_tree(tree, ccp_alpha).predict(X) == pytest.approx(
        reference_model.predict(X), abs=1e-9
    )
    assert prune_tree(tree, ccp_alpha).get_n_leaves() == reference_model.get_n_leaves()


@pytest.mark.parametrize("seed", range(3))
def test_each_ccp_alpha_shrinks_the_tree_until_only_the_root_is_left(seed):
    X, y = load_breast_cancer(return_X_y=True)
    tree = fit_classification_tree(X, y, max_features=1, random_state=seed)
    before = tree.get_n_leaves()
    sizes = [prune_tree(tree, ccp_alpha).get_n_leaves() for ccp_alpha in compute_ccp_alphas(tree)]
    assert all(a > b for a, b in pairwise(sizes))
    assert (sizes[0], sizes[-1], tree.get_n_leaves()) == (before, 1, before)


def test_a_zero_gain_split_is_kept_for_its_descendants_gain():
    tree = fit_classification_tree([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    assert compute_ccp_alphas(tree) == pytest.approx([0, 0.5 / 3])
    assert [prune_tree(tree, ccp_alpha).get_n_leaves() for ccp_alpha in (0.16, 0.17)] == [4, 1]


def test_a_single_leaf_and_a_very_deep_tree():
    assert compute_ccp_alphas(fit_regression_tree([[0]], [1])).tolist() == [0]
    deep = fit_regression_tree(np.arange(1100)[:, None], np.arange(1100) % 2)
    assert prune_tree(deep, compute_ccp_alphas(deep)[-1]).get_n_leaves() == 1


@pytest.mark.parametrize("ccp_alpha", [-1, np.nan])
def test_an_invalid_ccp_alpha_is_refused(ccp_alpha):
    with pytest.raises(ValueError, match="ccp_alpha"):
        prune_tree(fit_regression_tree([[0]], [1]), ccp_alpha)


def test_a_pruned_tree_still_refuses_reordered_columns():
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    pruned_tree = prune_tree(fit_classification_tree(X, y), 0.01)
    with pytest.raises(ValueError, match="order"):
        pruned_tree.predict(X.iloc[:, ::-1])
