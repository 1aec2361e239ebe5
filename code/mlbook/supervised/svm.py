"""Support vector machines: maximum-margin classifiers for two classes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from mlbook.supervised.kernels import (
    Kernel,
    KernelMatrix,
    compute_scale_gamma,
    rbf_kernel,
)
from mlbook.supervised.nonsmooth import minimize_nonsmooth
from mlbook.supervised.perceptron import Perceptron
from mlbook.validation import (
    Array,
    as_binary_labels,
    as_matrix,
    as_vector,
    positive,
    validate,
    validate_model,
)

__all__ = [
    "KernelSVM",
    "compute_hinge_objective",
    "find_kkt_violator",
    "fit_kernel_svm",
    "fit_linear_svm",
    "iterate_smo",
    "select_second_index",
    "solve_dual",
]
COUNTERPARTS = {
    "fit_kernel_svm": "sklearn.svm.SVC",
    "fit_linear_svm": "sklearn.svm.SVC",
}

Gram = Array | KernelMatrix  # a kernel matrix, stored or computed on demand


# region: compute_hinge_objective
def compute_hinge_objective(
    theta: Array, X: Array, signs: Array, C: float
) -> tuple[float, Array]:
    """Return |w|² / 2 + C × total hinge loss, and a subgradient."""
    b, w = theta[0], theta[1:]
    margins = signs * (X @ w + b)
    hinge = np.maximum(0, 1 - margins)
    loss = w @ w / 2 + C * hinge.sum()
    a = C * signs * (hinge > 0)  # 0 for samples outside the margin
    gradient_b, gradient_w = -a.sum(), w - a @ X
    return loss, np.append(gradient_b, gradient_w)
    # endregion


@validate(X=as_matrix, y=as_binary_labels, C=positive)
# region: fit_linear_svm
def fit_linear_svm(X: Array, y: Array, C: float = 1.0) -> Perceptron:
    """Return the hyperplane that minimizes the soft-margin objective."""
    _, positive_class = classes = np.unique(y)  # exactly two classes
    signs = np.where(y == positive_class, 1.0, -1.0)
    mean = X.mean(axis=0)  # centered features converge faster
    objective = partial(compute_hinge_objective, X=X - mean, signs=signs, C=C)
    theta = minimize_nonsmooth(objective, np.zeros(1 + X.shape[1]))
    b, w = theta[0], theta[1:]
    return Perceptron(classes, w, float(b - mean @ w))  # undo the centering
    # endregion


@validate_model
# region: KernelSVM
@dataclass(frozen=True)
class KernelSVM:
    """A weighted sum of kernels centered on the support vectors."""

    support_vectors_: Array
    dual_coef_: Array  # each support vector's a, signed by its class
    intercept_: float
    kernel: Kernel
    classes_: Array

    def decision_function(self, X: Array) -> Array:
        """Return scores that are positive for classes_[1]."""
        scores = np.empty(len(X))
        for start in range(0, len(X), 256):  # batches bound the memory
            batch = slice(start, start + 256)
            K = self.kernel(X[batch], self.support_vectors_)
            scores[batch] = K @ self.dual_coef_ + self.intercept_
        return scores

    def predict(self, X: Array) -> Array:
        """Return the class on each sample's side of the boundary."""
        is_positive = self.decision_function(X) > 0
        return self.classes_[is_positive.astype(int)]

    # endregion


# region: find_kkt_violator
def find_kkt_violator(
    errors: Array, can_increase: Array, can_decrease: Array
) -> tuple[int, Array]:
    """Return the sample i that needs the highest b, and its gaps."""
    lower_bounds = np.where(can_increase, errors, -np.inf)
    upper_bounds = np.where(can_decrease, errors, np.inf)
    i = int(lower_bounds.argmax())
    return i, errors[i] - upper_bounds
    # endregion


# region: select_second_index
def select_second_index(K: Gram, i: int, gaps: Array) -> tuple[int, float]:
    """Return the best j to pair with i, and the step that closes its gap."""
    curvature = K[i][i] + K.diagonal() - 2 * K[i]
    curvature = np.maximum(curvature, 1e-12)  # it is 0 for equal samples
    j = int((gaps / np.sqrt(curvature)).argmax())
    return j, gaps[j] / curvature[j]
    # endregion


def _as_gram(values: Gram, name: str) -> Gram:
    if isinstance(values, KernelMatrix):
        return values
    K = as_matrix(values, name)
    if K.shape[0] != K.shape[1]:
        raise ValueError(f"{name} must be square, but its shape is {K.shape}")
    return K


def _as_signs(values: Array, name: str) -> Array:
    signs = as_vector(values, name)
    if np.unique(signs).tolist() != [-1, 1]:
        raise ValueError(f"{name} must hold both -1 and 1, and nothing else")
    return signs


@validate(
    K=_as_gram,
    signs=_as_signs,
    C=positive,
    tol=positive,
    same_length=("K", "signs"),
)
# region: iterate_smo
def iterate_smo(
    K: Gram, signs: Array, C: float, tol: float = 1e-3
) -> Iterator[tuple[Array, float]]:
    """Yield the dual coefficients a, and b, updating two at a time."""
    low, high = np.minimum(0, C * signs), np.maximum(0, C * signs)
    a, errors = np.zeros(len(K)), signs  # errors is always signs - K @ a
    while True:
        i, gaps = find_kkt_violator(errors, a < high, a > low)
        max_gap = gaps.max()
        b = errors[i] - max_gap / 2  # midway between its two bounds
        yield a.copy(), float(b)
        if max_gap < tol:
            return
        j, step = select_second_index(K, i, gaps)
        step = min(step, high[i] - a[i], a[j] - low[j])
        a[i] += step
        a[j] -= step
        errors = errors - step * (K[i] - K[j])
    # endregion


def solve_dual(K: Gram, signs: Array, C: float) -> tuple[Array, float]:
    """Return the dual coefficients and intercept at which SMO converges."""
    max_iter = 200_000 + 100 * len(K)
    for iteration, state in enumerate(iterate_smo(K, signs, C)):
        if iteration == max_iter:
            raise ValueError(
                f"SMO did not converge in {max_iter} iterations: "
                "scale X, or lower C"
            )
        solution = state
    return solution


@validate(X=as_matrix, y=as_binary_labels, C=positive)
# region: fit_kernel_svm
def fit_kernel_svm(
    X: Array, y: Array, C: float = 1.0, kernel: Kernel | None = None
) -> KernelSVM:
    """Return the soft-margin SVM in the kernel's feature space."""
    _, positive_class = classes = np.unique(y)  # exactly two classes
    signs = np.where(y == positive_class, 1.0, -1.0)
    if kernel is None:
        kernel = partial(rbf_kernel, gamma=compute_scale_gamma(X))
    a, b = solve_dual(KernelMatrix(kernel, X), signs, C)
    is_support = a != 0
    return KernelSVM(X[is_support], a[is_support], b, kernel, classes)
    # endregion
