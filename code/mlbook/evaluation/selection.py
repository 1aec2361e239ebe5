"""Hyperparameter search, and nested cross-validation to score it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from mlbook.evaluation.splitting import (
    Metric,
    Split,
    as_cv,
    as_metric,
    score_folds,
    split_group_k_fold,
)
from mlbook.validation import (
    Array,
    as_labels,
    as_rows,
    as_table,
    one_of,
    optional,
    positive_integer,
    validate,
    validate_model,
)

__all__ = [
    "SearchResult",
    "expand_grid",
    "fit_search",
    "sample_parameters",
    "score_nested_folds",
]

COUNTERPARTS = {
    "expand_grid": "sklearn.model_selection.ParameterGrid",
    "fit_search": "sklearn.model_selection.GridSearchCV",
    "sample_parameters": "sklearn.model_selection.ParameterSampler",
}


def _as_param_grid(param_grid: Mapping, name: str) -> Mapping:
    for key, values in param_grid.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise ValueError(f"{name}[{key!r}] must be a list of values")
    return param_grid


def _as_candidates(values: Iterable, name: str) -> list[dict]:
    candidates = list(values)
    if not candidates or not all(isinstance(c, Mapping) for c in candidates):
        raise ValueError(
            f"{name} must be a non-empty list of dictionaries, such as "
            "expand_grid returns"
        )
    return candidates


@validate(param_grid=_as_param_grid)
# region: expand_grid
def expand_grid(param_grid: Mapping[str, Iterable]) -> list[dict]:
    """Return every combination of the hyperparameters' values."""
    return [
        dict(zip(param_grid, values, strict=True))
        for values in product(*param_grid.values())
    ]
    # endregion


@validate(n_iter=positive_integer)
# region: sample_parameters
def sample_parameters(
    param_distributions: dict, n_iter: int, random_state: int = 0
) -> list[dict]:
    """Return n_iter candidates, each value drawn by a function of rng."""
    rng = np.random.default_rng(random_state)
    return [
        {name: draw(rng) for name, draw in param_distributions.items()}
        for _ in range(n_iter)
    ]
    # endregion


@validate_model(X=as_table)
@dataclass(frozen=True)
class SearchResult:
    """Each candidate's mean score, and the best one refitted on all of X."""

    candidates_: list[dict]
    mean_test_score_: Array
    best_params_: dict
    best_estimator_: Any

    def predict(self, X: Array) -> Array:
        """Return the best model's predictions."""
        return self.best_estimator_.predict(X)


# The formatter would give each parameter below a line of its own.
# fmt: off
@validate(
    X=as_table,
    y=as_labels,
    candidates=_as_candidates,
    cv=as_cv,
    greater_is_better=one_of(True, False),
)
# region: fit_search
def fit_search(
    fit: Callable, X: Array, y: Array, metric: Metric, candidates: list[dict],
    cv: int | list[Split] = 5, *, greater_is_better: bool,
) -> SearchResult:
    """Cross-validate each candidate on the same folds, and refit the best."""
    mean_scores = np.zeros(len(candidates))
    for i, params in enumerate(candidates):
        learner = partial(fit, **params)
        mean_scores[i] = score_folds(learner, X, y, metric, cv).mean()
    best = mean_scores.argmax() if greater_is_better else mean_scores.argmin()
    model = fit(X, y, **candidates[best])
    return SearchResult(candidates, mean_scores, candidates[best], model)
    # endregion


@validate(
    X=as_rows,
    y=as_labels,
    metric=as_metric,
    candidates=_as_candidates,
    groups=optional(as_labels),
)
# region: score_nested_folds
def score_nested_folds(
    fit: Callable, X: Array, y: Array, metric: Metric, candidates: list[dict],
    n_splits: int = 5, groups: Array | None = None, random_state: int = 0,
    *, greater_is_better: bool,
) -> Array:
    """Return each outer fold's score, from a search on the other folds."""
    if groups is None:
        groups = np.arange(len(y))
    search = partial(fit_search, fit, greater_is_better=greater_is_better)
    scores = []
    for train, test in split_group_k_fold(groups, n_splits, random_state):
        inner_cv = split_group_k_fold(groups[train], n_splits, random_state)
        model = search(X[train], y[train], metric, candidates, inner_cv)
        scores.append(metric(y[test], model.predict(X[test])))
    return np.array(scores)
    # endregion
