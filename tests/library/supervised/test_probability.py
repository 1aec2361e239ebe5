import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy import special
from sklearn.metrics import log_loss

from mlbook.supervised import probability as p
from support.random_problems import classification, seeds


@given(seeds)
def test_matches_scipy_from_small_logits_to_huge_ones(seed):
    logits = np.random.default_rng(seed).normal(size=(6, 4)) * 10.0 ** (seed % 7 - 1)
    # Rounding alone, which below 1e-300 is no longer relative.
    assert_allclose(p.sigmoid(logits), special.expit(logits), rtol=1e-12, atol=1e-300)
    assert_allclose(p.softmax(logits), special.softmax(logits, axis=1), rtol=1e-12, atol=1e-300)
    assert_allclose(p.logsumexp(logits), special.logsumexp(logits, axis=1), atol=1e-10)


@given(seeds)
def test_cross_entropy_is_log_loss(seed):
    y = np.unique(classification(seed, 3)[1], return_inverse=True)[1]
    logits = np.random.default_rng(seed).normal(size=(len(y), 3))
    assert p.cross_entropy(logits, y) == pytest.approx(log_loss(y, p.softmax(logits)))
    z = logits[:, 0]
    assert p.binary_cross_entropy_with_logits(z, y == 1) == pytest.approx(
        log_loss(y == 1, p.sigmoid(z))
    )


def test_confident_mistakes_and_impossible_classes_stay_exact():
    assert p.binary_cross_entropy_with_logits([1000], [0]) == 1000
    assert p.cross_entropy([[1000, 0]], [1]) == 1000
    assert p.softmax([0, -np.inf]).tolist() == [1, 0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: p.sigmoid([np.nan]), "NaN"),
        (lambda: p.softmax([1, np.nan]), "NaN"),
        (lambda: p.logsumexp([-np.inf, -np.inf]), "infinity"),
        (lambda: p.binary_cross_entropy_with_logits([0], [-1]), "between 0 and 1"),
        (lambda: p.binary_cross_entropy_with_logits([0, 0], [1, 2]), "encode the classes"),
        (lambda: p.binary_cross_entropy_with_logits([0, 0], [1]), "y_true has 1"),
        (lambda: p.cross_entropy([[0, 0], [0, 0]], [1]), "y_true has 1"),
        (lambda: p.cross_entropy([[0, 0]], [2]), "from 0 to 1"),
        (lambda: p.cross_entropy([[0, 0]], [-1]), "class indices"),
    ],
)
def test_invalid_input_raises(call, message):
    with pytest.raises(ValueError, match=message):
        call()
