"""Describe a fitted tree: its growth, its leaves' boxes and its rules."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

import numpy as np

from mlbook.supervised.pruning import keep_splits
from mlbook.supervised.trees import LEAF, Tree
from mlbook.validation import Array

__all__ = ["export_rules", "iterate_growth", "iterate_leaf_boxes"]
COUNTERPARTS = {"export_rules": "sklearn.tree.export_text"}


def iterate_growth(tree: Tree) -> Iterator[Tree]:
    """Yield the subtrees with 0, 1, 2, ... splits, in best-first order."""
    keep_mask = np.zeros(len(tree.gain), dtype=bool)
    yield keep_splits(tree, keep_mask)
    frontier = [(-tree.gain[0], 0)]
    while frontier:
        _, node = heappop(frontier)
        if tree.children_left[node] != LEAF:
            keep_mask[node] = True
            yield keep_splits(tree, keep_mask)
            for child in (tree.children_left[node], tree.children_right[node]):
                heappush(frontier, (-tree.gain[child], child))


def iterate_leaf_boxes(tree: Tree) -> Iterator[tuple[int, Array, Array]]:
    """Yield each leaf's index, and its bounds lower < x <= upper."""
    unbounded = np.full(tree.n_features_in_, np.inf)
    stack = [(0, -unbounded, unbounded)]
    while stack:
        node, lower, upper = stack.pop()
        left, right = tree.children_left[node], tree.children_right[node]
        if left == LEAF:
            yield int(node), lower, upper
            continue
        is_tested = np.arange(tree.n_features_in_) == tree.feature[node]
        threshold = tree.threshold[node]
        stack.append((right, np.where(is_tested, threshold, lower), upper))
        stack.append((left, lower, np.where(is_tested, threshold, upper)))


def export_rules(tree: Tree, feature_names: Sequence[str]) -> list[str]:
    """Return an if-then rule for each leaf."""
    if len(feature_names) != tree.n_features_in_:
        raise ValueError(
            f"feature_names has {len(feature_names)} entries, "
            f"but the tree has {tree.n_features_in_} features"
        )
    columns = tree.feature_names_in_
    if columns is not None and any(
        name != column and name in list(columns)
        for name, column in zip(feature_names, columns, strict=True)
    ):
        raise ValueError(
            f"feature_names must be in the training order {list(columns)}"
        )
    rules = []
    for leaf, lower, upper in iterate_leaf_boxes(tree):
        tests = []
        for name, low, high in zip(feature_names, lower, upper, strict=True):
            tests += [f"{name} > {low:g}"] if low > -np.inf else []
            tests += [f"{name} <= {high:g}"] if high < np.inf else []
        if tree.classes_ is None:
            prediction = f"{tree.value[leaf, 0]:g}"
        else:
            prediction = tree.classes_[tree.value[leaf].argmax()]
        condition = f"if {' and '.join(tests)} then" if tests else "always"
        rules.append(f"{condition} {prediction}")
    return rules
