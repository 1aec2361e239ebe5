"""Compare a binary classifier's selection and error rates across groups."""

from typing import Any

import numpy as np

from mlbook.validation import (
    Array,
    as_discrete_labels,
    as_vector,
    get_positive_mask,
    optional,
    validate,
)

__all__ = [
    "apply_group_thresholds",
    "compute_disparity",
    "compute_group_rates",
    "compute_rates",
]

# Rates by name, such as {"selection_rate": 0.25, ...}.
Rates = dict[str, float]


def _check_binary_labels(
    y_true: Array, y_pred: Array, pos_label: object = None
) -> None:
    """Refuse labels for which the positive class would be a guess."""
    labels = {*np.unique(y_true).tolist(), *np.unique(y_pred).tolist()}
    listed = sorted(labels, key=str)[:8]
    if len(labels) > 2 or len({isinstance(c, str) for c in labels}) > 1:
        raise ValueError(
            f"y_true and y_pred must share two classes, but hold {listed}"
        )
    if pos_label is None and not (labels <= {0, 1} or labels <= {-1, 1}):
        raise ValueError(
            f"the labels are {listed}: pass pos_label to name the "
            "positive class"
        )
    if pos_label is not None and pos_label not in labels:
        raise ValueError(f"{pos_label=} is not among the labels {listed}")


def _as_label(value: object, name: str) -> object:
    if not np.isscalar(value):
        raise ValueError(f"{name} must be one class label, not {value!r}")
    return value


def _check_thresholds(groups: Array, thresholds: dict[Any, float]) -> None:
    if missing := set(np.unique(groups).tolist()) - set(thresholds.keys()):
        raise ValueError(f"thresholds has no entry for {sorted(missing)}")
    as_vector(list(dict(thresholds).values()), "thresholds")


# region: compute_rates
def compute_rates(is_positive: Array, is_selected: Array) -> Rates:
    """Return rates by name, omitting any whose denominator is zero."""
    events = {
        "base_rate": is_positive,
        "selection_rate": is_selected,  # demographic parity
        "true_positive_rate": is_selected[is_positive],  # equal opportunity
        "false_positive_rate": is_selected[~is_positive],  # equalized odds
        "precision": is_positive[is_selected],  # predictive parity
        "accuracy": is_positive == is_selected,
    }
    return {name: float(e.mean()) for name, e in events.items() if len(e)}
    # endregion


@validate(
    _check_binary_labels,
    y_true=as_discrete_labels,
    y_pred=as_discrete_labels,
    groups=as_discrete_labels,
    pos_label=optional(_as_label),
)
# region: compute_group_rates
def compute_group_rates(
    y_true: Array, y_pred: Array, groups: Array, pos_label: object = None
) -> dict[Any, Rates]:
    """Return each group's rates."""
    labels = np.stack([y_true, y_pred])
    is_positive, is_selected = get_positive_mask(labels, pos_label)
    group_rates = {}
    for group in np.unique(groups).tolist():
        mask = np.equal(groups, group)
        rates = compute_rates(is_positive[mask], is_selected[mask])
        group_rates[group] = rates
    return group_rates
    # endregion


def compute_disparity(group_rates: dict[Any, Rates], rate_name: str) -> float:
    """Return the highest group's rate minus the lowest's; 0 is parity."""
    for group, rates in group_rates.items():
        if rate_name not in rates:
            raise ValueError(
                f"{rate_name=} is undefined for group {group!r}, "
                f"which has only {', '.join(rates)}"
            )
    values = [rates[rate_name] for rates in group_rates.values()]
    return max(values) - min(values)


@validate(_check_thresholds, y_score=as_vector, groups=as_discrete_labels)
# region: apply_group_thresholds
def apply_group_thresholds(
    y_score: Array, groups: Array, thresholds: dict[Any, float]
) -> Array:
    """Return 1 where a score reaches its own group's threshold, else 0."""
    sample_thresholds = np.array([thresholds[group] for group in groups])
    return np.where(y_score >= sample_thresholds, 1, 0)
    # endregion
