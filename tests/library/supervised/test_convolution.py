import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import correlate2d

from mlbook.nn import functional as F
from mlbook.supervised.convolution import convolve, extract_patches, max_pool


@given(st.integers(0, 10_000), st.integers(1, 3), st.integers(0, 2))
def test_convolution_matches_scipy(seed, stride, padding):
    rng = np.random.default_rng(seed)
    image, kernel = rng.normal(size=rng.integers(4, 9, 2)), rng.normal(size=rng.integers(1, 5, 2))
    expected = correlate2d(np.pad(image, padding), kernel, "valid")[::stride, ::stride]
    assert convolve(image, kernel, stride, padding) == pytest.approx(expected, abs=1e-12)


@given(st.integers(1, 3), st.integers(1, 2))
def test_the_plain_functions_match_the_differentiable_ones(n_channels, stride):
    rng = np.random.default_rng(0)
    images, weight = rng.normal(size=(2, n_channels, 5, 6)), rng.normal(size=(1, n_channels, 3, 2))
    expected = sum(convolve(images[:, c], weight[0, c], stride, 1) for c in range(n_channels))
    assert F.conv2d(images, weight, None, stride, 1).numpy()[:, 0] == pytest.approx(expected)
    assert F.max_pool2d(images, 2).tolist() == max_pool(images).tolist()


def test_patches_and_pooling():
    image = np.arange(15).reshape(3, 5)
    assert extract_patches(image, (2, 2))[1, 2].tolist() == [[7, 8], [12, 13]]
    assert max_pool(image).tolist() == [[6, 8]]


def test_uint8_pixels_do_not_overflow():
    assert convolve(np.uint8([[200, 200]]), np.uint8([[1, 1]])).tolist() == [[400]]


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: convolve([[1]], [[1, 1]]), "does not fit"),
        (lambda: convolve([1], [[1]]), "rows and columns"),
        (lambda: convolve([[np.nan]], [[1]]), "NaN"),
        (lambda: convolve([[1e200]], [[1]]), "image has values beyond"),
        (lambda: convolve([[1]], [[1e200]]), "kernel has values beyond"),
        (lambda: convolve([[1]], [[1]], stride=0), "stride"),
        (lambda: max_pool([[1]], 0), "kernel_size"),
    ],
)
def test_invalid_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
