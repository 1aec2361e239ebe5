"""Decision trees, and ensembles of them."""

import math
from numbers import Integral
from typing import Any

from sklearn.base import is_classifier

from mlbook.estimators.base import (
    Classifier,
    DecisionFunctionMixin,
    ProbabilityMixin,
    Regressor,
    Wrapper,
)
from mlbook.supervised.boosting import fit_adaboost, fit_gradient_boosting
from mlbook.supervised.forests import fit_forest
from mlbook.supervised.trees import (
    fit_classification_tree,
    fit_regression_tree,
)
from mlbook.validation import one_of, positive_fraction

MaxFeatures = int | float | str | None


class FeatureSampler(Wrapper):
    """A wrapper that accepts scikit-learn's forms of `max_features`."""

    def _get_fit_arguments(self) -> dict[str, Any]:
        arguments = super()._get_fit_arguments()
        value, n_features = arguments["max_features"], self.n_features_in_
        if value is None or isinstance(value, Integral):
            return arguments
        if isinstance(value, str):
            name = one_of("sqrt", "log2")(value, "max_features")
            count = getattr(math, name)(n_features)
        else:
            count = positive_fraction(value, "max_features") * n_features
        return arguments | {"max_features": max(1, int(count))}


class DecisionTree(FeatureSampler):
    """The parameters of both kinds of tree."""

    def __init__(
        self,
        *,
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        max_features: MaxFeatures = None,
        random_state: Any = 0,
    ) -> None:
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.random_state = random_state


class DecisionTreeClassifier(ProbabilityMixin, Classifier, DecisionTree):
    """A tree grown by Gini impurity, by `fit_classification_tree`."""

    fit_function = fit_classification_tree


class DecisionTreeRegressor(Regressor, DecisionTree):
    """A tree grown by squared error, by `fit_regression_tree`."""

    fit_function = fit_regression_tree


class Ensemble(Wrapper):
    """A wrapper for a `fit_function` that takes `classify`."""

    def _get_fit_arguments(self) -> dict[str, Any]:
        return super()._get_fit_arguments() | {"classify": is_classifier(self)}


class RandomForestClassifier(
    ProbabilityMixin, Classifier, Ensemble, FeatureSampler
):
    """A majority vote of randomized trees, by `fit_forest`."""

    fit_function = fit_forest

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        max_features: MaxFeatures = "sqrt",
        random_state: Any = 0,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.random_state = random_state


class RandomForestRegressor(Regressor, Ensemble, FeatureSampler):
    """The mean of randomized trees, by `fit_forest`."""

    fit_function = fit_forest

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        max_features: MaxFeatures = 1.0,
        random_state: Any = 0,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.max_features = max_features
        self.random_state = random_state


class GradientBoosting(Ensemble):
    """The parameters of both kinds of gradient boosting."""

    fit_function = fit_gradient_boosting

    def __init__(
        self,
        *,
        n_estimators: int = 100,
        learning_rate: float = 0.1,
        max_depth: int = 3,
    ) -> None:
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.max_depth = max_depth


class GradientBoostingClassifier(
    ProbabilityMixin, DecisionFunctionMixin, Classifier, GradientBoosting
):
    """Boosted trees for two classes, by `fit_gradient_boosting`."""

    _supports_multiclass = False


class GradientBoostingRegressor(Regressor, GradientBoosting):
    """Boosted trees for squared error, by `fit_gradient_boosting`."""


class AdaBoostClassifier(DecisionFunctionMixin, Classifier):
    """A weighted vote of stumps for two classes, by `fit_adaboost`."""

    fit_function = fit_adaboost
    _supports_multiclass = False

    def __init__(self, *, n_estimators: int = 50) -> None:
        self.n_estimators = n_estimators
