"""Find the rows that are not independent, and keep them in one split."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from mlbook.evaluation.splitting import Split
from mlbook.practice.question import Question
from mlbook.validation import Array


def find_duplicates(X: pd.DataFrame, y: Array) -> Array:
    """Return an ID for each row, shared by rows that may be copies."""
    ids = pd.factorize(pd.util.hash_pandas_object(X, index=False))[0]
    # Copies share a target. If most rows repeat and their targets often
    # differ, they are independent samples of a few discrete features.
    targets = pd.Series(y).groupby(ids)
    is_conflicting = targets.nunique()[targets.size() > 1] > 1
    if targets.ngroups < len(y) / 2 and is_conflicting.mean() > 0.2:
        return np.arange(len(y))
    return ids


def find_groups(
    table: pd.DataFrame, X: pd.DataFrame, y: Array, question: Question
) -> Array:
    """Return an ID for each row, shared by duplicates and within a group."""
    duplicate_ids = np.arange(len(y))
    if question.group_duplicates:
        duplicate_ids = find_duplicates(X, y)
    if question.group is None:
        return duplicate_ids
    group_ids = pd.factorize(table[question.group])[0]
    # Each row is an edge from its group to its set of duplicates, so groups
    # that share a duplicate fall in the same connected component.
    edges = group_ids, len(y) + duplicate_ids
    graph = coo_array((np.ones(len(y)), edges), shape=(2 * len(y),) * 2)
    components = connected_components(graph, directed=False)[1][group_ids]
    largest_size = np.bincount(components).max()
    if largest_size > max(len(y) // 4, int(np.bincount(group_ids).max())):
        raise ValueError(
            f"Rows with equal features link {largest_size} of {len(y)} rows "
            f"across the groups of {question.group!r}, so no split separates "
            "them. Remove the copies with table.drop_duplicates(subset=...), "
            "or pass group_duplicates=False if they are independent samples."
        )
    return pd.factorize(components)[0]


def compute_strata(y: Array, groups: Array, task: str) -> Array:
    """Return each group's rarest class, in order of group ID."""
    if task == "regression":
        return np.zeros(len(np.unique(groups)), dtype=int)
    class_counts = pd.Series(np.bincount(y)[y])
    return y[class_counts.groupby(groups).idxmin()]


def expand_split(group_split: Split, groups: Array) -> Split:
    """Convert a split of the sorted group IDs to a split of their rows."""
    is_train = np.isin(groups, np.unique(groups)[group_split[0]])
    return np.flatnonzero(is_train), np.flatnonzero(~is_train)
