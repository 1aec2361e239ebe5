"""Classification and regression metrics, which take `y_true` first."""

from typing import Any

import numpy as np

from mlbook.validation import (
    Array,
    as_binary_labels,
    as_discrete_labels,
    as_vector,
    validate,
)

__all__ = [
    "accuracy_score",
    "compute_macro_f1",
    "confusion_matrix",
    "count_by_threshold",
    "count_outcomes",
    "f1_score",
    "mean_absolute_error",
    "mean_squared_error",
    "precision_recall_curve",
    "precision_score",
    "r2_score",
    "recall_score",
    "roc_auc_score",
    "roc_curve",
    "root_mean_squared_error",
]

COUNTERPARTS = {
    "accuracy_score": "sklearn.metrics.accuracy_score",
    "compute_macro_f1": "sklearn.metrics.f1_score",
    "confusion_matrix": "sklearn.metrics.confusion_matrix",
    "f1_score": "sklearn.metrics.f1_score",
    "mean_absolute_error": "sklearn.metrics.mean_absolute_error",
    "mean_squared_error": "sklearn.metrics.mean_squared_error",
    "precision_recall_curve": "sklearn.metrics.precision_recall_curve",
    "precision_score": "sklearn.metrics.precision_score",
    "r2_score": "sklearn.metrics.r2_score",
    "recall_score": "sklearn.metrics.recall_score",
    "roc_auc_score": "sklearn.metrics.roc_auc_score",
    "roc_curve": "sklearn.metrics.roc_curve",
    "root_mean_squared_error": "sklearn.metrics.root_mean_squared_error",
}


def _check_label_types(y_true: Array, y_pred: Array) -> None:
    if isinstance(y_true[0], str) != isinstance(y_pred[0], str):
        raise ValueError(
            "y_true and y_pred must both hold strings, or both numbers"
        )


def _check_binary_predictions(
    y_true: Array, y_pred: Array, pos_label: Any = None
) -> None:
    """Refuse labels for which the positive class would be a guess."""
    labels = np.union1d(y_true, y_pred).tolist()
    if len(labels) > 2:
        raise ValueError(
            f"y_true and y_pred hold {len(labels)} classes, but this metric "
            "is binary: use compute_macro_f1, or score one class c with "
            "y_true == c and y_pred == c"
        )
    if pos_label is None:
        if not (set(labels) <= {0, 1} or set(labels) <= {-1, 1}):
            raise ValueError(
                f"the labels are {labels}: pass pos_label to name the "
                "positive class"
            )
        pos_label = 1
    if pos_label not in labels:
        raise ValueError(
            f"pos_label={pos_label!r} is not among the labels {labels}"
        )


def _as_label(value: Any, name: str) -> Any:
    if value is None or np.ndim(value) != 0:
        raise ValueError(f"{name} must be one class label, not {value!r}")
    return value


def _check_pos_label(y_true: Array, pos_label: Any) -> None:
    if pos_label is not None and not (y_true == pos_label).any():
        raise ValueError(
            f"pos_label={pos_label!r} is not among the labels "
            f"{np.unique(y_true).tolist()}"
        )


def _check_target_varies(y_true: Array) -> None:
    if y_true.min() == y_true.max() or y_true.var() == 0:
        raise ValueError("R² is undefined when y_true is constant")


_validate_labels = validate(
    _check_label_types, y_true=as_discrete_labels, y_pred=as_discrete_labels
)
_validate_binary_labels = validate(
    _check_label_types,
    _check_binary_predictions,
    y_true=as_discrete_labels,
    y_pred=as_discrete_labels,
    pos_label=_as_label,
)
_validate_scores = validate(
    _check_pos_label, y_true=as_binary_labels, y_score=as_vector
)
_validate_targets = validate(y_true=as_vector, y_pred=as_vector)


@_validate_labels
def accuracy_score(y_true: Array, y_pred: Array) -> float:
    """Return the proportion of predictions that are correct."""
    return float(np.mean(y_true == y_pred))


@_validate_labels
# region: confusion_matrix
def confusion_matrix(y_true: Array, y_pred: Array) -> Array:
    """Return counts by true class (rows) and predicted class (columns)."""
    classes = np.union1d(y_true, y_pred)
    rows = np.searchsorted(classes, y_true)
    columns = np.searchsorted(classes, y_pred)
    counts = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(counts, (rows, columns), 1)
    return counts
    # endregion


@_validate_binary_labels
# region: count_outcomes
def count_outcomes(y_true: Array, y_pred: Array, pos_label: Any = 1) -> tuple:
    """Return the counts TP, FP, FN and TN."""
    is_positive = y_true == pos_label
    is_flagged = y_pred == pos_label
    tp = int(np.sum(is_positive & is_flagged))
    fp = int(np.sum(~is_positive & is_flagged))
    fn = int(np.sum(is_positive & ~is_flagged))
    tn = int(np.sum(~is_positive & ~is_flagged))
    return tp, fp, fn, tn
    # endregion


@_validate_binary_labels
# region: precision_score
def precision_score(y_true: Array, y_pred: Array, pos_label: Any = 1) -> float:
    """Return TP / (TP + FP), or 0 if nothing is predicted positive."""
    tp, fp, _, _ = count_outcomes(y_true, y_pred, pos_label)
    return tp / (tp + fp) if tp else 0.0
    # endregion


@_validate_binary_labels
# region: recall_score
def recall_score(y_true: Array, y_pred: Array, pos_label: Any = 1) -> float:
    """Return TP / (TP + FN), or 0 if no sample is positive."""
    tp, _, fn, _ = count_outcomes(y_true, y_pred, pos_label)
    return tp / (tp + fn) if tp else 0.0
    # endregion


@_validate_binary_labels
# region: f1_score
def f1_score(y_true: Array, y_pred: Array, pos_label: Any = 1) -> float:
    """Return the harmonic mean of precision and recall."""
    tp, fp, fn, _ = count_outcomes(y_true, y_pred, pos_label)
    return 2 * tp / (2 * tp + fp + fn) if tp else 0.0
    # endregion


@_validate_labels
# region: compute_macro_f1
def compute_macro_f1(y_true: Array, y_pred: Array) -> float:
    """Return the unweighted mean of each class's F1 score."""
    counts = confusion_matrix(y_true, y_pred)
    tp = np.diag(counts)
    fp = counts.sum(axis=0) - tp
    fn = counts.sum(axis=1) - tp
    f1_by_class = 2 * tp / (2 * tp + fp + fn)
    return float(f1_by_class.mean())
    # endregion


@_validate_scores
# region: count_by_threshold
def count_by_threshold(
    y_true: Array, y_score: Array, pos_label: Any = None
) -> tuple[Array, Array, Array]:
    """Return TP, FP and the thresholds, from the highest threshold down."""
    if pos_label is None:
        pos_label = np.unique(y_true)[-1]  # the greater of the two labels
    is_positive = y_true == pos_label
    # Equal scores have the same rank, and cross the threshold together.
    thresholds, rank = np.unique(y_score, return_inverse=True)
    positives = np.bincount(rank[is_positive], minlength=len(thresholds))
    negatives = np.bincount(rank[~is_positive], minlength=len(thresholds))
    tp, fp = positives[::-1].cumsum(), negatives[::-1].cumsum()
    return tp, fp, thresholds[::-1]
    # endregion


@_validate_scores
# region: roc_curve
def roc_curve(y_true: Array, y_score: Array, pos_label: Any = None) -> tuple:
    """Return false positive rates, true positive rates and thresholds."""
    tp, fp, thresholds = count_by_threshold(y_true, y_score, pos_label)
    # The curve starts at an infinite threshold, where nothing is flagged.
    fpr = np.append(0, fp / fp[-1])
    tpr = np.append(0, tp / tp[-1])
    return fpr, tpr, np.append(np.inf, thresholds)
    # endregion


@_validate_scores
# region: roc_auc_score
def roc_auc_score(
    y_true: Array, y_score: Array, pos_label: Any = None
) -> float:
    """Return the area under the ROC curve."""
    fpr, tpr, _ = roc_curve(y_true, y_score, pos_label)
    return float(np.trapezoid(tpr, fpr))
    # endregion


@_validate_scores
# region: precision_recall_curve
def precision_recall_curve(
    y_true: Array, y_score: Array, pos_label: Any = None
) -> tuple[Array, Array, Array]:
    """Return precisions, recalls and thresholds, by increasing threshold."""
    tp, fp, thresholds = count_by_threshold(y_true, y_score, pos_label)
    # By convention, flagging nothing has precision 1 and recall 0.
    precision = np.append(1, tp / (tp + fp))
    recall = np.append(0, tp / tp[-1])
    return precision[::-1], recall[::-1], thresholds[::-1]
    # endregion


@_validate_targets
# region: mean_squared_error
def mean_squared_error(y_true: Array, y_pred: Array) -> float:
    """Return the mean of the squared residuals."""
    return float(np.mean((y_true - y_pred) ** 2))
    # endregion


@_validate_targets
# region: root_mean_squared_error
def root_mean_squared_error(y_true: Array, y_pred: Array) -> float:
    """Return the root of the mean squared error, in the target's units."""
    return mean_squared_error(y_true, y_pred) ** 0.5
    # endregion


@_validate_targets
# region: mean_absolute_error
def mean_absolute_error(y_true: Array, y_pred: Array) -> float:
    """Return the mean of the absolute residuals."""
    return float(np.mean(np.abs(y_true - y_pred)))
    # endregion


@validate(_check_target_varies, y_true=as_vector, y_pred=as_vector)
# region: r2_score
def r2_score(y_true: Array, y_pred: Array) -> float:
    """Return the coefficient of determination, R²."""
    residual_sum_of_squares = np.sum((y_true - y_pred) ** 2)
    total_sum_of_squares = np.sum((y_true - y_true.mean()) ** 2)
    return float(1 - residual_sum_of_squares / total_sum_of_squares)
    # endregion
