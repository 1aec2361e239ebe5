import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_blobs
from sklearn.naive_bayes import GaussianNB
from sklearn.semi_supervised import SelfTrainingClassifier

from mlbook.unsupervised.self_training import fit_self_training, iterate_self_training


def fit(X, y):
    return GaussianNB().fit(X, y)


@given(st.integers(0, 999), st.integers(30, 90), st.integers(1, 4), st.floats(0.5, 0.99))
def test_agrees_with_scikit_learn(seed, n, d, threshold):
    X, y = make_blobs(n, d, cluster_std=4, random_state=seed)
    y_partial = np.where(np.arange(n) < 15, y, -1)
    sklearn_model = SelfTrainingClassifier(GaussianNB(), threshold=threshold, max_iter=None).fit(
        X, y_partial
    )
    model = fit_self_training(fit, X[:15], y[:15], X[15:], threshold)
    # The same rows in another order, so only rounding differs.
    assert model.predict_proba(X) == pytest.approx(sklearn_model.predict_proba(X), abs=1e-9)


def test_string_labels_are_kept_and_an_uncertain_sample_is_skipped():
    X, y = [[-3], [-1], [1], [3]], ["low", "low", "high", "high"]
    steps = iterate_self_training(fit, X, y, [[-2], [0], [2]])
    assert [labels.tolist() for _, _, labels in steps] == [y, [*y, "low", "high"]]


def test_a_single_class_takes_every_row():
    *_, (_, _, labels) = iterate_self_training(fit, [[0], [1]], [7, 7], [[5]])
    assert labels.tolist() == [7, 7, 7]


@pytest.mark.parametrize(
    ("X_unlabeled", "threshold", "message"),
    [([[1, 2]], 0.9, "columns"), ([[np.nan]], 0.9, "NaN"), ([[1]], 90, "threshold")],
)
def test_invalid_input_raises(X_unlabeled, threshold, message):
    with pytest.raises(ValueError, match=message):
        fit_self_training(fit, [[0], [1]], [0, 1], X_unlabeled, threshold)


def test_reordered_unlabeled_columns_raise():
    frame = pd.DataFrame({"a": [0, 1], "b": [2, 4]})
    with pytest.raises(ValueError, match="X_unlabeled's columns"):
        fit_self_training(fit, frame, [0, 1], frame[["b", "a"]])


def test_a_continuous_target_raises():
    with pytest.raises(ValueError, match="continuous"):
        fit_self_training(fit, [[0], [1]], [0.5, 1.7], [[2]])
