import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import correlate2d

from mlbook import nn
from mlbook.nn import functional as F


@given(st.integers(1, 3), st.integers(1, 3), st.integers(0, 2))
def test_conv2d_sums_scipy_correlations_over_channels(n_channels, stride, padding):
    rng = np.random.default_rng(0)
    image, weight = rng.normal(size=(n_channels, 5, 6)), rng.normal(size=(2, n_channels, 3, 2))
    for actual, kernels in zip(F.conv2d(image, weight, None, stride, padding), weight, strict=True):
        expected = sum(
            correlate2d(np.pad(channel, padding), kernel, "valid")
            for channel, kernel in zip(image, kernels, strict=True)
        )
        assert actual.numpy() == pytest.approx(expected[::stride, ::stride])


def test_pooling_drops_incomplete_windows():
    image = np.arange(15.0).reshape(1, 3, 5)
    assert F.max_pool2d(image, 2).tolist() == [[[6, 8]]]
    assert F.avg_pool2d(image, 2).tolist() == [[[3, 5]]]


def test_extreme_logits_do_not_overflow():
    logits = nn.tensor([[1000, -1000]], requires_grad=True)
    loss = F.cross_entropy(logits, [1])
    loss.backward()
    assert (loss.item(), logits.grad.tolist()) == (2000, [[1, -1]])
    assert F.sigmoid(logits).tolist() == F.softmax(logits, 1).tolist() == [[1, 0]]
    assert F.binary_cross_entropy_with_logits(logits, [[0, 1]]).item() == 1000


@pytest.mark.parametrize(
    "call, error, message",
    [
        (lambda: F.cross_entropy(nn.ones(2, 2), [1, 2]), IndexError, "target"),
        (lambda: F.cross_entropy(nn.ones(2, 2), [-1, 1]), IndexError, "target"),
        (lambda: F.cross_entropy(nn.ones(2, 2), [0.5, 1]), ValueError, "integers"),
        (lambda: F.cross_entropy(nn.ones(2, 2), [0]), ValueError, "shapes"),
        (lambda: F.cross_entropy(nn.ones(1, 2), [-100]), ValueError, "ignore_index"),
        (lambda: F.mse_loss(nn.ones(2, 1), nn.ones(2)), ValueError, "shape"),
        (lambda: F.mse_loss(nn.ones(2), nn.ones(2), reduction="max"), ValueError, "reduction"),
        (lambda: F.binary_cross_entropy_with_logits(nn.ones(2), [1, 2]), ValueError, "target"),
        (lambda: F.embedding([-1], nn.ones(2, 2)), IndexError, "input"),
        (lambda: F.linear(nn.ones(2, 3), nn.ones(3, 2)), ValueError, "in_features"),
        (lambda: F.conv2d(nn.ones(2, 3, 3), nn.ones(1, 1, 2, 2)), ValueError, "out_channels"),
        (lambda: F.max_pool2d(nn.ones(1, 3, 3), 4), ValueError, "kernel_size"),
        (lambda: F.max_pool2d(nn.ones(1, 3, 3), 2, 0), ValueError, "stride"),
        (lambda: F.scaled_dot_product_attention(*nn.ones(3, 1, 1), [[False]]), ValueError, "key"),
        (lambda: F.scaled_dot_product_attention(*nn.ones(3, 1, 1), [[1]]), ValueError, "boolean"),
    ],
)
def test_invalid_input_is_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()
