"""Convolution and max pooling of single-channel images, in plain NumPy.

An image is the last two axes of an array, so a stack of images works
wherever one does. `mlbook.nn` has the differentiable, multichannel layers.
"""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mlbook.validation import (
    Array,
    as_matrix,
    as_numbers,
    as_vector,
    non_negative_integer,
    positive_integer,
    validate,
)

__all__ = ["convolve", "extract_patches", "max_pool"]
COUNTERPARTS = {
    "convolve": "scipy.signal.correlate2d",
    "extract_patches": "sklearn.feature_extraction.image.extract_patches_2d",
    "max_pool": "torch.nn.functional.max_pool2d",
}


def _as_image(values: Any, name: str) -> Array:
    image = as_numbers(values, name)
    if image.ndim < 2:
        raise ValueError(
            f"{name} must have rows and columns, not shape {image.shape}"
        )
    return as_vector(image.ravel(), name).reshape(image.shape)  # bounds it


def _as_patch_size(size: Any, name: str) -> tuple[int, ...]:
    if np.shape(size) != (2,):
        raise ValueError(f"{name} must be (height, width), not {size!r}")
    return tuple(positive_integer(length, name) for length in size)


@validate(
    image=_as_image,
    patch_size=_as_patch_size,
    stride=positive_integer,
    padding=non_negative_integer,
)
def extract_patches(
    image: Array,
    patch_size: tuple[int, ...],
    stride: int = 1,
    padding: int = 0,
) -> Array:
    """Return the windows, shaped (..., rows, columns, height, width)."""
    border = [(0, 0)] * (image.ndim - 2) + [(padding, padding)] * 2
    image = np.pad(image, border)
    if patch_size[0] > image.shape[-2] or patch_size[1] > image.shape[-1]:
        raise ValueError(
            f"a window of size {patch_size} does not fit in the padded "
            f"image, of size {image.shape[-2:]}"
        )
    patches = sliding_window_view(image, patch_size, axis=(-2, -1))
    return patches[..., ::stride, ::stride, :, :]


@validate(kernel=as_matrix)
# region: convolve
def convolve(
    image: Array, kernel: Array, stride: int = 1, padding: int = 0
) -> Array:
    """Return the sum of window × kernel at each position."""
    patches = extract_patches(image, kernel.shape, stride, padding)
    feature_map = np.zeros(patches.shape[:-2])
    for i in range(kernel.shape[0]):
        for j in range(kernel.shape[1]):
            feature_map += kernel[i, j] * patches[..., i, j]
    return feature_map
    # endregion


@validate(kernel_size=positive_integer)
# region: max_pool
def max_pool(image: Array, kernel_size: int = 2) -> Array:
    """Return the maximum of each complete, non-overlapping window."""
    patch_size = kernel_size, kernel_size
    patches = extract_patches(image, patch_size, stride=kernel_size)
    return patches.max(axis=(-2, -1))
    # endregion
