"""Classification and regression trees, stored as arrays."""

from dataclasses import dataclass

import numpy as np

from mlbook.supervised.tree_builder import LEAF, build_tree_arrays
from mlbook.validation import (
    Array,
    as_class_labels,
    as_matrix,
    as_sample_weight,
    as_vector,
    optional,
    positive_integer,
    validate,
    validate_model,
)

__all__ = ["LEAF", "Tree", "fit_classification_tree", "fit_regression_tree"]
COUNTERPARTS = {
    "fit_classification_tree": "sklearn.tree.DecisionTreeClassifier",
    "fit_regression_tree": "sklearn.tree.DecisionTreeRegressor",
}


@validate_model
@dataclass(frozen=True)
class Tree:
    """A tree as arrays with an entry for each node; node 0 is the root."""

    children_left: Array  # for x[feature] <= threshold; LEAF in a leaf
    children_right: Array
    feature: Array  # feature and threshold have no meaning in a leaf
    threshold: Array
    value: Array  # the mean target, or the class proportions
    weight_fraction: Array  # of the total training weight
    gain: Array  # the split's decrease in the whole tree's impurity
    n_features_in_: int
    classes_: Array | None = None  # None in a regression tree
    feature_names_in_: Array | None = None

    def apply(self, X: Array) -> Array:
        """Return the index of the leaf that each sample reaches."""
        leaves = np.zeros(len(X), dtype=int)
        samples, nodes = np.arange(len(X)), leaves.copy()
        while True:
            is_split = self.children_left[nodes] != LEAF
            samples, nodes = samples[is_split], nodes[is_split]
            if len(samples) == 0:
                return leaves
            nodes = np.where(
                X[samples, self.feature[nodes]] <= self.threshold[nodes],
                self.children_left[nodes],
                self.children_right[nodes],
            )
            leaves[samples] = nodes

    def predict(self, X: Array) -> Array:
        """Return the mean, or the majority class, of each sample's leaf."""
        if self.classes_ is None:
            return self.value[:, 0][self.apply(X)]
        return self.classes_[self.value.argmax(axis=1)][self.apply(X)]

    def predict_proba(self, X: Array) -> Array:
        """Return the class proportions in each sample's leaf."""
        if self.classes_ is None:
            raise ValueError("predict_proba needs a classification tree")
        return self.value[self.apply(X)]

    def get_n_leaves(self) -> int:
        """Return the number of leaves: the number of splits plus one."""
        return int(np.count_nonzero(self.children_left != LEAF)) + 1


_CHECKS: dict = {
    "X": as_matrix,
    "max_depth": optional(positive_integer),
    "min_samples_leaf": positive_integer,
    "max_features": optional(positive_integer),
    "sample_weight": optional(as_sample_weight),
}


@validate(y=as_vector, **_CHECKS)
def fit_regression_tree(
    X: Array,
    y: Array,
    max_depth: int | None = None,
    min_samples_leaf: int = 1,
    max_features: int | None = None,
    sample_weight: Array | None = None,
    random_state: int | np.random.Generator = 0,
) -> Tree:
    """Return a tree whose splits greedily minimize the squared error."""
    rng = np.random.default_rng(random_state)
    limits = max_depth, min_samples_leaf, max_features
    arrays = build_tree_arrays(
        X, y[:, None], sample_weight, *limits, rng, is_one_hot=False
    )
    return Tree(**arrays, n_features_in_=X.shape[1])


@validate(y=as_class_labels, **_CHECKS)
def fit_classification_tree(
    X: Array,
    y: Array,
    max_depth: int | None = None,
    min_samples_leaf: int = 1,
    max_features: int | None = None,
    sample_weight: Array | None = None,
    random_state: int | np.random.Generator = 0,
) -> Tree:
    """Return a tree whose splits greedily minimize the Gini impurity."""
    classes = np.unique(y)
    Y = (y[:, None] == classes).astype(float)
    rng = np.random.default_rng(random_state)
    limits = max_depth, min_samples_leaf, max_features
    arrays = build_tree_arrays(
        X, Y, sample_weight, *limits, rng, is_one_hot=True
    )
    return Tree(**arrays, n_features_in_=X.shape[1], classes_=classes)
