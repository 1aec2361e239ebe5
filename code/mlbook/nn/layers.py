"""Layers, with PyTorch's parameter shapes and initial distributions."""

import math

from mlbook.nn import functional as F
from mlbook.nn import init
from mlbook.nn.autograd import Tensor, as_tensor
from mlbook.nn.creation import randn, zeros
from mlbook.nn.functional import Size2d
from mlbook.nn.module import Module, Parameter
from mlbook.validation import positive_integer, validate

__all__ = [
    "AvgPool2d",
    "Conv2d",
    "Embedding",
    "Flatten",
    "Identity",
    "LeakyReLU",
    "Linear",
    "MaxPool2d",
    "ReLU",
    "Sigmoid",
    "Softmax",
    "Tanh",
]
COUNTERPARTS = {name: f"torch.nn.{name}" for name in __all__}


def _create_parameter(shape: tuple[int, ...], fan_in: int) -> Parameter:
    bound = 1 / math.sqrt(fan_in)
    return Parameter(init.uniform_(zeros(shape), -bound, bound))


class Linear(Module):
    """A dense layer, whose `weight` is (out_features, in_features)."""

    @validate(in_features=positive_integer, out_features=positive_integer)
    def __init__(
        self, in_features: int, out_features: int, bias: bool = True
    ) -> None:
        super().__init__()
        self.in_features, self.out_features = in_features, out_features
        shape = out_features, in_features
        self.weight = _create_parameter(shape, in_features)
        self.bias = _create_parameter(shape[:1], in_features) if bias else None

    def forward(self, input: Tensor) -> Tensor:
        """Return input @ weight.T + bias."""
        return F.linear(input, self.weight, self.bias)


class Embedding(Module):
    """A learned vector for each integer from 0 to num_embeddings - 1."""

    @validate(num_embeddings=positive_integer, embedding_dim=positive_integer)
    def __init__(self, num_embeddings: int, embedding_dim: int) -> None:
        super().__init__()
        self.num_embeddings, self.embedding_dim = num_embeddings, embedding_dim
        self.weight = Parameter(randn(num_embeddings, embedding_dim))

    def forward(self, input: Tensor) -> Tensor:
        """Return the vector of each index."""
        return F.embedding(input, self.weight)


class Conv2d(Module):
    """A convolution, whose `weight` is (out_channels, in_channels, h, w)."""

    @validate(in_channels=positive_integer, out_channels=positive_integer)
    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Size2d,
        stride: Size2d = 1,
        padding: Size2d = 0,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__()
        self.in_channels, self.out_channels = in_channels, out_channels
        self.kernel_size = F.as_pair(kernel_size, "kernel_size")
        self.stride = F.as_pair(stride, "stride")
        self.padding = F.as_pair(padding, "padding", allow_zero=True)
        shape = out_channels, in_channels, *self.kernel_size
        fan_in = math.prod(shape[1:])
        self.weight = _create_parameter(shape, fan_in)
        self.bias = _create_parameter(shape[:1], fan_in) if bias else None

    def forward(self, input: Tensor) -> Tensor:
        """Return a feature map for each output channel."""
        return F.conv2d(
            input, self.weight, self.bias, self.stride, self.padding
        )


class _Pool2d(Module):
    def __init__(
        self, kernel_size: Size2d, stride: Size2d | None = None
    ) -> None:
        super().__init__()
        self.kernel_size = kernel_size
        self.stride = kernel_size if stride is None else stride


class MaxPool2d(_Pool2d):
    """The maximum of each window."""

    def forward(self, input: Tensor) -> Tensor:
        """Return the pooled feature maps."""
        return F.max_pool2d(input, self.kernel_size, self.stride)


class AvgPool2d(_Pool2d):
    """The mean of each window."""

    def forward(self, input: Tensor) -> Tensor:
        """Return the pooled feature maps."""
        return F.avg_pool2d(input, self.kernel_size, self.stride)


class Flatten(Module):
    """Merges dimensions: by default, all but the batch dimension."""

    def __init__(self, start_dim: int = 1, end_dim: int = -1) -> None:
        super().__init__()
        self.start_dim, self.end_dim = start_dim, end_dim

    def forward(self, input: Tensor) -> Tensor:
        """Return the reshaped input."""
        return as_tensor(input).flatten(self.start_dim, self.end_dim)


class Identity(Module):
    """A layer that changes nothing."""

    def forward(self, input: Tensor) -> Tensor:
        """Return the input."""
        return as_tensor(input)


class ReLU(Module):
    """The activation max(0, x)."""

    def forward(self, input: Tensor) -> Tensor:
        """Apply the activation to each element."""
        return F.relu(input)


class Tanh(Module):
    """The hyperbolic tangent activation."""

    def forward(self, input: Tensor) -> Tensor:
        """Apply the activation to each element."""
        return F.tanh(input)


class Sigmoid(Module):
    """The activation 1 / (1 + exp(-x))."""

    def forward(self, input: Tensor) -> Tensor:
        """Apply the activation to each element."""
        return F.sigmoid(input)


class LeakyReLU(Module):
    """A ReLU that multiplies negative inputs by `negative_slope`."""

    def __init__(self, negative_slope: float = 0.01) -> None:
        super().__init__()
        self.negative_slope = negative_slope

    def forward(self, input: Tensor) -> Tensor:
        """Apply the activation to each element."""
        return F.leaky_relu(input, self.negative_slope)


class Softmax(Module):
    """Converts logits to probabilities along `dim`."""

    def __init__(self, dim: int) -> None:
        super().__init__()
        self.dim = dim

    def forward(self, input: Tensor) -> Tensor:
        """Return probabilities that sum to 1 along `dim`."""
        return F.softmax(input, self.dim)
