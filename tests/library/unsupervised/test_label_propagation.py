import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlbook.unsupervised.label_propagation import propagate_labels


def test_a_label_follows_a_chain_past_a_nearer_label():
    X = np.array([[0], [1], [2], [3], [4], [6]])
    y = np.array([0, -1, -1, -1, -1, 1])
    assert propagate_labels(X, y).tolist() == [0, 0, 0, 0, 0, 1]
    assert y.tolist() == [0, -1, -1, -1, -1, 1]


@given(st.integers(0, 1000), st.integers(3, 15))
def test_it_agrees_with_searching_every_pair(seed, n):
    X = np.random.default_rng(seed).normal(size=(n, 2))
    y = np.r_[0, 1, 2, np.full(n - 3, -1)]
    expected = y.copy()
    while -1 in expected:
        pairs = [(i, j) for i, j in np.ndindex(n, n) if expected[i] < 0 <= expected[j]]
        i, j = min(pairs, key=lambda pair: np.linalg.norm(X[pair[0]] - X[pair[1]]))
        expected[i] = expected[j]
    assert np.array_equal(propagate_labels(X, y), expected)


@pytest.mark.parametrize("y", [[-1, -1], [0.5, -1], [0, -2], [0]])
def test_bad_labels_are_named(y):
    with pytest.raises(ValueError, match=r"\by (must|has)"):
        propagate_labels([[0], [1]], y)
