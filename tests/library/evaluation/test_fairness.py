import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from mlbook.evaluation.fairness import (
    apply_group_thresholds,
    compute_disparity,
    compute_group_rates,
)


@given(st.integers(0, 999), st.integers(100, 200), st.integers(1, 3))
def test_each_groups_rates_are_scikit_learns(seed, n, n_groups):
    rng = np.random.default_rng(seed)
    (y, y_pred), groups = rng.integers(2, size=(2, n)), rng.integers(n_groups, size=n)
    group_rates = compute_group_rates(y, y_pred, groups)
    assert list(group_rates) == list(range(n_groups))
    for group, rates in group_rates.items():
        pair = y[groups == group], y_pred[groups == group]
        precision, recall, _, _ = metrics.precision_recall_fscore_support(*pair, average=None)
        expected = {
            "base_rate": pair[0].mean(),
            "selection_rate": pair[1].mean(),
            "true_positive_rate": recall[1],
            "false_positive_rate": 1 - recall[0],
            "precision": precision[1],
            "accuracy": metrics.accuracy_score(*pair),
        }
        assert rates == pytest.approx(expected, abs=1e-12)  # ratios of the same counts


def test_an_undefined_rate_is_omitted_and_has_no_disparity():
    table = pd.DataFrame({"y": list("ynyn"), "y_pred": list("yynn"), "group": list("aabb")})
    group_rates = compute_group_rates(table.y, table.y_pred, table.group, pos_label="y")
    assert (
        compute_disparity(group_rates, "selection_rate"),
        compute_disparity(group_rates, "base_rate"),
    ) == (1, 0)
    with pytest.raises(ValueError, match="'precision' is undefined for group 'b'"):
        compute_disparity(group_rates, "precision")


def test_each_group_has_its_own_threshold():
    assert apply_group_thresholds([0.5] * 3, ["b", "a", "b"], {"a": 0.6, "b": 0.5}).tolist() == [
        1,
        0,
        1,
    ]
    with pytest.raises(ValueError, match="thresholds has no entry for"):
        apply_group_thresholds([0.5], ["c"], {"a": 0.6})


@pytest.mark.parametrize(
    ("y", "y_pred", "groups", "message"),
    [
        ([0, 1], [0.2, 0.8], "ab", "y_pred must hold class labels"),
        (["n", "y"], ["n", "y"], "ab", "pos_label"),
        ([1, 2], [1, 2], "ab", "pos_label"),
        ([1, 2], [0, 1], "ab", "two classes"),
        ([0, 1, 2], [0, 1, 2], "abc", "two classes"),
        ([0, 1], [0, 1], "a", "groups has 1"),
        ([0, 1], [0, 1], ["a", None], "missing"),
    ],
)
def test_bad_input(y, y_pred, groups, message):
    with pytest.raises(ValueError, match=message):
        compute_group_rates(y, y_pred, list(groups))


@pytest.mark.parametrize("classes", [(1, 2), (-1, 1), ("yes", "no")])
def test_rates_do_not_depend_on_the_label_encoding(classes):
    y_true, y_pred, groups = np.random.default_rng(0).integers(2, size=(3, 50))
    labels = np.array(classes)
    actual = compute_group_rates(labels[y_true], labels[y_pred], groups, pos_label=classes[1])
    assert actual == compute_group_rates(y_true, y_pred, groups)


@pytest.mark.parametrize("classes", [(1, 2), (-1, 1), ("no", "yes")])
@pytest.mark.parametrize("convert", [np.array, list, pd.Series])
def test_the_listing_takes_the_greater_label_as_positive(classes, convert):
    y_true, y_pred, groups = np.random.default_rng(0).integers(2, size=(3, 50))
    labels, names = np.array(classes), np.array(["a", "b"])[groups]
    columns = [convert(column.tolist()) for column in (labels[y_true], labels[y_pred], names)]
    assert compute_group_rates.__wrapped__(*columns) == compute_group_rates(y_true, y_pred, names)


def test_the_listing_rejects_predictions_in_another_encoding():
    with pytest.raises(ValueError, match="two classes"):
        compute_group_rates.__wrapped__([1, 2], [0, 1], ["a", "a"])


def test_the_threshold_listing_accepts_lists_and_rejects_an_unknown_group():
    apply_unchecked = apply_group_thresholds.__wrapped__
    assert apply_unchecked([0.5, 0.5], ["b", "a"], {"a": 0.6, "b": 0.5}).tolist() == [1, 0]
    with pytest.raises(KeyError, match="c"):
        apply_unchecked([0.5], ["c"], {"a": 0.6})
