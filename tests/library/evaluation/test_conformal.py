from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression, LogisticRegression

from mlbook.evaluation.conformal import (
    compute_conformal_quantile,
    fit_conformal_classifier,
    fit_conformal_regressor,
)
from mlbook.supervised.logistic import fit_softmax

# Coverage holds for any estimator, so these two are deliberately inaccurate.
REGRESSOR = SimpleNamespace(predict=lambda X: np.asarray(X)[:, 0])
CLASSIFIER = SimpleNamespace(classes_=np.array(["a", "b", "c"]), predict_proba=np.asarray)


@given(st.integers(20, 120), st.integers(1, 95))
def test_leaving_each_score_out_covers_the_smallest_sufficient_proportion(n, percent):
    scores = np.random.default_rng(n).permutation(n)
    covered_count = sum(
        score <= compute_conformal_quantile(np.delete(scores, i), percent / 100)
        for i, score in enumerate(scores)
    )
    assert 100 * (covered_count - 1) < n * percent <= 100 * covered_count


def test_rounding_does_not_widen_the_bound():
    assert compute_conformal_quantile(np.arange(1, 100), 0.55) == 55


@pytest.mark.parametrize("coverage", [0.5, 0.9])
def test_intervals_and_sets_cover_as_stated(coverage):
    rng, interval_hits, set_hits = np.random.default_rng(0), [], []
    for _ in range(500):
        X, y = rng.dirichlet(np.ones(3), 119), rng.standard_cauchy(119)
        low, high = fit_conformal_regressor(REGRESSOR, X[:19], y[:19], coverage).predict_interval(
            X[19:]
        )
        interval_hits.append((low <= y[19:]) & (y[19:] <= high))
        class_indices = rng.integers(3, size=119)
        sets = fit_conformal_classifier(
            CLASSIFIER, X[:19], CLASSIFIER.classes_[class_indices[:19]], coverage
        )
        set_hits.append(sets.predict_sets(X[19:])[np.arange(100), class_indices[19:]])
    # The standard error is at most 0.0054; a rank off by one would miss by 0.05.
    assert [np.mean(interval_hits), np.mean(set_hits)] == pytest.approx([coverage] * 2, abs=0.02)


def test_tied_probabilities_are_kept():
    X = [[0.7, 0.2, 0.1]] * 9
    assert fit_conformal_classifier(CLASSIFIER, X, ["b"] * 9).predict_sets(X[:1]).tolist() == [
        [True, True, False]
    ]


def test_bad_input():
    with pytest.raises(ValueError, match="8 calibration samples in X are too few"):
        fit_conformal_regressor(REGRESSOR, np.ones((8, 1)), np.arange(8))
    with pytest.raises(ValueError, match="1 calibration samples in X are too few"):
        fit_conformal_classifier(CLASSIFIER, [[1, 0, 0]], ["a"])
    with pytest.raises(ValueError, match="coverage must be"):
        compute_conformal_quantile(np.arange(8), 90)
    with pytest.raises(ValueError, match="X has 2, y has 1"):
        fit_conformal_regressor(REGRESSOR, [[0], [1]], [0])
    for unknown in ("z", 0):
        with pytest.raises(ValueError, match="not in estimator"):
            fit_conformal_classifier(CLASSIFIER, [[1, 0, 0]], [unknown])


def test_the_quantile_is_infinite_for_too_few_scores():
    assert compute_conformal_quantile(np.arange(8), 0.9) == np.inf
    assert compute_conformal_quantile(np.arange(9), 0.9) == 8


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("fit", [LogisticRegression().fit, fit_softmax])
@pytest.mark.parametrize("classes", [(1, 2), ("ham", "spam")])
def test_sets_from_a_data_frame_cover_the_true_class(fit, classes):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(2200, 2)), columns=["a", "b"])
    class_indices = (3 * X["a"] + rng.normal(size=2200) > 0).to_numpy(int)
    y = pd.Series(np.array(classes)[class_indices])
    model = fit_conformal_classifier(fit(X[:200], y[:200]), X[200:1200], y[200:1200])
    sets = model.predict_sets(X[1200:])
    # Three standard errors, from 1,000 calibration and 1,000 test samples.
    assert sets[np.arange(1000), class_indices[1200:]].mean() == pytest.approx(0.9, abs=0.04)
    assert sets.sum(axis=1).mean() < 1.2
    with pytest.raises(ValueError, match="expected the order"):
        model.predict_sets(X[["b", "a"]])


def test_an_unsuitable_estimator_is_refused():
    X, y = np.arange(20.0)[:, None], np.arange(20) % 2
    with pytest.raises(ValueError, match="no predict_proba"):
        fit_conformal_classifier(LinearRegression().fit(X, y), X, y)
    with pytest.raises(ValueError, match="no classes_"):
        fit_conformal_classifier(LogisticRegression(), X, y)
    with pytest.raises(ValueError, match="must be a fitted regressor"):
        fit_conformal_regressor(LogisticRegression().fit(X, y), X, y)
    with pytest.raises(ValueError, match="must return a 1-D array"):
        fit_conformal_regressor(LinearRegression().fit(X, y[:, None]), X, y)
