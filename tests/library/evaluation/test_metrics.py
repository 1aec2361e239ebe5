import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics as reference

from mlbook.evaluation import metrics as m
from support.random_problems import classification, regression, seeds

# The formulas are the same as scikit-learn's, so the default tolerances cover rounding alone.

BINARY_METRICS = [m.precision_score, m.recall_score, m.f1_score]
LABEL_PAIRS = [(0, 1), (1, 2), (-1, 1), (False, True), (2.0, 4.0), ("benign", "malignant")]


def make_binary_problem(seed, classes):
    """Return y_true, y_pred, and scores with ties."""
    X, y, _ = classification(seed, 2)
    labels = np.array(classes)
    y_pred = labels[np.random.default_rng(seed).integers(2, size=len(y))]
    return labels[(y == "ant").astype(int)], y_pred, X[:, 0].round(seed % 3)


@given(seeds)
def test_multiclass_metrics_match_scikit_learn(seed):
    y_true = classification(seed)[1]
    y_pred = np.random.default_rng(seed).choice(["ant", "emu", "yak"], len(y_true))
    expected = reference.accuracy_score(y_true, y_pred)
    assert m.accuracy_score(pd.Series(y_true), y_pred.tolist()) == expected
    expected = reference.confusion_matrix(y_true, y_pred)
    assert_array_equal(m.confusion_matrix(y_true, y_pred), expected)
    expected = reference.f1_score(y_true, y_pred, average="macro")
    assert_allclose(m.compute_macro_f1(y_true, y_pred), expected)


@pytest.mark.parametrize("classes", LABEL_PAIRS)
@pytest.mark.parametrize("metric", BINARY_METRICS)
def test_binary_metrics_match_scikit_learn_or_require_pos_label(metric, classes):
    y_true, y_pred, _ = make_binary_problem(0, classes)
    reference_metric = getattr(reference, metric.__name__)
    for label in classes:
        expected = reference_metric(y_true, y_pred, pos_label=label)
        assert_allclose(metric(y_true, y_pred, pos_label=label), expected)
    if classes[1] == 1:
        assert_allclose(metric(y_true, y_pred), reference_metric(y_true, y_pred))
    else:
        with pytest.raises(ValueError, match="pass pos_label"):
            metric(y_true, y_pred)


@given(seeds)
def test_scores_belong_to_the_greater_label_unless_pos_label_is_given(seed):
    classes = LABEL_PAIRS[seed % len(LABEL_PAIRS)]
    y_true, _, y_score = make_binary_problem(seed, classes)
    assert_allclose(m.roc_auc_score(y_true, y_score), reference.roc_auc_score(y_true, y_score))
    for pos_label, label in [(None, classes[1]), (classes[0], classes[0])]:
        expected = reference.roc_curve(y_true == label, y_score, drop_intermediate=False)
        assert_allclose(m.roc_curve(y_true, y_score, pos_label), expected)
        actual = m.precision_recall_curve(y_true, y_score, pos_label)
        expected = reference.precision_recall_curve(y_true == label, y_score)
        assert_allclose(np.concatenate(actual), np.concatenate(expected))


@pytest.mark.parametrize("classes", LABEL_PAIRS)
def test_a_perfect_ranking_has_an_auc_of_one(classes):
    assert m.roc_auc_score(pd.Series(classes[::-1]), [0.9, 0.1]) == 1


@given(seeds)
def test_regression_metrics_match_scikit_learn(seed):
    X, y, _ = regression(seed)
    for metric in [
        m.mean_squared_error,
        m.root_mean_squared_error,
        m.mean_absolute_error,
        m.r2_score,
    ]:
        assert_allclose(metric(y, X[:, 0]), getattr(reference, metric.__name__)(y, X[:, 0]))


def test_predicting_no_positives_scores_zero():
    y_true, y_pred = [0, 0, 1], [0, 0, 0]
    assert m.count_outcomes(y_true, y_pred) == (0, 0, 1, 2)
    assert [metric(y_true, y_pred) for metric in BINARY_METRICS] == [0, 0, 0]


@pytest.mark.parametrize(
    ("metric", "arguments", "message"),
    [
        (m.accuracy_score, (["0", "1"], [0, 1]), "both hold strings"),
        (m.accuracy_score, ([0, 1], [0.2, 0.9]), "y_pred must hold class labels"),
        (m.accuracy_score, ([0, 1], [0]), "y_true has 2, y_pred has 1"),
        (m.f1_score, ([0, 0, 1, 1, 2, 2], [2, 2, 1, 1, 0, 0]), "compute_macro_f1"),
        (m.f1_score, ([0, 0], [0, 0]), "pos_label=1 is not among"),
        (m.precision_score, ([-1, 1], [0, 1]), "3 classes"),
        (m.recall_score, (["a", "b"], ["a", "b"], "c"), "pos_label='c'"),
        (m.recall_score, ([0, 1], [0, 1], None), "pos_label must be one class label"),
        (m.roc_auc_score, ([1, 1], [0.2, 0.9]), "exactly two classes"),
        (m.roc_auc_score, ([0, 1, 2], [0.2, 0.5, 0.9]), "exactly two classes"),
        (m.roc_auc_score, ([1, 2], [0.2, 0.9], 0), "pos_label=0"),
        (m.roc_auc_score, ([0, 1], [0.2, np.nan]), "y_score contains NaN"),
        (m.roc_auc_score, ([0, 1], [[0.8, 0.2], [0.1, 0.9]]), "y_score must be a non-empty 1-D"),
        (m.mean_squared_error, ([0, 1], [[0], [1]]), "1-D"),
        (m.mean_squared_error, ([0], [1e200]), "scale"),
        (m.r2_score, ([0.1] * 3, [1, 2, 3]), "y_true is constant"),
    ],
)
def test_an_undefined_score_is_an_error(metric, arguments, message):
    with pytest.raises(ValueError, match=message):
        metric(*arguments)
