"""Support vector machines, for two classes."""

from functools import partial
from typing import Any

import numpy as np

from mlbook.estimators.base import Classifier, DecisionFunctionMixin
from mlbook.estimators.linear import LinearClassifier
from mlbook.supervised import kernels
from mlbook.supervised.svm import fit_kernel_svm, fit_linear_svm
from mlbook.validation import Array, one_of, positive


class LinearSVC(LinearClassifier):
    """A linear SVM with the (unsquared) hinge loss, by `fit_linear_svm`."""

    fit_function = fit_linear_svm
    _supports_multiclass = False

    def __init__(self, *, C: float = 1.0) -> None:
        self.C = C


class SVC(DecisionFunctionMixin, Classifier):
    """An SVM with an "rbf", "poly" or "linear" kernel, by `fit_kernel_svm`."""

    _supports_multiclass = False

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0

    def _fit_model(self, *data: Array) -> Any:
        X, y = data
        if self.gamma == "scale":
            gamma = kernels.compute_scale_gamma(X)
        else:
            gamma = positive(self.gamma, "gamma")
        options: dict[str, Any] = {
            "rbf": partial(kernels.rbf_kernel, gamma=gamma),
            "poly": partial(
                kernels.polynomial_kernel,
                degree=self.degree,
                gamma=gamma,
                coef0=self.coef0,
            ),
            "linear": kernels.linear_kernel,
        }
        kernel = options[one_of(*options)(self.kernel, "kernel")]
        return fit_kernel_svm(X, y, self.C, kernel)

    def _store_model(self, model: Any) -> None:
        super()._store_model(model)
        self.dual_coef_ = np.atleast_2d(model.dual_coef_)
        self.intercept_ = np.atleast_1d(model.intercept_)
