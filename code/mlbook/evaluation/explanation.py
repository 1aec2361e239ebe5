"""Model-agnostic inspection: permutation importance and partial dependence."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlbook.evaluation.columns import (
    get_column,
    get_feature_index,
    replace_column,
)
from mlbook.evaluation.splitting import Metric
from mlbook.validation import (
    Array,
    as_labels,
    as_table,
    finite_valued,
    positive_integer,
    validate,
)

__all__ = [
    "compute_ice_curves",
    "partial_dependence",
    "permutation_importance",
]
COUNTERPARTS = {
    "compute_ice_curves": "sklearn.inspection.partial_dependence",
    "partial_dependence": "sklearn.inspection.partial_dependence",
    "permutation_importance": "sklearn.inspection.permutation_importance",
}


def _as_feature_table(values: Any, name: str) -> Any:
    table = as_table(values, name)
    if table.ndim != 2:
        raise ValueError(
            f"{name} must have shape (n_samples, n_features), "
            f"but its shape is {table.shape}"
        )
    return table


def _check_grid(X: Any, feature: Any, grid: Array) -> None:
    index = get_feature_index(X, feature)
    dtype = X.dtypes.iloc[index] if hasattr(X, "iloc") else X.dtype
    if dtype.kind in "biuf" and grid.dtype.kind not in "biuf":
        raise ValueError(f"grid must hold numbers, as {feature=} does")
    categories = getattr(dtype, "categories", grid)
    if unknown := set(grid.tolist()) - set(categories.tolist()):
        raise ValueError(
            f"grid has {sorted(unknown)}, which are not categories "
            f"of {feature=}"
        )


@validate(
    X=_as_feature_table,
    y=as_labels,
    metric=finite_valued,
    n_repeats=positive_integer,
)
# region: permutation_importance
def permutation_importance(
    estimator: Any,
    X: Array,
    y: Array,
    metric: Metric,
    n_repeats: int = 5,
    random_state: int = 0,
) -> Array:
    """Return how much worse the metric gets, by feature and by repeat."""
    # The distance from a perfect result is a loss, whichever way is better.
    perfect = metric(y, y)
    baseline_loss = abs(metric(y, estimator.predict(X)) - perfect)
    rng = np.random.default_rng(random_state)
    losses = np.empty((X.shape[1], n_repeats))
    for j in range(X.shape[1]):
        for repeat in range(n_repeats):
            permuted = rng.permutation(get_column(X, j))
            y_pred = estimator.predict(replace_column(X, j, permuted))
            losses[j, repeat] = abs(metric(y, y_pred) - perfect)
    return losses - baseline_loss
    # endregion


@validate(
    _check_grid, predict=finite_valued, X=_as_feature_table, grid=as_labels
)
# region: compute_ice_curves
def compute_ice_curves(
    predict: Callable, X: Array, feature: int | str, grid: Array
) -> Array:
    """Return each sample's prediction at each grid value of one feature."""
    j = get_feature_index(X, feature)
    predictions = [predict(replace_column(X, j, value)) for value in grid]
    return np.stack(predictions, axis=1)
    # endregion


# compute_ice_curves validates these arguments.
# region: partial_dependence
def partial_dependence(
    predict: Callable, X: Array, feature: int | str, grid: Array
) -> Array:
    """Return the mean prediction at each grid value of one feature."""
    return compute_ice_curves(predict, X, feature, grid).mean(axis=0)
    # endregion
