"""Compare an analytic gradient with central finite differences."""

from collections.abc import Callable

import numpy as np

from mlbook.validation import Array, as_numbers, positive, validate

__all__ = ["compute_gradient_error", "compute_numerical_gradient"]
COUNTERPARTS = {
    "compute_gradient_error": "torch.autograd.gradcheck",
    "compute_numerical_gradient": "scipy.optimize.approx_fprime",
}


def _as_finite_function(function: Callable, name: str) -> Callable:
    """Return a function that refuses to return NaN or infinity."""
    return lambda theta: as_numbers(function(theta), f"the result of {name}")


def _check_gradient(objective: Callable, theta: Array) -> None:
    """Refuse a gradient that is not finite, or not shaped like theta."""
    gradient = as_numbers(objective(theta)[1], "the gradient of objective")
    if gradient.shape != theta.shape:
        raise ValueError(
            f"objective must return a gradient of shape {theta.shape}, "
            f"not {gradient.shape}"
        )


@validate(loss_function=_as_finite_function, theta=as_numbers, eps=positive)
# region: compute_numerical_gradient
def compute_numerical_gradient(
    loss_function: Callable, theta: Array, eps: float = 1e-5
) -> Array:
    """Return each partial derivative, by central finite differences."""
    gradient = np.zeros(theta.shape)
    for i in np.ndindex(theta.shape):
        delta = np.zeros(theta.shape)
        delta[i] = eps * max(1, abs(theta[i]))  # relative, if theta is large
        change = loss_function(theta + delta) - loss_function(theta - delta)
        gradient[i] = change / (2 * delta[i])
    return gradient
    # endregion


@validate(_check_gradient, theta=as_numbers, eps=positive)
# region: compute_gradient_error
def compute_gradient_error(
    objective: Callable, theta: Array, eps: float = 1e-5
) -> float:
    """Return the relative error, from 0 to 1, of objective's gradient."""
    _, analytic = objective(theta)
    numeric = compute_numerical_gradient(lambda t: objective(t)[0], theta, eps)
    distance = np.linalg.norm(analytic - numeric)
    scale = np.linalg.norm(analytic) + np.linalg.norm(numeric)
    return float(distance / max(scale, eps))  # both may be nearly zero
    # endregion
