"""Logistic and softmax regression: linear models of class probability."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, cast

import numpy as np

from mlbook.supervised.convergence import (
    invert_hessian,
    minimize_lbfgs,
    minimize_newton,
)
from mlbook.supervised.line import add_dummy_feature
from mlbook.supervised.linear_regression import check_theta_length
from mlbook.supervised.preprocessing import compute_column_means
from mlbook.supervised.probability import (
    as_binary_targets,
    as_class_indices,
    binary_cross_entropy_with_logits,
    cross_entropy,
    sigmoid,
    softmax,
)
from mlbook.validation import (
    Array,
    as_binary_labels,
    as_class_labels,
    as_matrix,
    as_vector,
    non_negative,
    non_negative_integer,
    positive,
    validate,
    validate_model,
)

__all__ = [
    "LogisticModel",
    "SoftmaxModel",
    "compute_logistic_hessian",
    "compute_logistic_loss",
    "compute_softmax_loss",
    "fit_logistic",
    "fit_softmax",
    "iterate_logistic",
]
COUNTERPARTS = {
    "LogisticModel": "sklearn.linear_model.LogisticRegression",
    "SoftmaxModel": "sklearn.linear_model.LogisticRegression",
    "fit_logistic": "sklearn.linear_model.LogisticRegression",
    "fit_softmax": "sklearn.linear_model.LogisticRegression",
}


def _as_two_classes(values: Array, name: str) -> Array:
    """Return binary labels, or name the function for more classes."""
    labels = as_class_labels(values, name)
    try:
        return as_binary_labels(labels, name)
    except ValueError as error:
        raise ValueError(f"{error}: fit_softmax takes any number") from None


def _refuse_separable[F: Callable](fit: F) -> F:
    """Return a fit that refuses separable classes when alpha is 0."""

    @wraps(fit)
    def fit_checked(X: Array, y: Array, alpha: float = 1.0) -> Any:
        model = fit(X, y, alpha)
        if alpha == 0 and (model.predict(X) == y).all():
            raise ValueError(
                "the classes in y are linearly separable, so the loss has "
                "no minimum at alpha=0: pass a positive alpha"
            )
        return model

    return cast(F, fit_checked)


@validate_model
# region: LogisticModel
@dataclass(frozen=True)
class LogisticModel:
    """A weighted sum that gives the log-odds of the second class."""

    classes_: Array
    coef_: Array
    intercept_: float

    def decision_function(self, X: Array) -> Array:
        """Return each sample's logit, which is 0 on the boundary."""
        return X @ self.coef_ + self.intercept_

    def predict_proba(self, X: Array) -> Array:
        """Return each sample's probability of each of the two classes."""
        logits = self.decision_function(X)
        return np.column_stack([sigmoid(-logits), sigmoid(logits)])

    def predict(self, X: Array) -> Array:
        """Return each sample's more probable class."""
        is_positive = self.decision_function(X) > 0
        return self.classes_[is_positive.astype(int)]

    # endregion


@validate(
    check_theta_length,
    theta=as_vector,
    X=as_matrix,
    y=as_binary_targets,
    alpha=non_negative,
)
# region: compute_logistic_loss
def compute_logistic_loss(
    theta: Array, X: Array, y: Array, alpha: float = 0.0
) -> tuple[float, Array]:
    """Return the loss at theta = (b, w) for 0/1 labels, and its gradient."""
    b, w, n = theta[0], theta[1:], len(y)
    logits = X @ w + b
    penalty = alpha * (w @ w) / (2 * n)
    loss = binary_cross_entropy_with_logits(logits, y) + penalty
    errors = sigmoid(logits) - y
    gradient = np.append(errors.sum(), X.T @ errors + alpha * w) / n
    return float(loss), gradient
    # endregion


@validate(
    X=as_matrix,
    y=as_binary_labels,
    alpha=non_negative,
    learning_rate=positive,
    max_iter=non_negative_integer,
)
# region: iterate_logistic
def iterate_logistic(
    X: Array, y: Array, alpha: float, learning_rate: float, max_iter: int
) -> Iterator[tuple[LogisticModel, float]]:
    """Yield the model and its loss at each step of gradient descent."""
    classes, y = np.unique(y, return_inverse=True)
    theta = np.zeros(1 + X.shape[1])
    for _ in range(max_iter + 1):
        loss, gradient = compute_logistic_loss(theta, X, y, alpha)
        yield LogisticModel(classes, theta[1:], float(theta[0])), loss
        theta = theta - learning_rate * gradient
    # endregion


@validate(check_theta_length, theta=as_vector, X=as_matrix, alpha=non_negative)
# region: compute_logistic_hessian
def compute_logistic_hessian(theta: Array, X: Array, alpha: float) -> Array:
    """Return the second derivatives of the loss at theta = (b, w)."""
    A = add_dummy_feature(X)
    p = sigmoid(A @ theta)
    A *= np.sqrt(p * (1 - p))[:, None]  # A.T @ A squares the root
    penalty = np.diag([0] + [alpha] * X.shape[1])  # b is not penalized
    return (A.T @ A + penalty) / len(X)
    # endregion


@validate(X=as_matrix, y=_as_two_classes, alpha=non_negative)
@_refuse_separable
# region: fit_logistic
def fit_logistic(X: Array, y: Array, alpha: float = 1.0) -> LogisticModel:
    """Return the minimizer of sum(-log P(y)) + alpha * sum(w²) / 2."""
    classes, y = np.unique(y, return_inverse=True)
    X_mean = compute_column_means(X)
    X = X - X_mean
    objective = partial(compute_logistic_loss, X=X, y=y, alpha=alpha)
    hessian = partial(compute_logistic_hessian, X=X, alpha=alpha)
    theta = minimize_newton(objective, hessian, np.zeros(1 + X.shape[1]))
    b, w = theta[0], theta[1:]
    return LogisticModel(classes, w, float(b - X_mean @ w))
    # endregion


@validate_model
# region: SoftmaxModel
@dataclass(frozen=True)
class SoftmaxModel:
    """A row of weights, and an intercept, for each class."""

    classes_: Array
    coef_: Array
    intercept_: Array

    def decision_function(self, X: Array) -> Array:
        """Return each sample's logit for each class."""
        return X @ self.coef_.T + self.intercept_

    def predict_proba(self, X: Array) -> Array:
        """Return each sample's probability of each class."""
        return softmax(self.decision_function(X))

    def predict(self, X: Array) -> Array:
        """Return each sample's most probable class."""
        return self.classes_[self.decision_function(X).argmax(axis=1)]

    # endregion


def _check_theta_columns(theta: Array, X: Array) -> None:
    """Refuse a theta that does not have 1 + n_features values per class."""
    if len(theta) % (1 + X.shape[1]):
        raise ValueError(
            f"theta must have {1 + X.shape[1]} values for each class, "
            f"but has {len(theta)} in all"
        )


@validate(
    _check_theta_columns,
    theta=as_vector,
    X=as_matrix,
    y=as_class_indices,
    alpha=non_negative,
)
# region: compute_softmax_loss
def compute_softmax_loss(
    theta: Array, X: Array, y: Array, alpha: float = 0.0
) -> tuple[float, Array]:
    """Return the loss at theta = (b, W), flattened, and its gradient."""
    n, d = X.shape
    parameters = theta.reshape(1 + d, -1)
    b, W = parameters[0], parameters[1:]
    logits = np.asfortranarray(X @ W) + b  # row sums are faster this way
    loss = cross_entropy(logits, y) + alpha * np.sum(W**2) / (2 * n)
    errors = softmax(logits)
    errors[np.arange(n), y] -= 1
    gradient = np.append(errors.sum(axis=0), X.T @ errors + alpha * W) / n
    return float(loss), gradient
    # endregion


@validate(X=as_matrix, y=as_class_labels, alpha=non_negative)
@_refuse_separable
# region: fit_softmax
def fit_softmax(X: Array, y: Array, alpha: float = 1.0) -> SoftmaxModel:
    """Return the minimizer of sum(-log P(y)) + alpha * sum(W²) / 2."""
    classes, y = np.unique(y, return_inverse=True)
    X_mean, d, k = compute_column_means(X), X.shape[1], len(classes)
    X = X - X_mean
    objective = partial(compute_softmax_loss, X=X, y=y, alpha=alpha)
    P = invert_hessian(compute_logistic_hessian(np.zeros(1 + d), X, alpha))
    theta = minimize_lbfgs(objective, np.zeros((1 + d) * k), P)
    b, W = theta[:k], theta[k:].reshape(d, k)
    return SoftmaxModel(classes, W.T, b - X_mean @ W)
    # endregion
