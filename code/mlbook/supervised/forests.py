"""Bagging and random forests: average models fitted to bootstrap samples."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import isqrt
from typing import Any, Literal

import numpy as np

from mlbook.supervised.trees import (
    Tree,
    fit_classification_tree,
    fit_regression_tree,
)
from mlbook.validation import (
    Array,
    as_class_labels,
    as_labels,
    as_matrix,
    as_vector,
    optional,
    positive_integer,
    validate,
    validate_model,
)

__all__ = [
    "BaggingEnsemble",
    "compute_oob_error",
    "fit_bagging",
    "fit_forest",
    "iterate_mean_votes",
]
COUNTERPARTS = {
    "fit_bagging": "sklearn.ensemble.BaggingClassifier",
    "fit_forest": "sklearn.ensemble.RandomForestClassifier",
}


@validate_model
@dataclass(frozen=True)
class BaggingEnsemble:
    """Estimators that vote on a class, or average their predictions."""

    estimators_: list[Any]
    oob_mask_: Array  # [m, i] is True if estimator m did not train on i
    classes_: Array | None  # None for regression

    def iterate_votes(self, X: Array) -> Iterator[Array]:
        """Yield each estimator's predictions: a column, or one-hot rows."""
        for estimator in self.estimators_:
            y_pred = estimator.predict(X)[:, None]
            yield y_pred if self.classes_ is None else y_pred == self.classes_

    def aggregate_votes(self, mean_votes: Array) -> Array:
        """Return the number, or the majority class, for each mean vote."""
        if self.classes_ is None:
            return mean_votes[:, 0]
        return self.classes_[mean_votes.argmax(axis=1)]

    def predict(self, X: Array) -> Array:
        """Return the mean prediction, or the class with the most votes."""
        return self.aggregate_votes(self._average_votes(X))

    def predict_proba(self, X: Array) -> Array:
        """Return each class's proportion of the votes."""
        if self.classes_ is None:
            raise ValueError("predict_proba needs classify=True")
        return self._average_votes(X)

    def _average_votes(self, X: Array) -> Array:
        return np.divide(sum(self.iterate_votes(X)), len(self.estimators_))


def _check_target(y: Array, classify: bool) -> None:
    if classify:
        as_class_labels(y, "y")
    elif y.dtype.kind in "SU":
        raise ValueError("y must hold only numbers when classify=False")
    else:
        as_vector(y, "y")


@validate(
    _check_target, X=as_matrix, y=as_labels, n_estimators=positive_integer
)
# region: fit_bagging
def fit_bagging(
    fit: Callable,
    X: Array,
    y: Array,
    *,
    classify: bool,
    n_estimators: int = 50,
    random_state: int | np.random.Generator = 0,
) -> BaggingEnsemble:
    """Return estimators that are each fitted to a bootstrap sample."""
    rng = np.random.default_rng(random_state)
    estimators = []
    oob_mask = np.ones((n_estimators, len(X)), dtype=bool)
    for m in range(n_estimators):
        indices = rng.choice(len(X), size=len(X))  # with replacement
        estimators.append(fit(X[indices], y.take(indices)))
        oob_mask[m, indices] = False
    classes = np.unique(y) if classify else None
    return BaggingEnsemble(estimators, oob_mask, classes)
    # endregion


def _as_max_features(value: Any, name: str) -> Any:
    return value if value in ("auto", None) else positive_integer(value, name)


@validate(
    _check_target,
    X=as_matrix,
    y=as_labels,
    n_estimators=positive_integer,
    max_features=_as_max_features,
    max_depth=optional(positive_integer),
    min_samples_leaf=positive_integer,
)
# region: fit_forest
def fit_forest(
    X: Array,
    y: Array,
    *,
    classify: bool,
    n_estimators: int = 50,
    max_features: int | Literal["auto"] | None = "auto",
    max_depth: int | None = None,
    min_samples_leaf: int = 1,
    random_state: int = 0,
) -> BaggingEnsemble:
    """Return bagged trees that draw max_features features at each split."""
    if max_features == "auto":
        d = X.shape[1]
        max_features = isqrt(d) if classify else max(d // 3, 1)
    rng = np.random.default_rng(random_state)  # shared by all the trees
    fit_tree = fit_classification_tree if classify else fit_regression_tree
    limits = max_depth, min_samples_leaf, max_features

    def fit(X: Array, y: Array) -> Tree:
        return fit_tree(X, y, *limits, random_state=rng)

    return fit_bagging(
        fit,
        X,
        y,
        classify=classify,
        n_estimators=n_estimators,
        random_state=rng,
    )
    # endregion


@validate(X=as_matrix)
def iterate_mean_votes(model: BaggingEnsemble, X: Array) -> Iterator[Array]:
    """Yield the mean vote of the first 1, 2, 3, ... estimators."""
    total = np.zeros(1)
    for count, votes in enumerate(model.iterate_votes(X), start=1):
        total = total + votes
        yield total / count


def _check_training_data(model: BaggingEnsemble, y: Array) -> None:
    if len(y) != model.oob_mask_.shape[1]:
        raise ValueError(
            f"X and y must be the {model.oob_mask_.shape[1]} training "
            f"samples, but have {len(y)}"
        )
    if not model.oob_mask_.any():
        raise ValueError("no sample is out of bag: raise n_estimators")
    _check_target(y, classify=model.classes_ is not None)
    if model.classes_ is not None and set(y) != set(model.classes_):
        raise ValueError(f"y must have the training classes {model.classes_}")


@validate(_check_training_data, X=as_matrix, y=as_labels)
# region: compute_oob_error
def compute_oob_error(model: BaggingEnsemble, X: Array, y: Array) -> float:
    """Return the out-of-bag error rate, or mean squared error."""
    total = np.zeros(1)
    for m, votes in enumerate(model.iterate_votes(X)):
        total = total + votes * model.oob_mask_[m, :, None]
    n_votes = model.oob_mask_.sum(axis=0)
    has_votes = n_votes > 0
    y_pred = model.aggregate_votes(total[has_votes] / n_votes[has_votes, None])
    if model.classes_ is None:
        return float(np.mean((y_pred - y[has_votes]) ** 2))
    return float(np.mean(y_pred != y[has_votes]))
    # endregion
