"""Trees, ensembles and support vector machines, beside scikit-learn's."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sklearn import ensemble
from sklearn.datasets import make_classification, make_friedman1, make_moons
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from mlbook.supervised.boosting import fit_adaboost, fit_gradient_boosting
from mlbook.supervised.forests import fit_forest
from mlbook.supervised.pruning import compute_ccp_alphas
from mlbook.supervised.svm import fit_kernel_svm, fit_linear_svm
from mlbook.supervised.trees import fit_classification_tree, fit_regression_tree

Runs = tuple[Callable[[], object], Callable[[], object] | None]

make_classification_data = partial(
    make_classification, n_features=30, n_informative=8, random_state=0
)
make_regression_data = partial(make_friedman1, noise=1.0, random_state=0)
make_moons_data = partial(make_moons, noise=0.25, random_state=0)


def make_fit_predict_case(
    make_data: Callable, fit: Callable, reference_model: Any
) -> Callable[[int], Runs]:
    def make_runs(n: int) -> Runs:
        X, y = make_data(n)
        return lambda: fit(X, y).predict(X), lambda: reference_model.fit(X, y).predict(X)

    return make_runs


def make_pruning_runs(n: int) -> Runs:
    X, y = make_regression_data(n)
    return (
        lambda: compute_ccp_alphas(fit_regression_tree(X, y)),
        lambda: DecisionTreeRegressor(random_state=0).cost_complexity_pruning_path(X, y),
    )


CASES: dict[str, tuple[int, Callable[[int], Runs]]] = {
    "classification tree": (
        500,
        make_fit_predict_case(
            make_classification_data,
            fit_classification_tree,
            DecisionTreeClassifier(random_state=0),
        ),
    ),
    "regression tree": (
        500,
        make_fit_predict_case(
            make_regression_data, fit_regression_tree, DecisionTreeRegressor(random_state=0)
        ),
    ),
    "pruning path": (500, make_pruning_runs),
    "random forest": (
        500,
        make_fit_predict_case(
            make_classification_data,
            partial(fit_forest, classify=True),
            ensemble.RandomForestClassifier(50, random_state=0),
        ),
    ),
    "AdaBoost": (
        500,
        make_fit_predict_case(
            make_classification_data, fit_adaboost, ensemble.AdaBoostClassifier(random_state=0)
        ),
    ),
    "gradient boosting": (
        500,
        make_fit_predict_case(
            make_regression_data,
            partial(fit_gradient_boosting, classify=False),
            ensemble.GradientBoostingRegressor(random_state=0),
        ),
    ),
    "linear SVM": (
        500,
        make_fit_predict_case(make_classification_data, fit_linear_svm, SVC(kernel="linear")),
    ),
    "kernel SVM": (200, make_fit_predict_case(make_moons_data, fit_kernel_svm, SVC())),
}
