"""Split samples into training and test sets, and cross-validate a learner.

Each splitter returns indices, so one split serves for `X`, `y` and any
other array with a row per sample. The k-fold splitters always shuffle.
"""

import inspect
from collections.abc import Callable
from numbers import Integral
from typing import Any

import numpy as np

from mlbook.supervised.preprocessing import Learner
from mlbook.validation import (
    Array,
    as_class_labels,
    as_labels,
    as_rows,
    finite_valued,
    integer_at_least,
    open_fraction,
    validate,
)

__all__ = [
    "assign_folds",
    "score_folds",
    "sort_by_class",
    "split_group_k_fold",
    "split_indices",
    "split_k_fold",
    "split_stratified",
    "split_stratified_k_fold",
]

COUNTERPARTS = {
    "score_folds": "sklearn.model_selection.cross_val_score",
    "split_group_k_fold": "sklearn.model_selection.GroupKFold",
    "split_indices": "sklearn.model_selection.train_test_split",
    "split_k_fold": "sklearn.model_selection.KFold",
    "split_stratified": "sklearn.model_selection.StratifiedShuffleSplit",
    "split_stratified_k_fold": "sklearn.model_selection.StratifiedKFold",
}

# The training indices and the test indices.
Split = tuple[Array, Array]
# Maps y_true and y_pred to one number.
Metric = Callable[[Array, Array], float]

_at_least_two = integer_at_least(2)


def _as_sample_count(value: Any, name: str) -> int:
    if hasattr(value, "__len__"):
        raise ValueError(f"{name} is a count, such as len(y), not the data")
    return _at_least_two(value, name)


def _check_test_size(n_samples: int, test_size: float) -> None:
    if not 0 < round(n_samples * test_size) < n_samples:
        raise ValueError(
            f"test_size={test_size} of {n_samples} samples leaves the "
            "training set or the test set empty"
        )


def _check_n_splits(count: int, n_splits: int, unit: str) -> None:
    if n_splits > count:
        raise ValueError(f"n_splits={n_splits} exceeds the {count} {unit}")


def as_metric(metric: Any, name: str) -> Callable:
    """Return a metric of predictions, refusing one that expects scores."""
    checked = finite_valued(metric, name)
    parameters = list(inspect.signature(metric).parameters)
    if parameters[1:2] in (["y_score"], ["y_prob"], ["y_proba"]):
        raise ValueError(
            f"{name} expects {parameters[1]}, but would receive the labels "
            "from predict: loop over the splits, and pass it predict_proba"
        )
    return checked


def as_cv(cv: Any, name: str) -> int | list[Split]:
    """Return a number of folds, or a non-empty list of splits."""
    if isinstance(cv, Integral):
        return _at_least_two(cv, name)
    try:
        splits = [(train, test) for train, test in cv]
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must be a number of folds or a list of (train, test) "
            "index arrays, such as list(splitter.split(X, y))"
        ) from error
    if not splits:
        raise ValueError(f"{name} holds no splits")
    return splits


@validate(
    _check_test_size, n_samples=_as_sample_count, test_size=open_fraction
)
# region: split_indices
def split_indices(
    n_samples: int, test_size: float = 0.25, random_state: int = 0
) -> Split:
    """Return shuffled training indices and test indices."""
    rng = np.random.default_rng(random_state)
    indices = rng.permutation(n_samples)
    n_test = round(n_samples * test_size)
    return indices[n_test:], indices[:n_test]
    # endregion


# region: assign_folds
def assign_folds(indices: Array, n_splits: int) -> list[Split]:
    """Assign the indices to folds in rotation, and hold out each fold."""
    fold = np.arange(len(indices)) % n_splits
    splits = []
    for j in range(n_splits):
        train, test = indices[fold != j], indices[fold == j]
        splits.append((train, test))
    return splits
    # endregion


@validate(
    lambda n_samples, n_splits: _check_n_splits(
        n_samples, n_splits, "samples"
    ),
    n_samples=_as_sample_count,
    n_splits=_at_least_two,
)
# region: split_k_fold
def split_k_fold(
    n_samples: int, n_splits: int = 5, random_state: int = 0
) -> list[Split]:
    """Return splits whose test sets hold each sample exactly once."""
    rng = np.random.default_rng(random_state)
    return assign_folds(rng.permutation(n_samples), n_splits)
    # endregion


# region: sort_by_class
def sort_by_class(y: Array, random_state: int) -> Array:
    """Return the indices class by class, shuffled within each class."""
    rng = np.random.default_rng(random_state)
    indices = rng.permutation(len(y))
    return indices[np.argsort(y[indices], kind="stable")]
    # endregion


@validate(
    lambda y, test_size: _check_test_size(len(y), test_size),
    y=as_class_labels,
    test_size=open_fraction,
)
# region: split_stratified
def split_stratified(
    y: Array, test_size: float = 0.25, random_state: int = 0
) -> Split:
    """Return a split with the same class proportions in both sets."""
    indices = sort_by_class(y, random_state)
    n_test = round(len(y) * test_size)
    # Evenly spaced positions sample each class in proportion to its size.
    positions = ((np.arange(n_test) + 0.5) * len(y) / n_test).astype(int)
    train, test = np.delete(indices, positions), indices[positions]
    return np.sort(train), np.sort(test)
    # endregion


@validate(
    lambda y, n_splits: _check_n_splits(len(y), n_splits, "samples"),
    y=as_class_labels,
    n_splits=_at_least_two,
)
def split_stratified_k_fold(
    y: Array, n_splits: int = 5, random_state: int = 0
) -> list[Split]:
    """Return k-fold splits with the same class proportions in each fold."""
    splits = assign_folds(sort_by_class(y, random_state), n_splits)
    return [(np.sort(train), np.sort(test)) for train, test in splits]


@validate(
    lambda groups, n_splits: _check_n_splits(
        len(np.unique(groups)), n_splits, "groups"
    ),
    groups=as_labels,
    n_splits=_at_least_two,
)
# region: split_group_k_fold
def split_group_k_fold(
    groups: Array, n_splits: int = 5, random_state: int = 0
) -> list[Split]:
    """Return k-fold splits that never put one group in both sets."""
    names, group_ids = np.unique(groups, return_inverse=True)
    splits = []
    for _, test_groups in split_k_fold(len(names), n_splits, random_state):
        is_test = np.isin(group_ids, test_groups)
        splits.append((np.flatnonzero(~is_test), np.flatnonzero(is_test)))
    return splits
    # endregion


@validate(X=as_rows, y=as_labels, metric=as_metric, cv=as_cv)
# region: score_folds
def score_folds(
    fit: Learner, X: Array, y: Array, metric: Metric, cv: int | list = 5
) -> Array:
    """Return each fold's score, from a model fitted on the other folds."""
    splits = split_k_fold(len(y), cv) if isinstance(cv, int) else cv
    scores = []
    for train, validation in splits:
        model = fit(X[train], y[train])
        y_pred = model.predict(X[validation])
        scores.append(metric(y[validation], y_pred))
    return np.array(scores)
    # endregion
