"""Adapt a `fit_x` function and its dataclass to scikit-learn's interface."""

from collections.abc import Callable
from dataclasses import fields
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from mlbook.validation import Array


def get_seed(random_state: Any) -> int:
    """Return an integer seed for None, an integer or a RandomState."""
    if isinstance(random_state, Integral):
        return int(random_state)
    return int(check_random_state(random_state).randint(2**31 - 1))


class Wrapper(BaseEstimator):
    """An estimator whose parameters are those of `fit_function`.

    After `fit`, `model_` is the dataclass that the function returned, and
    its fields that end in an underscore are attributes of the estimator.
    """

    fit_function: ClassVar[Callable]
    _min_fit_samples: ClassVar[int] = 1

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        """Fit the model to X. `y` is ignored."""
        self._store_model(self._fit_model(self._validate_input(X, reset=True)))
        return self

    def _validate_input(self, X: ArrayLike, *y: Any, reset: bool) -> Any:
        allow_nan = self.__sklearn_tags__().input_tags.allow_nan
        return validate_data(
            self,
            X,
            *y,
            reset=reset,
            dtype=np.float64,
            ensure_all_finite="allow-nan" if allow_nan else True,
            ensure_min_samples=self._min_fit_samples if reset else 1,
        )

    def _get_fit_arguments(self) -> dict[str, Any]:
        arguments = self.get_params(deep=False)
        if "random_state" in arguments:
            arguments["random_state"] = get_seed(arguments["random_state"])
        return arguments

    def _fit_model(self, *data: Array) -> Any:
        return type(self).fit_function(*data, **self._get_fit_arguments())

    def _store_model(self, model: Any) -> None:
        self.model_ = model
        for field in fields(model):
            # validate_data has set n_features_in_ and feature_names_in_.
            if field.name.endswith("_") and not field.name.endswith("_in_"):
                setattr(self, field.name, getattr(model, field.name))

    def _call_model(self, method_name: str, X: ArrayLike) -> Array:
        check_is_fitted(self, "model_")
        X = self._validate_input(X, reset=False)
        return getattr(self.model_, method_name)(X)


class Regressor(RegressorMixin, Wrapper):
    """A wrapper for a model with one numeric target."""

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        """Fit the model to X and y."""
        data = self._validate_input(X, y, reset=True)
        self._store_model(self._fit_model(*data))
        return self

    def predict(self, X: ArrayLike) -> Array:
        """Return the predicted value of each sample."""
        return self._call_model("predict", X)


class Classifier(ClassifierMixin, Wrapper):
    """A wrapper for a classifier, which is fitted to class indices."""

    _supports_multiclass: ClassVar[bool] = True

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = self._supports_multiclass
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        """Fit the model to X and the class labels y."""
        X_checked, y_checked = self._validate_input(X, y, reset=True)
        check_classification_targets(y_checked)
        classes, class_indices = np.unique(y_checked, return_inverse=True)
        if len(classes) == 1:
            raise ValueError(f"y has only one class, {classes.tolist()}")
        if len(classes) > 2 and not self._supports_multiclass:
            raise ValueError(
                "Only binary classification is supported, but y has "
                f"{len(classes)} classes: wrap {type(self).__name__} in "
                "sklearn.multiclass.OneVsRestClassifier"
            )
        self._store_model(self._fit_model(X_checked, class_indices))
        self.classes_ = classes
        return self

    def predict(self, X: ArrayLike) -> Array:
        """Return the predicted label of each sample."""
        class_indices = self._call_model("predict", X)
        return self.classes_[class_indices]


class ProbabilityMixin(Wrapper):
    """`predict_proba`, for a model that has it."""

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return a row of probabilities for each sample."""
        return self._call_model("predict_proba", X)


class DecisionFunctionMixin(Wrapper):
    """`decision_function`, for a model that has it."""

    def decision_function(self, X: ArrayLike) -> Array:
        """Return the scores; with two classes, that of the second."""
        return self._call_model("decision_function", X)
