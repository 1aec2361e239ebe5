import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, ParameterGrid

from mlbook.evaluation import selection as s
from mlbook.evaluation.metrics import mean_squared_error, r2_score
from mlbook.evaluation.splitting import split_group_k_fold, split_k_fold
from mlbook.supervised.regularization import fit_ridge
from support.random_problems import regression

PARAM_GRID = {"alpha": [0.1, 10, 1000]}
CANDIDATES = s.expand_grid(PARAM_GRID)


def test_the_grid_matches_scikit_learn():
    param_grid = {"a": [1, 2], "b": ["x", "y", "z"]}
    assert s.expand_grid(param_grid) == list(ParameterGrid(param_grid))


def test_sampled_candidates_are_distinct_and_reproducible():
    distributions = {"alpha": lambda rng: rng.uniform()}
    candidates = s.sample_parameters(distributions, 5)
    assert len({params["alpha"] for params in candidates}) == 5
    assert candidates == s.sample_parameters(distributions, 5)
    assert candidates != s.sample_parameters(distributions, 5, random_state=1)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("metric", "scoring", "sign"),
    [(mean_squared_error, "neg_mean_squared_error", -1), (r2_score, "r2", 1)],
)
def test_search_matches_scikit_learn_in_both_directions(seed, metric, scoring, sign):
    X, y, X_new = regression(seed)
    cv = split_k_fold(len(y), 3)
    result = s.fit_search(fit_ridge, X, y, metric, CANDIDATES, iter(cv), greater_is_better=sign > 0)
    reference = GridSearchCV(Ridge(), PARAM_GRID, scoring=scoring, cv=cv).fit(X, y)
    # Ridge has an exact solution, so only rounding differs.
    assert_allclose(sign * result.mean_test_score_, reference.cv_results_["mean_test_score"])
    assert result.best_params_ == reference.best_params_
    assert_allclose(result.predict(X_new), reference.predict(X_new))


def test_a_search_and_its_best_estimator_refuse_reordered_columns():
    X, y, _ = regression(0)
    frame = pd.DataFrame({"a": X[:, 0], "b": y})
    result = s.fit_search(fit_ridge, frame, y, r2_score, CANDIDATES, greater_is_better=True)
    for model in [result, result.best_estimator_]:
        assert r2_score(y, model.predict(frame)) > 0.99
        with pytest.raises(ValueError, match="expected the order"):
            model.predict(frame[["b", "a"]])


@pytest.mark.parametrize("is_grouped", [False, True])
def test_nested_scores_match_a_search_inside_each_fold(is_grouped):
    X, y, _ = regression(1)
    groups = np.arange(len(y)) // (3 if is_grouped else 1)
    expected = []
    for train, test in split_group_k_fold(groups, 3):
        reference = GridSearchCV(Ridge(), PARAM_GRID, cv=split_group_k_fold(groups[train], 3))
        expected.append(reference.fit(X[train], y[train]).score(X[test], y[test]))
    options = {"groups": groups if is_grouped else None, "greater_is_better": True}
    for features in [X, pd.DataFrame(X)]:
        actual = s.score_nested_folds(fit_ridge, features, y, r2_score, CANDIDATES, 3, **options)
        assert_allclose(actual, expected)


@pytest.mark.parametrize("search", [s.fit_search, s.score_nested_folds])
@pytest.mark.parametrize(
    ("metric", "candidates", "message"),
    [
        (r2_score, [], "non-empty list"),
        (r2_score, PARAM_GRID, "expand_grid"),
        (lambda *_: np.nan, CANDIDATES, "NaN"),
    ],
)
def test_bad_input_is_named(search, metric, candidates, message):
    X, y, _ = regression(0)
    with pytest.raises(ValueError, match=message):
        search(fit_ridge, X, y, metric, candidates, greater_is_better=True)


def test_a_string_is_not_expanded_into_its_letters():
    with pytest.raises(ValueError, match=r"param_grid\['kernel'\] must be a list"):
        s.expand_grid({"kernel": "rbf"})
