"""Loss functions as modules."""

from mlbook.nn import functional as F
from mlbook.nn.autograd import Tensor
from mlbook.nn.module import Module

__all__ = ["BCEWithLogitsLoss", "CrossEntropyLoss", "MSELoss"]
COUNTERPARTS = {name: f"torch.nn.{name}" for name in __all__}


class _Loss(Module):
    def __init__(self, *, reduction: str = "mean") -> None:
        super().__init__()
        self.reduction = reduction


class MSELoss(_Loss):
    """The squared error, for regression."""

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """Return the loss of predictions shaped like `target`."""
        return F.mse_loss(input, target, reduction=self.reduction)


class BCEWithLogitsLoss(_Loss):
    """The sigmoid and the cross-entropy together, for two classes."""

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """Return the loss of logits shaped like `target`."""
        return F.binary_cross_entropy_with_logits(
            input, target, reduction=self.reduction
        )


class CrossEntropyLoss(_Loss):
    """The softmax and the cross-entropy together, for several classes."""

    def __init__(
        self, *, ignore_index: int = -100, reduction: str = "mean"
    ) -> None:
        super().__init__(reduction=reduction)
        self.ignore_index = ignore_index

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """Return the loss of (N, C) logits, for N class indices."""
        return F.cross_entropy(
            input,
            target,
            ignore_index=self.ignore_index,
            reduction=self.reduction,
        )
