"""Reject a table that would make a study's result meaningless."""

import re
from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.tree import DecisionTreeRegressor

from mlbook.practice.question import Question, is_numeric
from mlbook.validation import Array

MIN_SAMPLES, MIN_SAMPLES_PER_CLASS = 50, 15
MAX_LEAK_CHECK_SAMPLES = 20_000
DATE_NAME = r"(?i)(?<![a-z])(date|datetime|timestamp)(?![a-z])"
DATE = (
    r"\d{4}[-/.]\d\d?([-/.]\d\d?)?\b|\d{4}-\d\d-\d\dT|\d\d?[-/.]\d\d?[-/.]\d\d"
    r"|(\d\d?[- ])?(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"[a-z]*[- ](\d\d?, )?\d\d"
)
# The years 1990 to 2039 in each encoding. Few quantities fit such a range.
DATE_RANGES = {
    "a spreadsheet's count of days": (32_874, 51_136),
    "YYYYMMDD": (1990_01_01, 2040_01_01),
    "seconds since 1970": (631_152_000, 2_208_988_800),
    "milliseconds since 1970": (631_152_000_000, 2_208_988_800_000),
}


def format_location(is_invalid: pd.Series) -> str:
    """Return the row label and the column of the first invalid value."""
    row = is_invalid.index[is_invalid.to_numpy(bool)][0]
    return f"row {row}, column {is_invalid.name!r}"


def check_column_names(table: pd.DataFrame) -> None:
    """Reject anything but a data frame with distinct column names."""
    if not isinstance(table, pd.DataFrame):
        raise TypeError(
            f"table must be a pandas DataFrame, not {type(table).__name__}."
        )
    names = pd.Index([str(label) for label in table])
    if names.has_duplicates:
        raise ValueError(
            f"table repeats the column name {names[names.duplicated()][0]!r}."
        )


def check_table(table: pd.DataFrame, question: Question) -> None:
    """Reject a table that lacks what the question needs."""
    check_column_names(table)
    required = [question.target]
    if question.group is not None:
        required.append(question.group)
    for name in [
        *required,
        *question.ignore,
        *question.audit,
        *question.trusted,
    ]:
        if name not in table:
            raise ValueError(
                f"No column is named {name!r}. Choose from {list(table)}."
            )
    for name in required:
        if (is_missing := table[name].isna()).any():
            raise ValueError(
                f"{format_location(is_missing)}: missing value "
                f"({is_missing.sum()} such rows). Fill them in, or use "
                f"table.dropna(subset=[{name!r}])."
            )
    feature_labels = question.get_feature_labels(table)
    if not feature_labels:
        raise ValueError("No feature is left. Ignore fewer columns.")
    for name in [question.target, *feature_labels]:
        if (is_infinite := table[name].isin([np.inf, -np.inf])).any():
            raise ValueError(
                f"{format_location(is_infinite)}: infinity. Correct it."
            )
    check_target(table[question.target], question)


def find_spelling_variant(column: pd.Series) -> str | None:
    """Return a value that is another spelling of a more frequent one."""
    values = column.astype(object).value_counts().index
    keys = pd.Index([str(value) for value in values], dtype=object)
    keys = (
        keys.str.normalize("NFKC").str.casefold().str.strip().str.rstrip(".")
    )
    return values[keys.duplicated()][0] if keys.has_duplicates else None


def check_target(target: pd.Series, question: Question) -> None:
    """Reject a target that does not match `task` or `pos_label`."""
    labels = target.astype(object).value_counts().index.tolist()
    if len(labels) < 2:
        raise ValueError(
            f"Column {target.name!r} needs at least two distinct values, "
            f"but has {labels}."
        )
    if question.task == "regression" and not is_numeric(target):
        raise ValueError(
            f"task='regression' needs numbers, but column {target.name!r} "
            f"holds values such as {labels[:6]}."
        )
    if question.pos_label is None:
        if label := find_spelling_variant(target):
            raise ValueError(
                f"{format_location(target == label)}: {label!r} is another "
                "spelling of a more frequent class. Use one spelling."
            )
    elif question.pos_label not in labels:
        hint = (
            f"Set pos_label to one of {labels}."
            if len(labels) == 2
            else f"It has {len(labels)} distinct values, such as {labels[:3]}"
            ". Pass pos_label=None for an amount or more than two classes."
        )
        raise ValueError(
            f"Column {target.name!r} never holds {question.pos_label!r}. "
            f"{hint}"
        )
    elif len(labels) > 2:
        raise ValueError(
            f"{format_location(~target.isin(labels[:2]))}: a third class, "
            f"beside {labels[:2]}. Correct it, or omit pos_label to predict "
            "every class."
        )


def check_sample_counts(
    y: Array, groups: Array, classes: list | None, question: Question
) -> None:
    """Reject too few independent samples to split, train and test."""
    if (group_count := len(np.unique(groups))) < MIN_SAMPLES:
        hint = ""
        if question.group_duplicates and group_count < len(y):
            hint = (
                " Rows in one group, or with equal features, count once. Pass "
                "group_duplicates=False if equal rows are independent samples."
            )
        raise ValueError(
            f"{group_count} independent samples are too few to test a model. "
            f"Collect at least {MIN_SAMPLES}.{hint}"
        )
    if classes is None:
        return
    counts = pd.Series(groups).groupby(y).nunique()
    if counts.min() < MIN_SAMPLES_PER_CLASS:
        raise ValueError(
            f"Column {question.target!r} has {counts.min()} independent "
            f"sample(s) of class {classes[counts.idxmin()]!r}, one of "
            f"{len(classes)} classes. Each needs {MIN_SAMPLES_PER_CLASS}: "
            "collect more, merge or drop rare classes, or convert the column "
            "to numbers if it is a quantity."
        )


def score_single_feature(column: pd.Series, Y: Array) -> float:
    """Return the cross-validated R² of a tree fitted to one feature."""
    indices = np.random.default_rng(0).permutation(len(Y))[
        :MAX_LEAK_CHECK_SAMPLES
    ]
    ranks = pd.factorize(column, sort=True)[0][indices, None]
    ranks[ranks < 0] = -len(column)  # one split isolates the missing values
    Y = Y[indices]
    tree = DecisionTreeRegressor(max_leaf_nodes=64, random_state=0)
    Y_pred = cross_val_predict(tree, ranks, Y, cv=KFold(5))
    total = np.sum((Y - Y.mean(axis=0)) ** 2)
    return 1 - np.sum((Y - Y_pred) ** 2) / total if total else 0.0


def diagnose_feature(column: pd.Series, Y: Array, max_r2: float) -> str | None:
    """Return the reason to reject a feature, if there is one."""
    date_reason = "holds dates, and a shuffled split cannot test a forecast"
    if is_numeric(column):
        if re.search(DATE_NAME, str(column.name)):
            return date_reason
        for encoding, (low, high) in DATE_RANGES.items():
            if low <= column.min() < column.max() < high:
                return f"may hold dates, written as {encoding}"
        steps = np.diff(column)
        is_monotonic = (steps > 0).all() or (steps < 0).all()
        if is_monotonic and (column % 1 == 0).all():
            return "counts the rows, like an ID"
    elif column.str.match(DATE).mean() > 0.5:
        return date_reason
    elif (
        pd.Series(column.unique()).str.fullmatch(r"-?\d+[.,]\d+").mean() > 0.5
    ):
        return "is text, but may hold numbers: check decimal= and na_values="
    elif column.nunique() > min(200, len(column) / 2):
        return "has too many distinct values, like a name or an ID"
    elif variant := find_spelling_variant(column):
        return f"spells {variant!r} in more than one way"
    if score_single_feature(column, Y) > max_r2:
        return "predicts the target by itself, which suggests a leak"
    return None


def check_features(
    X: pd.DataFrame,
    y: Array,
    labels: Sequence[Hashable],
    trusted: Sequence[Hashable],
    classes: list | None,
) -> None:
    """Reject IDs, dates and leaks, judging by the training rows alone."""
    Y = y if classes is None else np.eye(len(classes))[y]
    max_r2 = 0.85 if classes is not None and len(classes) == 2 else 0.98
    reasons = {
        label: reason
        for label in labels
        if label not in trusted
        and (reason := diagnose_feature(X[str(label)], Y, max_r2))
    }
    if reasons:
        lines = [
            f"Column {label!r} {reason}." for label, reason in reasons.items()
        ]
        raise ValueError(
            "\n".join(lines) + f"\nAdd {list(reasons)} to ignore=, or to "
            "trusted= if you are sure."
        )
