"""The target, the features, and the cost of each kind of error."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

__all__ = ["Question"]

Task = Literal["classification", "regression"]
# An integer target with this few values may hold class codes or counts.
MAX_CLASS_CODES = 10


@dataclass(frozen=True)
class Question:
    """What to predict from a table, and which columns not to use."""

    target: Hashable
    pos_label: object = None  # the positive class of a binary target
    false_negative_cost: float = 1
    false_positive_cost: float = 1
    ignore: Sequence[Hashable] = ()  # columns that are not features
    audit: Sequence[Hashable] = ()  # not features; results are split by them
    group: Hashable = None  # rows that share this column's value stay together
    trusted: Sequence[Hashable] = ()  # features exempt from the leak checks
    task: Task | None = None  # by default, decided by the target's type
    group_duplicates: bool = True  # keep rows with equal features together

    def __post_init__(self) -> None:
        for name in ("false_negative_cost", "false_positive_cost"):
            if not 0 < (cost := getattr(self, name)) < np.inf:
                raise ValueError(f"{name} must be above 0, not {cost}")
            if cost != 1 and self.pos_label is None:
                raise ValueError(f"{name} needs a positive class: pos_label=")
        for name in ("ignore", "audit", "trusted"):
            if np.isscalar(value := getattr(self, name)):
                raise ValueError(f"{name} must be a list: {name}=[{value!r}]")
        if self.task not in (None, "classification", "regression"):
            raise ValueError(
                "task must be 'classification' or 'regression', not "
                f"{self.task!r}"
            )
        if self.task == "regression" and self.pos_label is not None:
            raise ValueError("pos_label does not apply to task='regression'")

    @property
    def threshold(self) -> float:
        """The probability from which a positive prediction costs less."""
        total_cost = self.false_positive_cost + self.false_negative_cost
        return self.false_positive_cost / total_cost

    def get_task(self, table: pd.DataFrame) -> Task:
        """Return the stated task, or the one that the target implies."""
        target = table[self.target]
        if self.task is not None:
            return self.task
        if self.pos_label is not None or not is_numeric(target):
            return "classification"
        if target.nunique() <= 2:
            return "classification"
        if target.nunique() <= MAX_CLASS_CODES and (target % 1 == 0).all():
            raise ValueError(
                f"Column {self.target!r} holds {target.nunique()} distinct "
                "integers. Pass task='classification' if they are class "
                "labels, or task='regression' if they are quantities."
            )
        return "regression"

    def get_classes(self, table: pd.DataFrame) -> list | None:
        """Return the labels that `get_target` numbers; None in regression."""
        if self.get_task(table) == "regression":
            return None
        labels = sorted(table[self.target].unique().tolist(), key=str)
        return sorted(labels, key=lambda label: label == self.pos_label)

    def get_target(self, table: pd.DataFrame) -> np.ndarray:
        """Return quantities, or class indices with 1 for `pos_label`."""
        target = table[self.target]
        if self.pos_label is not None:
            return (target == self.pos_label).to_numpy(int)
        if (classes := self.get_classes(table)) is None:
            return target.to_numpy(float)
        return pd.Index(classes, dtype=object).get_indexer(
            target.astype(object)
        )

    def get_feature_labels(self, table: pd.DataFrame) -> list[Hashable]:
        """Return the labels of the columns that the model may use."""
        excluded = {self.target, self.group, *self.ignore, *self.audit}
        return [label for label in table if label not in excluded]

    def get_features(self, table: pd.DataFrame) -> pd.DataFrame:
        """Return the feature columns, with strings for their names."""
        # scikit-learn would read an integer label as a column's position.
        features = table[self.get_feature_labels(table)].rename(columns=str)
        return normalize_dtypes(features)

    def compute_losses(
        self, y_true: np.ndarray, y_response: np.ndarray
    ) -> np.ndarray:
        """Return each row's loss, given the result of `predict_response`."""
        if y_response.ndim == 2:
            return (y_response.argmax(axis=1) != y_true).astype(float)
        if y_true.dtype.kind == "f" and self.pos_label is None:
            return np.abs(y_true - y_response)
        y_pred = y_response >= self.threshold
        costs = np.where(
            y_pred, self.false_positive_cost, self.false_negative_cost
        )
        return costs * (y_pred != y_true)


def is_numeric(column: pd.Series) -> bool:
    """Return whether a column holds quantities rather than categories."""
    return column.dtype.kind in "iuf"


def format_category(value: object) -> str:
    """Return a value's category name. Missing values form one category."""
    if pd.isna(value):
        return "(missing)"
    is_integer = isinstance(value, float) and value.is_integer()
    return str(value).removesuffix(".0") if is_integer else str(value)


def normalize_dtypes(table: pd.DataFrame) -> pd.DataFrame:
    """Return the table with every column as floats or as strings."""
    return pd.DataFrame(
        {
            name: column.astype(float)
            if is_numeric(column)
            else column.astype(object).map(format_category).astype(object)
            for name, column in table.items()
        },
        index=table.index,
    )
