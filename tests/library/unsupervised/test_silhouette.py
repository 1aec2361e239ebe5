import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from mlbook.unsupervised.silhouette import silhouette_samples, silhouette_score


@given(st.integers(0, 999), st.integers(10, 300), st.integers(1, 5), st.integers(2, 8))
def test_agrees_with_scikit_learn(seed, n, d, k):
    rng = np.random.default_rng(seed)
    X, labels = rng.normal(size=(n, d)), np.r_[0, 1, rng.integers(k, size=n - 2)]
    # scikit-learn's shortcut for distances loses digits between close rows.
    assert silhouette_samples(X, labels) == pytest.approx(
        metrics.silhouette_samples(X, labels), abs=1e-7
    )


def test_by_hand_with_string_labels():
    assert silhouette_score([[0], [1], [5]], ["a", "a", "b"]) == pytest.approx((0.8 + 0.75) / 3)


def test_identical_rows_score_zero():
    assert silhouette_samples(np.ones((4, 2)), [0, 0, 1, 1]).tolist() == [0] * 4


@pytest.mark.parametrize(
    ("labels", "message"),
    [([0, 0, 0], "two clusters"), ([0, 1], "labels has 2"), ([0.1, 0.2, 0.3], "continuous")],
)
def test_bad_labels(labels, message):
    with pytest.raises(ValueError, match=message):
        silhouette_samples([[0], [1], [2]], labels)
