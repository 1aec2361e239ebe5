"""Time the linear models, neighbors, naive Bayes and scoring beside scikit-learn."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn import linear_model, metrics, model_selection, naive_bayes
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier

from mlbook.evaluation.bootstrap import bootstrap_statistic
from mlbook.evaluation.metrics import r2_score, roc_auc_score
from mlbook.evaluation.selection import expand_grid, fit_search
from mlbook.supervised.discriminant import fit_lda
from mlbook.supervised.linear_regression import compute_prediction_interval, fit_least_squares
from mlbook.supervised.logistic import fit_logistic, fit_softmax
from mlbook.supervised.naive_bayes import fit_gaussian_bayes, fit_multinomial_bayes
from mlbook.supervised.neighbors import fit_neighbor_classifier
from mlbook.supervised.perceptron import fit_perceptron
from mlbook.supervised.preprocessing import fit_imputer
from mlbook.supervised.regularization import fit_lasso, fit_ridge
from mlbook.supervised.sparse_text import fit_tfidf_vectorizer

Runs = tuple[Callable[[], object], Callable[[], object] | None]


def make_dataset(n_samples: int, n_classes: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Return 20 count features and a noisy target, binned if n_classes is not 0."""
    rng = np.random.default_rng(0)
    X = rng.poisson(3, size=(n_samples, 20)).astype(float)
    y = (X - 3) @ rng.normal(size=20) + rng.normal(0, 3, size=n_samples)
    if n_classes:
        return X, np.digitize(y, np.quantile(y, np.arange(1, n_classes) / n_classes))
    return X, y


def make_fit_case(fit: Callable, sklearn_model: Any, n_classes: int = 0) -> Callable[[int], Runs]:
    """Return the case that fits a model and predicts its training rows."""

    def make_runs(n_samples: int) -> Runs:
        X, y = make_dataset(n_samples, n_classes)
        return lambda: fit(X, y).predict(X), lambda: sklearn_model.fit(X, y).predict(X)

    return make_runs


def make_interval_runs(n_samples: int) -> Runs:
    X, y = make_dataset(n_samples)
    return lambda: compute_prediction_interval(X, y, X), None


def make_imputer_runs(n_samples: int) -> Runs:
    X, _ = make_dataset(n_samples)
    X[X == 0] = np.nan
    sklearn_model = SimpleImputer(strategy="median")
    return lambda: fit_imputer(X).transform(X), lambda: sklearn_model.fit_transform(X)


def make_tfidf_runs(n_samples: int) -> Runs:
    words = np.random.default_rng(0).zipf(1.3, size=(n_samples, 7)) % 2000
    texts = [" ".join(f"w{word}" for word in row) for row in words]

    return (
        lambda: fit_tfidf_vectorizer(texts, min_df=2).transform(texts),
        lambda: TfidfVectorizer(min_df=2).fit_transform(texts),
    )


def make_roc_auc_runs(n_samples: int) -> Runs:
    (_, y), (_, y_score) = make_dataset(n_samples, 2), make_dataset(n_samples)
    return lambda: roc_auc_score(y, y_score), lambda: metrics.roc_auc_score(y, y_score)


def make_grid_search_runs(n_samples: int) -> Runs:
    X, y = make_dataset(n_samples)
    alphas = np.geomspace(0.01, 100, 5)
    candidates = expand_grid({"alpha": alphas})
    sklearn_model = model_selection.GridSearchCV(linear_model.Ridge(), {"alpha": alphas})
    return (
        lambda: fit_search(fit_ridge, X, y, r2_score, candidates, greater_is_better=True),
        lambda: sklearn_model.fit(X, y),
    )


def make_bootstrap_runs(n_samples: int) -> Runs:
    _, y = make_dataset(n_samples)
    return lambda: bootstrap_statistic(np.mean, y), None


# scikit-learn's iterative solvers are asked for about the accuracy that ours reach.
LOGISTIC = linear_model.LogisticRegression(tol=1e-7, max_iter=5000)
LASSO = linear_model.Lasso(0.1, tol=1e-7)
PERCEPTRON = linear_model.Perceptron(max_iter=20, tol=None)

CASES: dict[str, tuple[int, Callable[[int], Runs]]] = {
    "least squares": (2000, make_fit_case(fit_least_squares, linear_model.LinearRegression())),
    "prediction intervals": (2000, make_interval_runs),
    "ridge": (500, make_fit_case(fit_ridge, linear_model.Ridge())),
    "lasso": (500, make_fit_case(partial(fit_lasso, alpha=0.1), LASSO)),
    "perceptron": (200, make_fit_case(partial(fit_perceptron, max_iter=20), PERCEPTRON, 2)),
    "logistic regression": (600, make_fit_case(fit_logistic, LOGISTIC, 2)),
    "softmax regression": (600, make_fit_case(fit_softmax, LOGISTIC, 3)),
    "nearest neighbors": (600, make_fit_case(fit_neighbor_classifier, KNeighborsClassifier(), 3)),
    "multinomial Bayes": (
        2000,
        make_fit_case(fit_multinomial_bayes, naive_bayes.MultinomialNB(), 2),
    ),
    "Gaussian Bayes": (600, make_fit_case(fit_gaussian_bayes, naive_bayes.GaussianNB(), 3)),
    "linear discriminant": (600, make_fit_case(fit_lda, LinearDiscriminantAnalysis(), 3)),
    "imputing": (350, make_imputer_runs),
    "TF-IDF": (1000, make_tfidf_runs),
    "area under ROC": (2000, make_roc_auc_runs),
    "grid search": (500, make_grid_search_runs),
    "bootstrap": (500, make_bootstrap_runs),
}
