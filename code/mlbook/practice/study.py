"""The whole workflow: check, split, compare, select, and test once."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from mlbook.evaluation.bootstrap import (
    bootstrap_statistic,
    compute_percentile_interval,
)
from mlbook.evaluation.splitting import (
    split_stratified,
    split_stratified_k_fold,
)
from mlbook.practice import checks, models
from mlbook.practice.grouping import compute_strata, expand_split, find_groups
from mlbook.practice.question import Question
from mlbook.validation import Array

__all__ = [
    "Study",
    "bootstrap_mean",
    "compare_models",
    "run_study",
    "select_simplest_model",
]


@dataclass(frozen=True)
class Study:
    """A selected model, with its validation and test results."""

    table: pd.DataFrame
    question: Question
    classes: list | None  # None in regression
    groups: Array  # rows with the same ID count as one sample
    train_indices: Array
    test_indices: Array
    comparison: pd.DataFrame
    model_name: str
    model: Pipeline  # fitted to the training rows
    y_response: Array  # this and the losses are for the test rows
    losses: Array
    baseline_losses: Array


def bootstrap_mean(
    values: Array, groups: Array | None = None
) -> tuple[float, float, float]:
    """Return a mean and its 95% interval, resampling whole groups."""
    ids = np.arange(len(values)) if groups is None else pd.factorize(groups)[0]
    totals, sizes = np.bincount(ids, weights=values), np.bincount(ids)
    means = bootstrap_statistic(lambda t, s: t.sum() / s.sum(), totals, sizes)
    return float(np.mean(values)), *compute_percentile_interval(means)


# region: compare_models
def compare_models(losses: dict, groups: Array | None = None) -> pd.DataFrame:
    """Return each model's mean loss, and its excess over the best."""
    best_losses = min(losses.values(), key=np.mean)
    rows = []
    for row_losses in losses.values():
        excess, low, high = bootstrap_mean(row_losses - best_losses, groups)
        rows.append((row_losses.mean(), excess, low, high))
    columns = ["loss", "excess_loss", "low", "high"]
    return pd.DataFrame(rows, index=list(losses), columns=columns)


def select_simplest_model(comparison: pd.DataFrame) -> str:
    """Return the first model whose interval reaches zero."""
    is_competitive = comparison["low"] <= 0
    return comparison.index[is_competitive][0]
    # endregion


def run_study(
    table: pd.DataFrame,
    question: Question,
    random_state: int = 0,
    *,
    verbose: bool = True,
) -> Study:
    """Select a model on three quarters of a table, and test on the rest."""

    def log_progress(message: str) -> None:
        if verbose:
            print(message, flush=True)

    checks.check_table(table, question)
    task = question.get_task(table)
    X, y = question.get_features(table), question.get_target(table)
    classes = question.get_classes(table)
    groups = find_groups(table, X, y, question)
    checks.check_sample_counts(y, groups, classes, question)
    strata = compute_strata(y, groups, task)
    train_indices, test_indices = expand_split(
        split_stratified(strata, random_state=random_state), groups
    )
    X_train, y_train = X.iloc[train_indices], y[train_indices]
    train_groups = groups[train_indices]
    _, first_indices = np.unique(train_groups, return_index=True)
    checks.check_features(
        X_train.iloc[first_indices],
        y_train[first_indices],
        question.get_feature_labels(table),
        question.trusted,
        classes,
    )

    strata = compute_strata(y_train, train_groups, task)
    cv = [
        expand_split(split, train_groups)
        for split in split_stratified_k_fold(strata, random_state=random_state)
    ]
    candidates = models.build_candidates(task, len(y_train))
    log_progress(
        f"Comparing {len(candidates)} {task} models on {len(y_train):,} rows"
    )
    losses = {name: np.empty(len(y_train)) for name in candidates}
    folds = models.iterate_fold_responses(candidates, X_train, y_train, cv)
    for fold_number, (indices, responses) in enumerate(folds, start=1):
        for name, response in responses.items():
            losses[name][indices] = question.compute_losses(
                y_train[indices], response
            )
        log_progress(f"Fold {fold_number} of {len(cv)} done")
    comparison = compare_models(losses, train_groups)
    model_name = select_simplest_model(comparison)

    log_progress(f"Fitting the {model_name} model, and testing it")
    model, baseline = (
        models.build_pipeline(candidates[name], X).fit(X_train, y_train)
        for name in (model_name, "baseline")
    )
    X_test, y_test = X.iloc[test_indices], y[test_indices]
    y_response = models.predict_response(model, X_test)
    baseline_response = models.predict_response(baseline, X_test)
    return Study(
        table=table.copy(),
        question=question,
        classes=classes,
        groups=groups,
        train_indices=train_indices,
        test_indices=test_indices,
        comparison=comparison,
        model_name=model_name,
        model=model,
        y_response=y_response,
        losses=question.compute_losses(y_test, y_response),
        baseline_losses=question.compute_losses(y_test, baseline_response),
    )
