"""Minimal cost-complexity pruning of a grown tree."""

from dataclasses import replace

import numpy as np

from mlbook.supervised.trees import LEAF, Tree
from mlbook.validation import Array, in_range, validate

__all__ = ["compute_ccp_alphas", "keep_splits", "prune_tree"]
COUNTERPARTS = {
    "compute_ccp_alphas": (
        "sklearn.tree.DecisionTreeRegressor.cost_complexity_pruning_path"
    ),
}


def keep_splits(tree: Tree, keep_mask: Array) -> Tree:
    """Return the subtree with a leaf at each node not in keep_mask.

    Nodes keep their indices. Removed nodes stay in the arrays, unreachable.
    """
    is_split = np.zeros(len(tree.gain), dtype=bool)
    stack = [0]
    while stack:
        node = stack.pop()
        if keep_mask[node] and tree.children_left[node] != LEAF:
            is_split[node] = True
            stack += [tree.children_left[node], tree.children_right[node]]
    return replace(
        tree,
        children_left=np.where(is_split, tree.children_left, LEAF),
        children_right=np.where(is_split, tree.children_right, LEAF),
        gain=np.where(is_split, tree.gain, 0.0),
    )


@validate(ccp_alpha=in_range(0, np.inf))
# region: prune_tree
def prune_tree(tree: Tree, ccp_alpha: float) -> Tree:
    """Return the subtree that minimizes impurity + ccp_alpha × leaves."""
    leaf_cost = ccp_alpha * (1 + 1e-9)  # ties are pruned, despite rounding
    net_gain = np.zeros(len(tree.gain))
    split_nodes = np.flatnonzero(tree.children_left != LEAF)
    for node in split_nodes[::-1]:  # children before their parents
        left, right = tree.children_left[node], tree.children_right[node]
        total = tree.gain[node] - leaf_cost + net_gain[left] + net_gain[right]
        net_gain[node] = max(total, 0.0)
    return keep_splits(tree, net_gain > 0)
    # endregion


def compute_ccp_alphas(tree: Tree) -> Array:
    """Return 0 and every ccp_alpha at which the pruned tree shrinks."""
    lefts, rights = tree.children_left.tolist(), tree.children_right.tolist()
    gains = tree.gain.tolist()
    # For each subtree, sorted pairs (ccp_alpha, number of splits removed).
    paths: dict[int, list[tuple[float, int]]] = {}
    for node in np.flatnonzero(tree.children_left != LEAF)[::-1].tolist():
        path = paths.pop(lefts[node], []) + paths.pop(rights[node], [])
        path.sort()
        gain, split_count = gains[node], 1
        # Descendants with a higher ccp_alpha are pruned with this node.
        while path and path[-1][0] >= gain / split_count:
            alpha, count = path.pop()
            gain, split_count = gain + alpha * count, split_count + count
        path.append((gain / split_count, split_count))
        paths[node] = path
    alphas = np.array([0.0] + [alpha for alpha, _ in paths.get(0, [])])
    return alphas[np.diff(alphas, prepend=-1.0) > 1e-10 * alphas]
