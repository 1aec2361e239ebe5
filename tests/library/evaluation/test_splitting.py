import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.compose import make_column_transformer
from sklearn.linear_model import Ridge
from sklearn.metrics import roc_auc_score as sklearn_roc_auc_score
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline

from mlbook.evaluation import splitting as s
from mlbook.evaluation.metrics import mean_squared_error, r2_score, roc_auc_score
from mlbook.supervised.regularization import fit_ridge
from support.random_problems import classification, regression, seeds


def test_set_sizes_for_a_thousand_samples():
    remaining, test = s.split_indices(1000)
    train, validation = s.split_indices(len(remaining), 1 / 3)
    assert (len(train), len(validation), len(test)) == (500, 250, 250)
    assert [(len(a), len(b)) for a, b in s.split_k_fold(len(remaining))] == [(600, 150)] * 5


@given(seeds, st.integers(2, 10), st.floats(0.1, 0.9))
def test_splits_partition_the_samples_and_keep_class_proportions(seed, n_splits, test_size):
    y = classification(seed)[1]
    n = len(y)
    shuffled = s.split_k_fold(n, n_splits, seed)
    stratified = s.split_stratified_k_fold(y, n_splits, seed)
    split = s.split_stratified(y, test_size, seed)
    for folds in [shuffled, stratified]:
        assert sorted(np.concatenate([test for _, test in folds])) == list(range(n))
        assert np.ptp([len(test) for _, test in folds]) <= 1
    for train, test in [*shuffled, *stratified, split, s.split_indices(n, test_size, seed)]:
        assert sorted([*train, *test]) == list(range(n))
    assert len(split[1]) == round(n * test_size)
    for label in set(y):
        assert np.ptp([np.sum(y[test] == label) for _, test in stratified]) <= 1
        assert abs(np.sum(y[split[1]] == label) - np.mean(y == label) * len(split[1])) < 1


def test_random_state_determines_the_split():
    y = np.repeat([0, 1, 2], 50)
    test = s.split_stratified(y, 0.3, random_state=1)[1]
    assert np.bincount(y[test]).tolist() == [15, 15, 15]
    assert_array_equal(test, s.split_stratified(y, 0.3, random_state=1)[1])
    assert set(test) != set(s.split_stratified(y, 0.3, random_state=2)[1])


@given(seeds)
def test_a_group_is_tested_once_and_never_in_both_sets(seed):
    groups = np.random.default_rng(seed).choice(list("abcdefgh"), 60)
    folds = s.split_group_k_fold(groups, 3, seed)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(60))
    for train, test in folds:
        assert set(groups[train]) == set(groups) - set(groups[test])


@given(seeds)
def test_scores_match_scikit_learn_on_the_same_folds(seed):
    X, y, _ = regression(seed)
    # Ridge has an exact solution, so only rounding differs.
    expected = cross_val_score(Ridge(), X, y, cv=s.split_k_fold(len(y)))
    assert_allclose(s.score_folds(fit_ridge, X.tolist(), y, r2_score), expected)


def test_cv_is_a_count_or_any_iterable_of_splits():
    X, y, _ = regression(0)
    assert len(s.score_folds(fit_ridge, X, y, r2_score, np.int64(3))) == 3
    expected = cross_val_score(Ridge(), X, y, cv=4)
    assert_allclose(s.score_folds(fit_ridge, X, y, r2_score, KFold(4).split(X)), expected)


def test_a_data_frame_reaches_the_learner_with_its_column_names():
    X, y, _ = regression(0)
    frame = pd.DataFrame({"name": "a", "size": X[:, 0]}, index=np.arange(len(y))[::-1])
    model = make_pipeline(make_column_transformer(("passthrough", ["size"])), Ridge())
    actual = s.score_folds(model.fit, frame, pd.Series(y, frame.index), r2_score)
    assert_allclose(actual, s.score_folds(fit_ridge, X[:, :1], y, r2_score))


def score_ridge(metric=mean_squared_error, cv=2, y=(1, 2, 4)):
    return s.score_folds(fit_ridge, [[1], [2], [3]], y, metric, cv)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: s.split_indices(10, 25), "test_size must be"),
        (lambda: s.split_indices(np.eye(4), np.ones(4)), r"such as len\(y\)"),
        (lambda: s.split_stratified([0, 1], 0.01), "empty"),
        (lambda: s.split_stratified([0.1, 0.2, 0.3, 0.4]), "continuous"),
        (lambda: s.split_k_fold(3, 4), "n_splits=4 exceeds the 3 samples"),
        (lambda: s.split_k_fold(3, 1), "n_splits must be"),
        (lambda: s.split_stratified_k_fold([0, 1]), "exceeds the 2 samples"),
        (lambda: s.split_group_k_fold(list("aabb"), 3), "exceeds the 2 groups"),
        (lambda: score_ridge(y=[1, 2]), "X has 3, y has 2"),
        (lambda: score_ridge(cv=[]), "no splits"),
        (lambda: score_ridge(cv=KFold()), r"splitter\.split"),
        (lambda: score_ridge(metric=lambda *_: np.nan), "result of metric contains NaN"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("metric", [roc_auc_score, sklearn_roc_auc_score])
def test_a_metric_of_scores_is_not_given_predicted_labels(metric):
    X, y = np.arange(20.0)[:, None], np.arange(20) % 2
    with pytest.raises(ValueError, match="metric expects y_score"):
        s.score_folds(fit_ridge, X, y, metric)
