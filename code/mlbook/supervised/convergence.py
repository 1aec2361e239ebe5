"""Minimize a smooth convex loss by Newton's method or by L-BFGS."""

from collections import deque
from collections.abc import Callable
from itertools import count

import numpy as np

from mlbook.supervised.optimizers import Objective
from mlbook.validation import Array, as_numbers, as_vector, positive, validate

__all__ = [
    "compute_lbfgs_step",
    "invert_hessian",
    "minimize_lbfgs",
    "minimize_newton",
]
COUNTERPARTS = {
    "minimize_lbfgs": "torch.optim.LBFGS",
    "minimize_newton": "scipy.optimize.minimize",
}

MAX_EVALUATIONS = 20_000


def _limit_evaluations(objective: Objective, name: str) -> Objective:
    """Return an objective that raises an error if it is not converging."""
    call_counts = count(1)

    def evaluate(theta: Array) -> tuple[float, Array]:
        if next(call_counts) > MAX_EVALUATIONS:
            raise ValueError(
                f"the optimizer did not converge in {MAX_EVALUATIONS} "
                f"evaluations of {name}, which may have no minimum"
            )
        loss, gradient = objective(theta)
        if np.isnan(loss) or np.isnan(gradient).any():
            raise ValueError(f"{name} returned NaN")
        return loss, gradient

    return evaluate


def invert_hessian(hessian: Array) -> Array:
    """Return the inverse, damped so that collinear features allow one."""
    # A unit diagonal makes the damping independent of the features' units.
    scale = np.sqrt(hessian.diagonal())
    scale = np.where(scale > 0, scale, 1.0)
    scales = np.outer(scale, scale)
    damped = hessian / scales + 1e-10 * np.eye(len(hessian))
    return np.linalg.inv(damped) / scales


@validate(objective=_limit_evaluations, theta=as_vector, tol=positive)
# region: minimize_newton
def minimize_newton(
    objective: Objective, hessian: Callable, theta: Array, tol: float = 1e-12
) -> Array:
    """Return the theta that minimizes a convex objective."""
    loss, gradient = objective(theta)
    while True:
        step = invert_hessian(hessian(theta)) @ gradient
        if gradient @ step < tol:  # twice the predicted decrease in loss
            return theta - step
        new_loss, gradient = objective(theta - step)
        while new_loss > loss + tol:  # backtracking line search
            step = step / 2
            new_loss, gradient = objective(theta - step)
        theta, loss = theta - step, new_loss
    # endregion


# region: compute_lbfgs_step
def compute_lbfgs_step(gradient: Array, history: deque, P: Array) -> Array:
    """Return the gradient times an estimate of the inverse Hessian."""

    def precondition(vector: Array) -> Array:
        return (P @ vector.reshape(len(P), -1)).ravel()

    step, coefficients = gradient, []
    for theta_change, gradient_change, curvature in reversed(history):
        coefficients.append(theta_change @ step / curvature)
        step = step - coefficients[-1] * gradient_change
    step = precondition(step)
    if history:
        _, gradient_change, curvature = history[-1]
        step *= curvature / (gradient_change @ precondition(gradient_change))
    for theta_change, gradient_change, curvature in history:
        correction = coefficients.pop() - gradient_change @ step / curvature
        step += correction * theta_change
    return step
    # endregion


@validate(
    objective=_limit_evaluations, theta=as_vector, P=as_numbers, tol=positive
)
# region: minimize_lbfgs
def minimize_lbfgs(
    objective: Objective, theta: Array, P: Array, tol: float = 1e-15
) -> Array:
    """Return the minimizer, given a first inverse Hessian estimate P."""
    history: deque = deque(maxlen=20)
    loss, gradient = objective(theta)
    while True:
        step = compute_lbfgs_step(gradient, history, P)
        if gradient @ step < tol:
            return theta - step
        new_loss, new_gradient = objective(theta - step)
        while new_loss > loss + 1e-13 * abs(loss):  # allows for rounding
            step = step / 2
            new_loss, new_gradient = objective(theta - step)
        curvature = step @ (gradient - new_gradient)
        if curvature > 0:
            history.append((-step, new_gradient - gradient, curvature))
        theta, loss, gradient = theta - step, new_loss, new_gradient
    # endregion
