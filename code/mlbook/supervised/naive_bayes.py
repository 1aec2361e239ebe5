"""Naive Bayes: features that are independent given the class."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import numpy as np

from mlbook.supervised.preprocessing import (
    compute_column_means,
    fit_standard_scaler,
)
from mlbook.supervised.probability import softmax
from mlbook.supervised.sparse import SparseMatrix
from mlbook.supervised.text import BagOfWords, as_counts, tokenize
from mlbook.validation import (
    Array,
    as_class_labels,
    as_matrix,
    as_numbers,
    positive,
    validate,
    validate_model,
)

__all__ = [
    "GaussianBayes",
    "MultinomialBayes",
    "compute_gaussian_logpdf",
    "fit_gaussian_bayes",
    "fit_multinomial_bayes",
    "trace_posterior",
]

COUNTERPARTS = {
    "compute_gaussian_logpdf": "scipy.stats.norm.logpdf",
    "fit_gaussian_bayes": "sklearn.naive_bayes.GaussianNB",
    "fit_multinomial_bayes": "sklearn.naive_bayes.MultinomialNB",
}


def _as_dense_or_sparse_counts(values: Any, name: str) -> Any:
    if not isinstance(values, SparseMatrix):
        return as_counts(values, name)
    if 0 in values.shape:
        raise ValueError(f"{name} is empty: its shape is {values.shape}")
    if (as_numbers(values.data, name) < 0).any():
        raise ValueError(f"{name} must hold counts, but has a negative value")
    return values


@validate_model(X=_as_dense_or_sparse_counts)
# region: MultinomialBayes
@dataclass(frozen=True)
class MultinomialBayes:
    """The log prior of each class, and the log P(token | class)."""

    classes_: Array
    class_log_prior_: Array
    feature_log_prob_: Array  # (classes, tokens)

    def predict_joint_log_proba(self, X: Array) -> Array:
        """Return log P(class) + log P(tokens | class) for each sample."""
        log_likelihood = X @ self.feature_log_prob_.T
        return self.class_log_prior_ + log_likelihood

    def predict_proba(self, X: Array) -> Array:
        """Return each sample's posterior probability of each class."""
        return softmax(self.predict_joint_log_proba(X))

    def predict(self, X: Array) -> Array:
        """Return each sample's most probable class."""
        return self.classes_[self.predict_joint_log_proba(X).argmax(axis=1)]
        # endregion


@validate(X=_as_dense_or_sparse_counts, y=as_class_labels, alpha=positive)
# region: fit_multinomial_bayes
def fit_multinomial_bayes(
    X: Array, y: Array, alpha: float = 1.0
) -> MultinomialBayes:
    """Return the model estimated from counts, with alpha added to each."""
    classes = np.unique(y)
    membership = y == classes[:, None]  # (classes, samples)
    log_prior = np.log(membership.mean(axis=1))
    counts = membership @ X + alpha  # (classes, tokens)
    totals = counts.sum(axis=1, keepdims=True)
    log_theta = np.log(counts) - np.log(totals)
    return MultinomialBayes(classes, log_prior, log_theta)
    # endregion


def trace_posterior(
    model: MultinomialBayes, vectorizer: BagOfWords, text: str
) -> tuple[list[str], Array]:
    """Return the known tokens, and the prior and posterior after each."""
    tokens = [t for t in tokenize(text) if t in vectorizer.vocabulary_]
    counts = vectorizer.transform(["", *tokens]).cumsum(axis=0)
    return tokens, model.predict_proba(counts)


def _as_variances(values: Any, name: str) -> Array:
    variances = as_numbers(values, name)
    if (variances <= 0).any():
        raise ValueError(f"{name} must be positive")
    return variances


@validate(X=as_numbers, mean=as_numbers, var=_as_variances)
# region: compute_gaussian_logpdf
def compute_gaussian_logpdf(X: Array, mean: Array, var: Array) -> Array:
    """Return the log density of each value under its column's Gaussian."""
    log_normalizer = np.log(2 * np.pi * var) / 2
    return -((X - mean) ** 2) / (2 * var) - log_normalizer
    # endregion


def _ignore_uninformative_features[T: type](cls: T) -> T:
    """Make predictions skip features with one Gaussian for all classes.

    Such a feature cancels in Bayes' rule, but an extreme value of it would
    swamp the other features' log densities with rounding error.
    """

    def wrap_method(method: Callable) -> Callable:
        @wraps(method)
        def call_masked(self: Any, X: Array) -> Array:
            ranges = np.ptp(self.theta_, axis=0) + np.ptp(self.var_, axis=0)
            if not ranges.all():
                X = np.where(ranges > 0, X, self.theta_[0])
            return method(self, X)

        return call_masked

    for name in ("predict", "predict_proba"):
        setattr(cls, name, wrap_method(getattr(cls, name)))
    return cls


@validate_model
@_ignore_uninformative_features
# region: GaussianBayes
@dataclass(frozen=True)
class GaussianBayes:
    """A prior for each class, and a Gaussian for each class and feature."""

    classes_: Array
    class_prior_: Array
    theta_: Array  # the means: (classes, features)
    var_: Array

    def predict_joint_log_proba(self, X: Array) -> Array:
        """Return log P(class) + log p(features | class) for each sample."""
        log_likelihoods = [
            compute_gaussian_logpdf(X, mean, var).sum(axis=1)
            for mean, var in zip(self.theta_, self.var_, strict=True)
        ]
        return np.log(self.class_prior_) + np.column_stack(log_likelihoods)

    def predict_proba(self, X: Array) -> Array:
        """Return each sample's posterior probability of each class."""
        return softmax(self.predict_joint_log_proba(X))

    def predict(self, X: Array) -> Array:
        """Return each sample's most probable class."""
        return self.classes_[self.predict_joint_log_proba(X).argmax(axis=1)]
        # endregion


@validate(X=as_matrix, y=as_class_labels)
# region: fit_gaussian_bayes
def fit_gaussian_bayes(X: Array, y: Array) -> GaussianBayes:
    """Return the model estimated from each class's means and variances."""
    classes, class_counts = np.unique(y, return_counts=True)
    means, variances = np.zeros((2, len(classes), X.shape[1]))
    for c, label in enumerate(classes):
        X_class = X[y == label]
        means[c] = compute_column_means(X_class)
        variances[c] = np.mean((X_class - means[c]) ** 2, axis=0)
    # Smoothing keeps the variance positive for a constant feature.
    variances += 1e-9 * fit_standard_scaler(X).scale_ ** 2
    return GaussianBayes(classes, class_counts / len(y), means, variances)
    # endregion
