import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import calibration, metrics
from sklearn.linear_model import RidgeClassifier

from mlbook.evaluation.calibration import (
    brier_score_loss,
    calibration_curve,
    compute_calibration_error,
    fit_platt,
)


@given(st.integers(0, 999), st.integers(1, 200), st.integers(1, 15))
def test_curve_and_brier_score_agree_with_scikit_learn(seed, n, n_bins):
    rng = np.random.default_rng(seed)
    y_prob = np.r_[0, 1, rng.random(n)]
    y = (rng.random(n + 2) < y_prob).astype(int)
    prob_true, prob_pred, counts = calibration_curve(y, y_prob, n_bins)
    # The same sums, so only rounding differs.
    expected = np.array(calibration.calibration_curve(y, y_prob, n_bins=n_bins, strategy="uniform"))
    assert np.array([prob_true, prob_pred]) == pytest.approx(expected, abs=1e-12)
    assert counts.sum() == n + 2
    assert brier_score_loss(y, y_prob) == pytest.approx(
        metrics.brier_score_loss(y, y_prob), abs=1e-12
    )


@given(st.integers(0, 999), st.integers(20, 200), st.floats(0, 6))
def test_platt_agrees_with_scikit_learn(seed, n, separation):
    y = np.arange(n) % 3 == 0
    X = np.random.default_rng(seed).normal(size=(n, 2)) + separation * y[:, None]
    indices = np.arange(n)
    sklearn_model = calibration.CalibratedClassifierCV(
        RidgeClassifier(), cv=[(indices, indices)]
    ).fit(X, y)
    scores = RidgeClassifier().fit(X, y).decision_function(X)
    # scikit-learn stops at a gradient of 1e-6, on a loss that can be very flat.
    expected = sklearn_model.predict_proba(X)[:, 1]
    assert fit_platt(scores, y).transform(scores) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("scale", [1e-9, 1, 1e12])
def test_platt_recovers_the_true_probabilities_in_any_units(scale):
    rng = np.random.default_rng(0)
    z = rng.normal(0, 2, 5000)
    y_prob = 1 / (1 + np.exp(-z))
    y, scores = np.where(rng.random(5000) < y_prob, "ill", "well"), (z + 100) * scale
    # Two parameters from 5,000 rows leave a standard error near 0.01.
    assert fit_platt(scores, y, "ill").transform(scores) == pytest.approx(y_prob, abs=0.03)


def test_platt_smooths_the_targets_of_a_small_sample():
    assert fit_platt([-1, 1], [0, 1]).transform([-1, 1]) == pytest.approx([1 / 3, 2 / 3])
    assert fit_platt([1, 2, 3], [0, 0, 0]).transform([9]) == pytest.approx(1 / 5)
    assert fit_platt([0.1] * 6, [0, 1] * 3).transform([9]) == pytest.approx(1 / 2)


def test_calibration_error_by_hand():
    error = compute_calibration_error([1, 1, 0, 0], [0.9, 0.9, 0.9, 0.1])
    assert error == pytest.approx(3 / 4 * (0.9 - 2 / 3) + 1 / 4 * 0.1)


@pytest.mark.parametrize("metric", [calibration_curve, brier_score_loss])
@pytest.mark.parametrize(
    ("y", "y_prob", "message"),
    [
        ([0, 1], [0, 2], "probabilities"),
        ([0, 1], [0, np.nan], "NaN"),
        ([0, 1], [0], "y_true has 2, y_prob has 1"),
        ([0, 1, 2], [0, 1, 1], "two classes"),
        ([0.3, 0.8], [0, 1], "continuous"),
        (["no", "no"], [0, 1], "pos_label"),
        ([0, 1], [[1, 0], [0, 1]], "y_prob must be a non-empty 1-D"),
    ],
)
def test_bad_input(metric, y, y_prob, message):
    with pytest.raises(ValueError, match=message):
        metric(y, y_prob)


@pytest.mark.parametrize("classes", [(1, 2), (-1, 1), (False, True), ("benign", "malignant")])
def test_results_do_not_depend_on_the_label_encoding(classes):
    rng = np.random.default_rng(0)
    y_prob = rng.random(200)
    y = (rng.random(200) < y_prob).astype(int)
    labels = pd.Series(np.array(classes)[y], index=rng.permutation(200))
    for metric in (brier_score_loss, compute_calibration_error):
        expected = pytest.approx(metric(y, y_prob))
        assert metric(labels, y_prob) == expected
        assert metric(labels, 1 - y_prob, pos_label=classes[0]) == expected
    assert fit_platt(y_prob, labels) == fit_platt(y_prob, y)


def test_an_unknown_pos_label_is_refused():
    with pytest.raises(ValueError, match="pos_label=0"):
        fit_platt([0.1, 0.9], [1, 2], pos_label=0)
