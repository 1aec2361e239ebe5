"""Minimize a convex function that is not differentiable everywhere."""

from collections import deque
from collections.abc import Callable

import numpy as np

from mlbook.validation import Array, as_vector, validate

__all__ = ["minimize_nonsmooth"]

_WINDOW_SIZE = 20  # consecutive losses that must agree for convergence


def _normalize(vector: Array) -> Array:
    return vector / (np.linalg.norm(vector) or 1)


@validate(theta=as_vector)
def minimize_nonsmooth(
    objective: Callable[[Array], tuple[float, Array]], theta: Array
) -> Array:
    """Return the minimizer of objective, by Shor's r-algorithm.

    objective returns the loss and a subgradient. Each line search runs
    until the loss stops decreasing. Later steps are then halved along the
    change in the subgradient, which damps oscillation across a kink.
    """
    best_theta, best_loss = theta, np.inf
    recent_losses = deque[float](maxlen=_WINDOW_SIZE)
    basis, step_size = np.eye(len(theta)), 1.0
    direction = previous_gradient = np.zeros(len(theta))
    max_iter = 5000 + 500 * len(theta)
    for _ in range(max_iter):
        with np.errstate(over="ignore", invalid="ignore"):
            loss, gradient = objective(theta)
            if not np.isfinite(loss + gradient @ gradient):
                break
        if loss < best_loss:
            best_theta, best_loss = theta, loss
        recent_losses.append(loss)
        loss_range = max(recent_losses) - min(recent_losses)
        is_full = len(recent_losses) == _WINDOW_SIZE
        if is_full and loss_range <= 1e-9 * abs(loss):
            return best_theta
        if gradient @ direction > 0:
            step_size *= 1.1
        else:
            change = _normalize((gradient - previous_gradient) @ basis)
            basis -= np.outer(basis @ change, change) / 2
            direction = basis @ _normalize(gradient @ basis)
            previous_gradient, step_size = gradient, 0.95 * step_size
        theta = theta - step_size * direction
    raise ValueError(
        f"the objective overflowed, or did not converge in {max_iter} "
        "iterations: scale X, or regularize more (for an SVM, lower C)"
    )
