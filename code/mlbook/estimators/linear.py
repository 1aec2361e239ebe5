"""Linear models."""

from typing import Any

import numpy as np

from mlbook.estimators.base import (
    Classifier,
    DecisionFunctionMixin,
    ProbabilityMixin,
    Regressor,
)
from mlbook.supervised.linear_regression import fit_least_squares
from mlbook.supervised.logistic import fit_logistic, fit_softmax
from mlbook.supervised.perceptron import fit_perceptron
from mlbook.supervised.regularization import fit_lasso, fit_ridge
from mlbook.validation import Array


class LinearRegression(Regressor):
    """Ordinary least squares, by `fit_least_squares`."""

    fit_function = fit_least_squares


class Ridge(Regressor):
    """Least squares with an L2 penalty, by `fit_ridge`."""

    fit_function = fit_ridge

    def __init__(self, alpha: float = 1.0) -> None:
        self.alpha = alpha


class Lasso(Regressor):
    """Least squares with an L1 penalty, by `fit_lasso`."""

    fit_function = fit_lasso

    def __init__(
        self, alpha: float = 1.0, *, tol: float = 1e-7, max_iter: int = 100_000
    ) -> None:
        self.alpha = alpha
        self.tol = tol
        self.max_iter = max_iter


class LinearClassifier(DecisionFunctionMixin, Classifier):
    """A classifier whose `coef_` is a matrix even with two classes."""

    def _store_model(self, model: Any) -> None:
        super()._store_model(model)
        self.coef_ = np.atleast_2d(model.coef_)
        self.intercept_ = np.atleast_1d(model.intercept_)


class LogisticRegression(ProbabilityMixin, LinearClassifier):
    """`fit_logistic` for two classes, and `fit_softmax` for more."""

    def __init__(self, *, alpha: float = 1.0) -> None:
        self.alpha = alpha

    def _fit_model(self, *data: Array) -> Any:
        X, y = data
        fit = fit_logistic if y.max() == 1 else fit_softmax
        return fit(X, y, alpha=self.alpha)


class Perceptron(LinearClassifier):
    """The perceptron for two classes, by `fit_perceptron`."""

    fit_function = fit_perceptron
    _supports_multiclass = False

    def __init__(self, *, max_iter: int = 100, random_state: Any = 0) -> None:
        self.max_iter = max_iter
        self.random_state = random_state
