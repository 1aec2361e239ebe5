"""Initialize a tensor in place, and return it."""

import math

import numpy as np

from mlbook.nn.autograd import Tensor, no_grad
from mlbook.nn.random import get_generator
from mlbook.validation import non_negative, one_of, validate

__all__ = [
    "calculate_gain",
    "constant_",
    "kaiming_normal_",
    "normal_",
    "ones_",
    "uniform_",
    "xavier_normal_",
    "xavier_uniform_",
    "zeros_",
]
COUNTERPARTS = {name: f"torch.nn.init.{name}" for name in __all__}

_GAINS = {"linear": 1.0, "sigmoid": 1.0, "tanh": 5 / 3, "relu": math.sqrt(2)}


def _overwrite(tensor: Tensor, values: float | np.ndarray) -> Tensor:
    with no_grad():
        return tensor.copy_(values)


def _compute_fans(tensor: Tensor) -> tuple[int, int]:
    """Return the fan-in and fan-out of a weight shaped (out, in, ...)."""
    if tensor.ndim < 2:
        raise ValueError(
            f"tensor must have 2 or more dimensions, not shape {tensor.shape}"
        )
    kernel_area = math.prod(tensor.shape[2:])
    return tensor.shape[1] * kernel_area, tensor.shape[0] * kernel_area


@validate(nonlinearity=one_of(*_GAINS))
def calculate_gain(nonlinearity: str) -> float:
    """Return the factor that makes up for an activation's loss of scale."""
    return _GAINS[nonlinearity]


def constant_(tensor: Tensor, val: float) -> Tensor:
    """Fill with `val`."""
    return _overwrite(tensor, val)


def zeros_(tensor: Tensor) -> Tensor:
    """Fill with 0."""
    return _overwrite(tensor, 0)


def ones_(tensor: Tensor) -> Tensor:
    """Fill with 1."""
    return _overwrite(tensor, 1)


def uniform_(tensor: Tensor, a: float = 0.0, b: float = 1.0) -> Tensor:
    """Sample uniformly from the interval [a, b)."""
    return _overwrite(tensor, get_generator().uniform(a, b, tensor.shape))


@validate(std=non_negative)
def normal_(tensor: Tensor, mean: float = 0.0, std: float = 1.0) -> Tensor:
    """Sample from a normal distribution."""
    return _overwrite(tensor, get_generator().normal(mean, std, tensor.shape))


def xavier_normal_(tensor: Tensor, gain: float = 1.0) -> Tensor:
    """Sample normally, with variance 2 gain² / (fan_in + fan_out)."""
    return normal_(tensor, 0, gain * math.sqrt(2 / sum(_compute_fans(tensor))))


def xavier_uniform_(tensor: Tensor, gain: float = 1.0) -> Tensor:
    """Sample uniformly, with variance 2 gain² / (fan_in + fan_out)."""
    bound = gain * math.sqrt(6 / sum(_compute_fans(tensor)))
    return uniform_(tensor, -bound, bound)


def kaiming_normal_(tensor: Tensor, *, nonlinearity: str = "relu") -> Tensor:
    """Sample normally, with variance gain² / fan_in."""
    fan_in, _ = _compute_fans(tensor)
    return normal_(tensor, 0, calculate_gain(nonlinearity) / math.sqrt(fan_in))
