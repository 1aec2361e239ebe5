"""Classifiers that model each class's features, and apply Bayes' rule."""

from typing import Any

from sklearn.utils import Tags
from sklearn.utils.validation import check_non_negative

from mlbook.estimators.base import Classifier, ProbabilityMixin
from mlbook.estimators.linear import LinearClassifier
from mlbook.supervised.discriminant import fit_lda
from mlbook.supervised.logistic import LogisticModel
from mlbook.supervised.naive_bayes import (
    fit_gaussian_bayes,
    fit_multinomial_bayes,
)
from mlbook.validation import Array


class GaussianNB(ProbabilityMixin, Classifier):
    """Naive Bayes for continuous features, by `fit_gaussian_bayes`."""

    fit_function = fit_gaussian_bayes


class MultinomialNB(ProbabilityMixin, Classifier):
    """Naive Bayes for counts, by `fit_multinomial_bayes`."""

    def __init__(self, *, alpha: float = 1.0) -> None:
        self.alpha = alpha

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        # As in scikit-learn: the checks' Gaussian samples are not counts.
        tags.classifier_tags.poor_score = True
        return tags

    def _fit_model(self, *data: Array) -> Any:
        X, y = data
        check_non_negative(X, "MultinomialNB (input X)")
        return fit_multinomial_bayes(X, y, self.alpha)


class LinearDiscriminantAnalysis(ProbabilityMixin, LinearClassifier):
    """Gaussian classes that share one covariance matrix, by `fit_lda`."""

    def _fit_model(self, *data: Array) -> Any:
        model = fit_lda(*data)
        if len(model.classes_) > 2:
            return model
        # With two classes, scikit-learn expects one score: the log-odds.
        W, b = model.coef_, model.intercept_
        return LogisticModel(model.classes_, W[1] - W[0], b[1] - b[0])
