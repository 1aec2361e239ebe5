"""The learners handle degenerate and invalid input consistently."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mlbook.supervised.discriminant import fit_lda
from mlbook.supervised.linear_regression import fit_least_squares
from mlbook.supervised.logistic import fit_logistic, fit_softmax
from mlbook.supervised.naive_bayes import fit_gaussian_bayes, fit_multinomial_bayes
from mlbook.supervised.neighbors import fit_neighbor_classifier, fit_neighbor_regressor
from mlbook.supervised.perceptron import fit_perceptron
from mlbook.supervised.regularization import fit_lasso, fit_ridge

REGRESSORS = [fit_least_squares, fit_ridge, fit_lasso, fit_neighbor_regressor]
BINARY = [fit_perceptron, fit_logistic]
TRANSLATION_INVARIANT = [fit_softmax, fit_neighbor_classifier, fit_gaussian_bayes, fit_lda]
CLASSIFIERS = [*BINARY, *TRANSLATION_INVARIANT, fit_multinomial_bayes]

y = np.arange(20) % 2
X = 5 * np.eye(2)[y] + np.random.default_rng(0).uniform(size=(20, 2))
DEGENERATE = {
    "constant": np.c_[X, np.full(20, 0.1), np.zeros(20)],
    "collinear": np.c_[X, X, X @ [0.3, 0.7]],
    "repeated": X[y],
    "huge": X * 1e90,
    "huge and collinear": np.c_[X, X] * 1e90,
    "wide": np.tile(X, 15),
}


@pytest.mark.parametrize("name", DEGENERATE)
@pytest.mark.parametrize("fit", CLASSIFIERS)
def test_degenerate_features_are_classified(fit, name):
    assert_array_equal(fit(DEGENERATE[name], y).predict(DEGENERATE[name]), y)


@pytest.mark.parametrize("name", DEGENERATE)
@pytest.mark.parametrize("fit", REGRESSORS)
def test_degenerate_features_are_regressed(fit, name):
    # The features are the target plus noise of up to a fifth of its range.
    assert_allclose(fit(DEGENERATE[name], 100 * y).predict(DEGENERATE[name]), 100 * y, atol=20)


@pytest.mark.parametrize("fit", [*REGRESSORS, fit_logistic, *TRANSLATION_INVARIANT])
def test_a_large_offset_changes_no_prediction(fit):
    # Near 1e9 a float holds seven decimal places.
    assert_allclose(fit(X + 1e9, y).predict(X + 1e9), fit(X, y).predict(X), atol=1e-6)


@pytest.mark.parametrize("fit", CLASSIFIERS)
def test_lists_frames_and_string_labels(fit):
    labels = ["no", "sí"] * 10
    assert fit(X.tolist(), labels).predict(X.tolist()).tolist() == labels
    assert fit(pd.DataFrame(X), pd.Series(labels)).predict(pd.DataFrame(X)).tolist() == labels
    with pytest.raises(ValueError, match="mixes"):
        fit(X, pd.Series(["no", 1] * 10))


@pytest.mark.parametrize("fit", REGRESSORS + CLASSIFIERS)
def test_a_target_with_one_value(fit):
    if fit in BINARY:
        with pytest.raises(ValueError, match="two classes"):
            fit(X, [7] * 20)
    else:
        assert_allclose(fit(X, [7] * 20).predict(X), 7)


@pytest.mark.parametrize("fit", REGRESSORS + CLASSIFIERS)
def test_bad_inputs_are_named(fit):
    for features, target, message in [
        (X * np.nan, y, "X contains NaN"),
        (X, y * np.nan, "y contains NaN"),
        (X * 1e200, y, "scale them"),
        (X, y[1:], "X has 20, y has 19"),
        (X[:, 0], y, "2-D"),
    ]:
        with pytest.raises(ValueError, match=message):
            fit(features, target)
    with pytest.raises(ValueError, match="columns"):
        fit(X, y).predict(X[:, :1])


@pytest.mark.parametrize("fit", REGRESSORS + CLASSIFIERS)
def test_reordered_columns_are_refused(fit):
    frame = pd.DataFrame(X, columns=["a", "b"])
    with pytest.raises(ValueError, match=r"expected the order \['a', 'b'\]"):
        fit(frame, y).predict(frame[["b", "a"]])


@pytest.mark.parametrize("fit", CLASSIFIERS)
def test_a_continuous_target_is_refused(fit):
    with pytest.raises(ValueError, match="y must hold class labels"):
        fit(X, X[:, 0])
    with pytest.raises(ValueError, match="y looks continuous"):
        fit(np.tile(X, (2, 1)), np.arange(40))
