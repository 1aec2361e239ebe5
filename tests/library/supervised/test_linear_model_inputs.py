"""Data frames, label encodings and invalid data, across the linear models."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mlbook.supervised import linear_regression, logistic, perceptron, regularization

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame(RNG.normal(size=(60, 3)), columns=["a", "b", "c"], index=RNG.permutation(60))
TARGET = FRAME @ [1, -2, 3] + RNG.normal(size=60)
LABELS = (TARGET > 0).astype(int)

REGRESSORS = [
    linear_regression.fit_least_squares,
    partial(linear_regression.fit_polynomial, degree=2),
    regularization.fit_ridge,
    partial(regularization.fit_lasso, alpha=0.01),
    lambda X, y: next(regularization.iterate_lasso(X, y, 0.01)),
    lambda X, y: next(regularization.iterate_lasso_gram(X, y, 0.01)),
]
CLASSIFIERS = [
    logistic.fit_logistic,
    logistic.fit_softmax,
    lambda X, y: list(logistic.iterate_logistic(X, y, 1, 1, 5))[-1][0],
    perceptron.fit_perceptron,
    lambda X, y: list(perceptron.iterate_perceptron(X, y, 2))[-1][1],
]


@pytest.mark.parametrize("fit", REGRESSORS + CLASSIFIERS)
def test_data_frames_match_arrays_and_must_keep_their_columns(fit):
    model, X = fit(FRAME, LABELS), FRAME.to_numpy()
    assert_allclose(model.predict(FRAME), fit(X, LABELS.to_numpy()).predict(X))
    with pytest.raises(ValueError, match="expected the order"):
        model.predict(FRAME[["c", "b", "a"]])
    with pytest.raises(ValueError, match="2 columns"):
        model.predict(X[:, :2])


@pytest.mark.parametrize("fit", REGRESSORS + CLASSIFIERS)
def test_nan_and_unequal_lengths_raise(fit):
    with pytest.raises(ValueError, match="X contains NaN"):
        fit(FRAME.where(FRAME < 2), LABELS)
    with pytest.raises(ValueError, match="X contains NaN"):
        fit(FRAME, LABELS).predict([[0, np.nan, 0]])
    with pytest.raises(ValueError, match="y has 59"):
        fit(FRAME, LABELS.iloc[1:])


@pytest.mark.parametrize("fit", CLASSIFIERS)
@pytest.mark.parametrize("classes", [[1, 2], [-1, 1], [False, True], ["ham", "spam"]])
def test_label_values_do_not_change_predictions(fit, classes):
    expected = np.array(classes)[fit(FRAME, LABELS).predict(FRAME)]
    assert_array_equal(fit(FRAME, [classes[i] for i in LABELS]).predict(FRAME), expected)


@pytest.mark.parametrize("fit", CLASSIFIERS)
@pytest.mark.parametrize("y", [TARGET, np.arange(60)])
def test_classifiers_refuse_continuous_targets(fit, y):
    with pytest.raises(ValueError, match="continuous"):
        fit(FRAME, y)


def test_diagnostics_refuse_reordered_columns():
    reordered = FRAME[["c", "b", "a"]]
    with pytest.raises(ValueError, match="X_new's columns"):
        linear_regression.compute_leverage(FRAME, reordered)
    with pytest.raises(ValueError, match="X_new's columns"):
        linear_regression.compute_prediction_interval(FRAME, TARGET, reordered)
