"""Finding structure, acting, and the checks made in practice, beside scikit-learn's."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn import calibration, cluster, inspection, metrics
from sklearn.datasets import make_blobs, make_moons, make_regression
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import KernelDensity
from sklearn.semi_supervised import SelfTrainingClassifier

from mlbook.evaluation.calibration import calibration_curve, fit_platt
from mlbook.evaluation.conformal import fit_conformal_regressor
from mlbook.evaluation.drift import run_ks_test
from mlbook.evaluation.explanation import partial_dependence, permutation_importance
from mlbook.evaluation.fairness import compute_group_rates
from mlbook.evaluation.forecasting import make_lag_features, split_time_series
from mlbook.evaluation.metrics import mean_squared_error, r2_score
from mlbook.evaluation.splitting import score_folds
from mlbook.reinforcement.bandits import run_epsilon_greedy
from mlbook.reinforcement.gridworld import make_cliff_walking, make_gridworld
from mlbook.reinforcement.planning import iterate_policies, iterate_values
from mlbook.reinforcement.temporal_difference import iterate_q_learning, iterate_sarsa
from mlbook.reinforcement.ucb import run_ucb
from mlbook.supervised.linear_regression import fit_least_squares
from mlbook.supervised.logistic import fit_softmax
from mlbook.unsupervised.agglomerative import fit_agglomerative
from mlbook.unsupervised.association import find_frequent_itemsets, generate_rules
from mlbook.unsupervised.dbscan import fit_dbscan
from mlbook.unsupervised.density import fit_kernel_density
from mlbook.unsupervised.factorization import fit_factorization
from mlbook.unsupervised.kmeans import fit_kmeans
from mlbook.unsupervised.mixtures import fit_gaussian_mixture
from mlbook.unsupervised.pca import fit_pca
from mlbook.unsupervised.self_training import fit_self_training
from mlbook.unsupervised.silhouette import silhouette_score

Runs = tuple[Callable[[], object], Callable[[], object] | None]

ARM_MEANS = np.array([0.25, 0.55, 0.75])


def make_case(
    make_data: Callable, implementation: Callable, reference: Callable | None = None
) -> Callable[[int], Runs]:
    def make_runs(n: int) -> Runs:
        arguments = make_data(n)
        run_reference = partial(reference, *arguments) if reference else None
        return partial(implementation, *arguments), run_reference

    return make_runs


def make_blob_data(n: int) -> tuple:
    return make_blobs(n, centers=4, random_state=0)


def make_moon_data(n: int) -> tuple:
    return make_moons(n, noise=0.08, random_state=0)


def make_uniform_factory(columns: int) -> Callable[[int], tuple]:
    return lambda n: (np.random.default_rng(0).random((n, columns)),)


def make_probabilities(n: int) -> tuple:
    p, draws = np.random.default_rng(0).random((2, n))
    return (draws < p).astype(int), p


def make_baskets(n: int) -> tuple:
    bought = np.random.default_rng(0).random((n, 100)) < 1 / np.arange(2, 102) ** 0.8
    return ([np.flatnonzero(row).tolist() for row in bought],)


def make_fitted_regressor(n: int) -> tuple:
    X, y = make_regression(n, 10, noise=10, random_state=0)
    return LinearRegression().fit(X, y), X, y


def make_grid_environment(states: int) -> tuple:
    side = round(states**0.5)
    rows = ["." * (side - 1) + "G", *["." * side] * (side - 2), "S" + "." * (side - 1)]
    return (make_gridworld(rows, {"S": -0.04, ".": -0.04, "G": 1}, slip=0.2),)


def make_count(n: int) -> tuple:
    return (n,)


def fit_sklearn_self_training(X: np.ndarray, y: np.ndarray) -> Any:
    y_partial = np.where(np.arange(len(y)) < 20, y, -1)
    return SelfTrainingClassifier(LogisticRegression(max_iter=1000), max_iter=None).fit(
        X, y_partial
    )


def score_rolling_splits(series: np.ndarray) -> np.ndarray:
    X, y = make_lag_features(series[:, 0], list(range(1, 13)))
    return score_folds(fit_least_squares, X, y, mean_squared_error, split_time_series(len(y)))


CASES: dict[str, tuple[int, Callable[[int], Runs]]] = {
    "k-means, 16 colors": (
        2000,
        make_case(
            make_uniform_factory(3),
            lambda X: fit_kmeans(X, 16),
            cluster.KMeans(16, n_init=10, tol=0, random_state=0).fit,
        ),
    ),
    "agglomerative": (
        300,
        make_case(
            make_moon_data,
            lambda X, _: fit_agglomerative(X, 2),
            cluster.AgglomerativeClustering(2).fit,
        ),
    ),
    "DBSCAN": (
        300,
        make_case(make_moon_data, lambda X, _: fit_dbscan(X, 0.15), cluster.DBSCAN(0.15).fit),
    ),
    "silhouette": (500, make_case(make_blob_data, silhouette_score, metrics.silhouette_score)),
    "Gaussian mixture": (
        500,
        make_case(
            make_blob_data,
            lambda X, _: fit_gaussian_mixture(X, 4),
            GaussianMixture(4, tol=1e-5, max_iter=300, random_state=0).fit,
        ),
    ),
    "kernel density": (
        500,
        make_case(
            make_blob_data,
            lambda X, _: fit_kernel_density(X, 0.5).score_samples(X),
            lambda X, _: KernelDensity(bandwidth=0.5).fit(X).score_samples(X),
        ),
    ),
    "self-training": (
        500,
        make_case(
            make_blob_data,
            lambda X, y: fit_self_training(fit_softmax, X[:20], y[:20], X[20:]),
            fit_sklearn_self_training,
        ),
    ),
    "PCA": (1797, make_case(make_uniform_factory(64), lambda X: fit_pca(X, 20), PCA(20).fit)),
    "association rules": (
        3000,
        make_case(make_baskets, lambda b: generate_rules(find_frequent_itemsets(b, 0.01))),
    ),
    "matrix factorization": (
        500,
        make_case(make_uniform_factory(200), lambda X: fit_factorization(X < 0.1, 8)),
    ),
    "epsilon-greedy, by runs": (
        200,
        make_case(make_count, lambda n: run_epsilon_greedy(ARM_MEANS, n_runs=n)),
    ),
    "UCB, by runs": (200, make_case(make_count, lambda n: run_ucb(ARM_MEANS, n_runs=n))),
    "value iteration, by states": (
        49,
        make_case(make_grid_environment, lambda env: list(iterate_values(env))),
    ),
    "policy iteration, by states": (
        49,
        make_case(make_grid_environment, lambda env: list(iterate_policies(env))),
    ),
    "Q-learning, by episodes": (
        500,
        make_case(make_count, lambda n: list(iterate_q_learning(make_cliff_walking(), n))),
    ),
    "SARSA, by episodes": (
        500,
        make_case(make_count, lambda n: list(iterate_sarsa(make_cliff_walking(), n))),
    ),
    "calibration curve": (
        2000,
        make_case(
            make_probabilities,
            calibration_curve,
            lambda y, p: calibration.calibration_curve(y, p, n_bins=10, strategy="uniform"),
        ),
    ),
    "Platt scaling": (2000, make_case(make_probabilities, lambda y, p: fit_platt(p, y))),
    "conformal intervals": (2000, make_case(make_fitted_regressor, fit_conformal_regressor)),
    "permutation importance": (
        2000,
        make_case(
            make_fitted_regressor,
            partial(permutation_importance, metric=r2_score),
            inspection.permutation_importance,
        ),
    ),
    "partial dependence": (
        2000,
        make_case(
            make_fitted_regressor,
            lambda model, X, _: partial_dependence(model.predict, X, 0, np.linspace(-2, 2, 20)),
            lambda model, X, _: inspection.partial_dependence(model, X, [0], grid_resolution=20),
        ),
    ),
    "group rates": (
        5000,
        make_case(
            make_probabilities, lambda y, p: compute_group_rates(y, p > 0.5, np.arange(len(y)) % 4)
        ),
    ),
    "rolling validation": (500, make_case(make_uniform_factory(1), score_rolling_splits)),
    "drift test": (500, make_case(make_uniform_factory(2), lambda X: run_ks_test(*X.T))),
}
