"""AdaBoost and gradient boosting: sums of trees fitted in sequence."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from mlbook.supervised.probability import (
    binary_cross_entropy_with_logits,
    sigmoid,
)
from mlbook.supervised.trees import (
    Tree,
    fit_classification_tree,
    fit_regression_tree,
)
from mlbook.validation import (
    Array,
    as_binary_labels,
    as_labels,
    as_matrix,
    as_table,
    as_vector,
    positive_fraction,
    positive_integer,
    validate,
    validate_model,
)

__all__ = [
    "BoostedTrees",
    "compute_loss",
    "fit_adaboost",
    "fit_gradient_boosting",
    "fit_newton_tree",
    "get_final_model",
    "iterate_adaboost",
    "iterate_logistic_boosting",
    "iterate_regression_boosting",
    "stop_early",
]
COUNTERPARTS = {
    "fit_adaboost": "sklearn.ensemble.AdaBoostClassifier",
    "fit_gradient_boosting": "sklearn.ensemble.GradientBoostingRegressor",
    "iterate_logistic_boosting": "sklearn.ensemble.GradientBoostingClassifier",
}


@validate_model
@dataclass(frozen=True)
class BoostedTrees:
    """An initial score, plus a weighted sum of trees' predictions."""

    init_score_: float
    estimators_: tuple[Tree, ...] = ()
    estimator_weights_: tuple[float, ...] = ()
    classes_: Array | None = None  # None for regression

    def add_tree(self, tree: Tree, weight: float) -> "BoostedTrees":
        """Return a copy of this model with one more tree."""
        return replace(
            self,
            estimators_=(*self.estimators_, tree),
            estimator_weights_=(*self.estimator_weights_, weight),
        )

    def staged_decision_function(self, X: Array) -> Iterator[Array]:
        """Yield the scores of the first 1, 2, 3, ... trees."""
        scores = np.full(len(X), self.init_score_)
        weights = self.estimator_weights_
        for weight, tree in zip(weights, self.estimators_, strict=True):
            scores = scores + weight * tree.predict(X)
            yield scores

    def decision_function(self, X: Array) -> Array:
        """Return the sum: a prediction, or the log-odds of classes_[1].

        scikit-learn's AdaBoost divides this by half the trees' total weight.
        """
        stages = deque(self.staged_decision_function(X), maxlen=1)
        return stages.pop() if stages else np.full(len(X), self.init_score_)

    def predict(self, X: Array) -> Array:
        """Return the score, or the class that its sign selects."""
        scores = self.decision_function(X)
        if self.classes_ is None:
            return scores
        return self.classes_[(scores > 0).astype(int)]

    def predict_proba(self, X: Array) -> Array:
        """Return the probability of each of the two classes."""
        if self.classes_ is None:
            raise ValueError("predict_proba needs a classifier")
        return sigmoid(np.outer(self.decision_function(X), [-1, 1]))


# After each round: the model so far, and the sample weights or residuals
# that its last tree was fitted with.
Stages = Iterator[tuple[BoostedTrees, Array]]

_CHECKS: dict = {
    "X": as_matrix,
    "n_estimators": positive_integer,
    "max_depth": positive_integer,
}


@validate(y=as_binary_labels, **_CHECKS)
# region: iterate_adaboost
def iterate_adaboost(
    X: Array, y: Array, n_estimators: int = 50, max_depth: int = 1
) -> Stages:
    """Yield the model and the sample weights of each AdaBoost round."""
    _, positive_class = classes = np.unique(y)  # exactly two classes
    signs = np.where(y == positive_class, 1, -1)
    weights = np.full(len(X), 1 / len(X))
    model = BoostedTrees(0.0, classes_=classes)
    for _ in range(n_estimators):
        tree = fit_classification_tree(
            X, signs, max_depth, sample_weight=weights
        )
        is_misclassified = tree.predict(X) != signs
        error = max(weights[is_misclassified].sum(), 1e-16)  # avoids 1 / 0
        alpha = float(np.log((1 - error) / error))
        model = model.add_tree(tree, alpha)
        yield model, weights
        if not is_misclassified.any() or error >= 0.5:
            break  # the weights would not change
        weights = weights * np.exp(alpha * is_misclassified)
        weights /= weights.sum()
    # endregion


@validate(y=as_vector, learning_rate=positive_fraction, **_CHECKS)
# region: iterate_regression_boosting
def iterate_regression_boosting(
    X: Array,
    y: Array,
    n_estimators: int = 100,
    learning_rate: float = 0.1,
    max_depth: int = 3,
) -> Stages:
    """Yield the model and the residuals of each squared-error round."""
    model = BoostedTrees(float(y.mean()))
    y_pred = np.full(len(y), y.mean())
    for _ in range(n_estimators):
        residuals = y - y_pred
        tree = fit_regression_tree(X, residuals, max_depth)
        y_pred += learning_rate * tree.predict(X)
        model = model.add_tree(tree, learning_rate)
        yield model, residuals
    # endregion


# region: fit_newton_tree
def fit_newton_tree(X: Array, y: Array, p: Array, max_depth: int) -> Tree:
    """Return a tree fitted to y - p, with a Newton step in each leaf."""
    tree = fit_regression_tree(X, y - p, max_depth)
    leaves, node_count = tree.apply(X), len(tree.value)
    negative_gradient = np.bincount(leaves, y - p, node_count)
    hessian = np.bincount(leaves, p * (1 - p), node_count)
    steps = negative_gradient / np.maximum(hessian, 1e-12)
    steps = np.clip(steps, -10, 10)  # it overshoots where p is near 0 or 1
    return replace(tree, value=steps[:, None])
    # endregion


@validate(y=as_binary_labels, learning_rate=positive_fraction, **_CHECKS)
# region: iterate_logistic_boosting
def iterate_logistic_boosting(
    X: Array,
    y: Array,
    n_estimators: int = 100,
    learning_rate: float = 0.1,
    max_depth: int = 3,
) -> Stages:
    """Yield the model and the residuals of each cross-entropy round."""
    _, positive_class = classes = np.unique(y)  # exactly two classes
    y = np.where(y == positive_class, 1, 0)
    log_odds = float(np.log(y.mean() / (1 - y.mean())))
    model = BoostedTrees(log_odds, classes_=classes)
    logits = np.full(len(y), log_odds)
    for _ in range(n_estimators):
        p = sigmoid(logits)
        tree = fit_newton_tree(X, y, p, max_depth)
        logits += learning_rate * tree.predict(X)
        model = model.add_tree(tree, learning_rate)
        yield model, y - p
    # endregion


def _as_stages(stages: Iterable, name: str) -> Iterator:
    iterator = iter(stages)
    first = next(iterator, None)
    if first is None:
        raise ValueError(f"{name} is empty: a generator runs only once")
    return chain([first], iterator)


@validate(stages=_as_stages)
def get_final_model(stages: Stages) -> BoostedTrees:
    """Run every round, and return the last model."""
    return deque(stages, maxlen=1).pop()[0]


def fit_adaboost(
    X: Array, y: Array, n_estimators: int = 50, max_depth: int = 1
) -> BoostedTrees:
    """Return a weighted vote of shallow trees, for two classes."""
    return get_final_model(iterate_adaboost(X, y, n_estimators, max_depth))


def fit_gradient_boosting(
    X: Array,
    y: Array,
    *,
    classify: bool,
    n_estimators: int = 100,
    learning_rate: float = 0.1,
    max_depth: int = 3,
) -> BoostedTrees:
    """Return a sum of trees, for regression or for two classes."""
    iterate = (
        iterate_logistic_boosting if classify else iterate_regression_boosting
    )
    stages = iterate(X, y, n_estimators, learning_rate, max_depth)
    return get_final_model(stages)


@validate(y_score=as_vector, y_true=as_labels)
def compute_loss(model: BoostedTrees, y_score: Array, y_true: Array) -> float:
    """Return the mean squared error, or the cross-entropy, of y_score."""
    if model.classes_ is None:
        return float(np.mean((as_vector(y_true, "y_true") - y_score) ** 2))
    if not np.isin(y_true, model.classes_).all():
        raise ValueError(f"y_true has labels not in {model.classes_}")
    is_positive = y_true == model.classes_[1]
    return binary_cross_entropy_with_logits(y_score, is_positive)


@validate(
    stages=_as_stages,
    X_val=as_table,  # the model checks a data frame's column names
    y_val=as_labels,
    n_iter_no_change=positive_integer,
)
# region: stop_early
def stop_early(
    stages: Stages, X_val: Array, y_val: Array, n_iter_no_change: int = 10
) -> tuple[BoostedTrees, list[float]]:
    """Return the model of lowest validation loss, and all the losses."""
    losses: list[float] = []
    for model, _ in stages:
        if not losses:
            scores = model.decision_function(X_val)
        else:  # only the last tree is new
            tree, weight = model.estimators_[-1], model.estimator_weights_[-1]
            scores += weight * tree.predict(X_val)
        losses.append(compute_loss(model, scores, y_val))
        rounds_since_best = len(losses) - 1 - np.argmin(losses)
        if rounds_since_best == 0:
            best_model = model
        if rounds_since_best >= n_iter_no_change:
            break
    return best_model, losses
    # endregion
