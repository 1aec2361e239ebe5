"""Grow a decision tree one depth level at a time.

This is the algorithm of `recursive_tree`, vectorized over all the nodes
of a level. The samples of a level lie in one array, grouped by node, so
that each sort, cumulative sum and maximum serves every node at once.
Inputs are assumed valid: `mlbook.supervised.trees` is the interface.
"""

from dataclasses import dataclass

import numpy as np

from mlbook.validation import Array

LEAF = -1  # the child index that marks a leaf, as in scikit-learn

# A child's fraction of its parent's weight is a difference of cumulative
# sums, so below this value it is mostly rounding error.
_MIN_WEIGHT_FRACTION = 1e-12


class _Level:
    """Sample indices grouped by node, and the size of each group."""

    def __init__(self, samples: Array, sizes: Array) -> None:
        self.samples, self.sizes = samples, sizes
        self.ends = sizes.cumsum()
        self.starts = self.ends - sizes

    def expand(self, values: Array) -> Array:
        """Repeat each node's value for its samples, on the last axis."""
        return values.repeat(self.sizes, axis=-1)

    def sum(self, values: Array) -> Array:
        """Return each node's sum, on the last axis."""
        return np.add.reduceat(values, self.starts, axis=-1)

    def accumulate(self, values: Array) -> Array:
        """Return cumulative sums that restart at each node."""
        totals = values.cumsum(axis=-1)
        if len(self.sizes) > 1:
            offsets = totals[..., self.starts - 1]
            offsets[..., 0] = 0
            totals -= self.expand(offsets)
        return totals

    def select(self, node_mask: Array) -> "_Level":
        """Return the level with only the nodes in node_mask."""
        samples = self.samples[self.expand(node_mask)]
        return _Level(samples, self.sizes[node_mask])


@dataclass(frozen=True)
class _Splits:
    """The best split of each node in a level; gain is -1 if none."""

    feature: Array
    threshold: Array
    gain: Array


class _Splitter:
    """The training data, sorted once by each feature."""

    def __init__(
        self, X: Array, Y: Array, weights: Array, min_samples_leaf: int
    ) -> None:
        self.X, self.weights = X, weights
        self.targets = np.ascontiguousarray(Y.T)
        self.min_samples_leaf = min_samples_leaf
        self.is_weighted = bool((weights != weights[0]).any())
        columns = np.ascontiguousarray(X.T)
        order = columns.argsort(axis=1)
        # All three arrays are flat, with len(X) entries for each feature.
        indices = (order + len(X) * np.arange(len(order))[:, None]).ravel()
        self.sorted_samples = order.ravel()
        self.sorted_values = columns.take(indices)
        self.ranks = np.empty(X.size, dtype=np.intp)
        self.ranks[indices] = np.arange(X.size)

    def draw_features(
        self, level: _Level, count: int | None, rng: np.random.Generator
    ) -> Array:
        """Return a column of features for each node, in random order."""
        X, samples = self.X, level.samples
        priorities = rng.random((len(level.sizes), X.shape[1]))
        if count is not None and count < X.shape[1]:
            # Constant features are drawn last. Two samples of a node
            # usually suffice to show that it has none.
            first, last = samples[level.starts], samples[level.ends - 1]
            has_ties = (X[first] == X[last]).any(axis=1)
            if has_ties.any():
                tied = level.select(has_ties)
                references = X[first[has_ties]].repeat(tied.sizes, axis=0)
                is_equal = X[tied.samples] == references
                is_constant = np.logical_and.reduceat(is_equal, tied.starts)
                priorities[has_ties] += is_constant
        return np.ascontiguousarray(priorities.argsort(axis=1)[:, :count].T)

    def sort_within_nodes(self, level: _Level, features: Array) -> Array:
        """Return the samples' ranks, sorted by node and then by rank."""
        indices = level.expand(features * len(self.X))
        indices += level.samples
        node_offsets = level.expand(np.arange(len(level.sizes)) * self.X.size)
        keys = self.ranks.take(indices)
        keys += node_offsets
        if len(level.sizes) * self.X.size < 2**31:
            keys = keys.astype(np.int32)  # sorts about twice as fast
        keys.sort(axis=1)
        return keys - node_offsets

    def compute_gains(self, level: _Level, sorted_samples: Array) -> Array:
        """Return the gain of a split after each of the sorted samples.

        With S the left child's sum of weighted deviations from the node's
        mean, the gain q_L q_R (mean_L - mean_R)² equals S² / (q_L q_R).
        """
        samples = level.samples
        fractions = self.weights[samples]
        fractions /= level.expand(level.sum(fractions))
        by_sample = np.empty(len(self.X))
        if self.is_weighted:
            by_sample[samples] = fractions
            q_left = level.accumulate(by_sample.take(sorted_samples))
        else:
            q_left = level.accumulate(fractions)
        gains = np.zeros(sorted_samples.shape)
        for target in self.targets:
            y = target[samples]
            y -= level.expand(y[level.starts])  # limits rounding error
            y -= level.expand(level.sum(fractions * y))
            by_sample[samples] = fractions * y
            sums = level.accumulate(by_sample.take(sorted_samples))
            gains += np.square(sums, out=sums)
        gains /= np.maximum(q_left * (1 - q_left), _MIN_WEIGHT_FRACTION)
        return gains

    def find_splits(self, level: _Level, features: Array) -> _Splits:
        """Return each node's best split on its column of features."""
        ranks = self.sort_within_nodes(level, features)
        gains = self.compute_gains(level, self.sorted_samples.take(ranks))
        values = self.sorted_values.take(ranks)
        gains[:, :-1][values[:, :-1] == values[:, 1:]] = -1
        positions = np.arange(len(level.samples))
        n_left = positions + 1 - level.expand(level.starts)
        n_right = level.expand(level.sizes) - n_left
        gains[:, np.minimum(n_left, n_right) < self.min_samples_leaf] = -1

        # Ties go to the feature drawn first, then to the lowest threshold.
        by_feature = np.maximum.reduceat(gains, level.starts, axis=1)
        best_row, nodes = by_feature.argmax(axis=0), np.arange(len(level.ends))
        best_gain = by_feature[best_row, nodes]
        row_gains = gains[level.expand(best_row), positions]
        maxima = np.flatnonzero(row_gains == level.expand(best_gain))
        position = maxima[maxima.searchsorted(level.starts)]
        low, high = values[best_row, position], values[best_row, position + 1]
        middle = low / 2 + high / 2  # equals high for some adjacent floats
        threshold = np.where(middle < high, middle, low)
        return _Splits(features[best_row, nodes], threshold, best_gain)

    def partition(self, level: _Level, splits: _Splits) -> _Level:
        """Return the next level: the children of the nodes that split."""
        has_split = splits.gain >= 0
        level = level.select(has_split)
        values = self.X[level.samples, level.expand(splits.feature[has_split])]
        goes_right = values > level.expand(splits.threshold[has_split])
        children = level.expand(2 * np.arange(len(level.sizes))) + goes_right
        order = children.argsort(kind="stable")
        return _Level(level.samples[order], np.bincount(children))


def build_tree_arrays(
    X: Array,
    Y: Array,
    sample_weight: Array | None,
    max_depth: int | None,
    min_samples_leaf: int,
    max_features: int | None,
    rng: np.random.Generator,
    is_one_hot: bool,
) -> dict[str, Array]:
    """Return the arrays of a `Tree`, with nodes in breadth-first order."""
    weights = np.ones(len(X))
    if sample_weight is not None:
        weights = sample_weight / sample_weight.max()
    samples = np.flatnonzero(weights)
    # Two one-hot columns have equal gains, so one of them is searched.
    is_binary = is_one_hot and Y.shape[1] == 2
    searched_Y = Y[:, :1] if is_binary else Y
    splitter = _Splitter(X, searched_Y, weights, min_samples_leaf)
    weighted_Y = np.ascontiguousarray(Y.T * weights)

    level = _Level(samples, np.array([len(samples)]))
    node_weights, sums = [], []
    split_nodes: list[Array] = []
    all_splits: list[_Splits] = []
    node_count = 0
    while len(level.sizes):
        nodes = node_count + np.arange(len(level.sizes))
        node_count += len(nodes)
        node_weights.append(level.sum(weights[level.samples]))
        sums.append(level.sum(weighted_Y.take(level.samples, axis=1)))
        if len(all_splits) == max_depth:
            break
        targets = splitter.targets.take(level.samples, axis=1)
        differs = targets != level.expand(targets[:, level.starts])
        can_split = np.logical_or.reduceat(differs.any(axis=0), level.starts)
        can_split &= level.sizes >= 2 * min_samples_leaf
        if not can_split.any():
            break
        level = level.select(can_split)
        features = splitter.draw_features(level, max_features, rng)
        all_splits.append(splitter.find_splits(level, features))
        split_nodes.append(nodes[can_split])
        level = splitter.partition(level, all_splits[-1])

    node_weight = np.concatenate(node_weights)
    weight_fraction = node_weight / node_weight[0]
    feature = np.zeros(node_count, dtype=int)
    threshold, gain = np.zeros(node_count), np.full(node_count, -1.0)
    for nodes, splits in zip(split_nodes, all_splits, strict=True):
        feature[nodes], threshold[nodes] = splits.feature, splits.threshold
        gain[nodes] = splits.gain
    is_split = gain >= 0
    children_right = 2 * is_split.cumsum()
    return {
        "children_left": np.where(is_split, children_right - 1, LEAF),
        "children_right": np.where(is_split, children_right, LEAF),
        "feature": feature,
        "threshold": threshold,
        "value": (np.concatenate(sums, axis=1) / node_weight).T,
        "weight_fraction": weight_fraction,
        "gain": np.maximum(gain, 0) * weight_fraction * (1 + is_binary),
    }
