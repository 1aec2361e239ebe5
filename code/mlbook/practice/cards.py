"""Write a study's model card, in Markdown, from the study's own results."""

import re
import textwrap

import numpy as np
import pandas as pd
import sklearn

from mlbook.practice.question import format_category, is_numeric
from mlbook.practice.study import Study, bootstrap_mean
from mlbook.validation import Array

__all__ = ["format_model_card"]

MIN_AUDIT_ROWS = 30


def format_code(value: object) -> str:
    """Return a name or a value as a Markdown code span."""
    text = " ".join(format_category(value).split())
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def escape_markdown(text: str) -> str:
    """Return text on one line, with its Markdown syntax escaped."""
    line = " ".join(text.split())
    return re.sub(r"[\\`*_\[\]<>#|&~]", r"\\\g<0>", line) or "Not stated."


def format_number(value: float) -> str:
    """Return about three significant digits, with no positive exponent."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def format_interval(interval: tuple[float, float, float]) -> str:
    """Return a (mean, low, high) triple as text."""
    return "{} ({} to {})".format(*map(format_number, interval))


def format_bullet(line: str) -> str:
    """Return a list item, wrapped where that cannot change its meaning."""
    # A break inside a code span, or before "-" or "1.", could start markup.
    protected = re.sub(
        r"(`+).*?(?<!`)\1(?!`)| (?=[-+=]|\d+[.)] )",
        lambda match: match[0].replace(" ", "\0"),
        line,
    )
    lines = textwrap.wrap(
        protected, 68, break_long_words=False, break_on_hyphens=False
    )
    return "- " + "\n  ".join(lines).replace("\0", " ")


def describe_data(study: Study) -> list[str]:
    """Return the lines about the split and the features."""
    question = study.question
    features = question.get_feature_labels(study.table)
    unused = [n for n in study.table if n not in [*features, question.target]]
    lines = [
        f"{len(study.train_indices)} rows for training and "
        f"{len(study.test_indices)} for testing, split at random.",
        f"Features: {', '.join(map(format_code, features))}.",
    ]
    if unused:
        lines.append(f"Not used: {', '.join(map(format_code, unused))}.")
    if (group_count := len(np.unique(study.groups))) < len(study.groups):
        lines.append(
            f"The rows form {group_count} groups of duplicate or related "
            "rows. No split divides a group."
        )
    X = question.get_features(study.table)
    row_hashes = pd.util.hash_pandas_object(X, index=False).to_numpy()
    is_shared = np.isin(
        row_hashes[study.test_indices], row_hashes[study.train_indices]
    )
    if is_shared.any():
        lines.append(
            f"{is_shared.sum()} test rows have the same features as a "
            "training row, and were treated as independent samples."
        )
    notes = study.table.attrs.get("notes", [])
    return lines + list(map(escape_markdown, notes))


def describe_model(study: Study) -> list[str]:
    """Return the lines about the model and its selection."""
    question, target = study.question, format_code(study.question.target)
    if study.classes is None:
        task = f"Predicts {target}. The loss is the absolute error."
    elif len(study.classes) == 2:
        task = (
            f"Flags a row when the probability that {target} is "
            f"{format_code(study.classes[1])} reaches {question.threshold:.3g}"
            f". A false negative costs {question.false_negative_cost:g} and "
            f"a false positive {question.false_positive_cost:g}."
        )
    else:
        task = (
            f"Predicts the most probable of the {len(study.classes)} classes "
            f"of {target}. The loss is the error rate."
        )
    losses = study.comparison["loss"].items()
    return [
        task,
        f"Selected: {study.model_name}, the simplest model not clearly behind "
        f"the best. Fitted with scikit-learn {sklearn.__version__}.",
        "Cross-validated loss: "
        + ", ".join(f"{name} {format_number(loss)}" for name, loss in losses)
        + ".",
    ]


def describe_errors(study: Study, y_test: Array, mask: Array) -> str:
    """Return the errors on the test rows that `mask` selects."""
    losses = study.losses[mask]
    if study.classes is None:
        return f"mean absolute error {format_number(losses.mean())}"
    is_error = losses > 0
    if len(study.classes) > 2:
        return f"misclassified {is_error.sum()} of {len(losses)}"
    is_positive = y_test[mask] == 1
    return (
        f"false negatives {is_error[is_positive].sum()} of {is_positive.sum()}"
        f", false positives {is_error[~is_positive].sum()} of "
        f"{(~is_positive).sum()}"
    )


def describe_results(study: Study, y_test: Array) -> list[str]:
    """Return the lines about the test results, with 95% intervals."""
    loss, baseline_loss, gain = (
        bootstrap_mean(values, study.groups[study.test_indices])
        for values in (
            study.losses,
            study.baseline_losses,
            study.baseline_losses - study.losses,
        )
    )
    all_rows = np.ones(len(y_test), dtype=bool)
    lines = [
        f"Loss per row: {format_interval(loss)}.",
        f"Baseline: {format_interval(baseline_loss)}.",
        f"Gain over the baseline: {format_interval(gain)}. "
        + (
            "The model is ahead."
            if gain[1] > 0
            else "No clear gain was shown."
        ),
        f"All rows: {describe_errors(study, y_test, all_rows)}.",
    ]
    if study.classes is not None and len(study.classes) > 2:
        for index, label in enumerate(study.classes):
            errors = describe_errors(study, y_test, y_test == index)
            lines.append(f"Class {format_code(label)}: {errors}.")
    return lines


def describe_audit(study: Study, y_test: Array) -> list[str]:
    """Return the test results for each value of each audited column."""
    lines = []
    for name in study.question.audit:
        column = study.table[name].iloc[study.test_indices]
        subgroups = column.astype(object).map(format_category)
        if is_numeric(column) and column.nunique() > 10:
            median = column.median()
            is_below = column.astype(float) < median
            sides = np.where(is_below, "under", "at least")
            subgroups = pd.Series([f"{side} {median:g}" for side in sides])
            subgroups[column.isna().to_numpy()] = format_category(None)
        for subgroup in sorted(set(subgroups)):
            mask = (subgroups == subgroup).to_numpy()
            caveat = (
                " Too few rows to judge."
                if mask.sum() < MIN_AUDIT_ROWS
                else ""
            )
            lines.append(
                f"{format_code(name)} {format_code(subgroup)}: "
                f"{describe_errors(study, y_test, mask)}.{caveat}"
            )
    return lines or ["No groups were checked."]


def format_model_card(
    study: Study, *, purpose: str = "", source: str = "", limits: str = ""
) -> str:
    """Return a study's model card, with the three texts that you supply."""
    y_test = study.question.get_target(study.table)[study.test_indices]
    sections = {
        "Use": [
            f"Purpose: {escape_markdown(purpose)}",
            f"Limits: {escape_markdown(limits)}",
        ],
        "Data": [f"Source: {escape_markdown(source)}", *describe_data(study)],
        "Model": describe_model(study),
        "Test results, with 95% intervals": describe_results(study, y_test),
        "Test results by group": describe_audit(study, y_test),
    }
    parts = [f"# Model card: {format_code(study.question.target)}"]
    for title, lines in sections.items():
        parts += [f"## {title}", "\n".join(map(format_bullet, lines))]
    return "\n\n".join(parts) + "\n"
