"""The wrappers agree with their counterparts, and work in scikit-learn's meta-estimators."""

from pydoc import locate

import numpy as np
import pytest
from sklearn.base import is_classifier, is_regressor
from sklearn.datasets import load_diabetes, load_iris, make_classification
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline

from mlbook import estimators

X, y = make_classification(120, 4, n_redundant=0, class_sep=2, random_state=0)
X -= X.min()  # MultinomialNB needs non-negative features
LABELS = np.array(["ham", "spam"])[y]
VALUES = X @ [1, -2, 0.5, 3] + np.random.default_rng(0).normal(0, 0.3, len(X))
SUPERVISED_NAMES = [
    name
    for name in estimators.__all__
    if is_classifier(getattr(estimators, name)()) or is_regressor(getattr(estimators, name)())
]


def fit_pair(name, parameters, X, y=None, **sklearn_parameters):
    counterpart = locate(estimators.COUNTERPARTS[name])
    model = getattr(estimators, name)(**parameters).fit(X, y)
    return model, counterpart(**parameters, **sklearn_parameters).fit(X, y)


@pytest.mark.parametrize("name", SUPERVISED_NAMES)
def test_grid_search_over_a_pipeline(name):
    estimator = getattr(estimators, name)()
    if "n_estimators" in estimator.get_params():
        estimator.set_params(n_estimators=20)
    if name in ("Lasso", "MultinomialNB"):
        estimator.set_params(alpha=0.01)
    pipeline = make_pipeline(estimators.SimpleImputer(), estimator)
    grid = {"simpleimputer__strategy": ["mean", "median"]}
    X_missing = X.copy()
    X_missing[0, 0] = np.nan
    target = LABELS if is_classifier(estimator) else VALUES
    search = GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(X_missing, target)
    assert search.best_score_ > 0.6


@pytest.mark.parametrize(
    ("name", "parameters", "method", "sklearn_parameters"),
    [
        ("LinearRegression", {}, "predict", {}),
        ("Ridge", {"alpha": 30}, "predict", {}),
        ("Lasso", {"alpha": 0.3}, "predict", {"tol": 1e-10}),
        ("DecisionTreeRegressor", {"max_depth": 2, "min_samples_leaf": 9}, "predict", {}),
        ("GradientBoostingRegressor", {"n_estimators": 5, "max_depth": 2}, "predict", {}),
        ("KNeighborsRegressor", {"n_neighbors": 3}, "predict", {}),
        ("LogisticRegression", {"alpha": 5}, "predict_proba", {"tol": 1e-10}),
        ("DecisionTreeClassifier", {"max_depth": 1}, "predict_proba", {}),
        ("KNeighborsClassifier", {"n_neighbors": 3}, "predict_proba", {}),
        ("KNeighborsRegressor", {"metric": "manhattan"}, "predict", {}),
        ("LinearDiscriminantAnalysis", {}, "predict_proba", {"solver": "lsqr"}),
        ("GaussianNB", {}, "predict_proba", {}),
        ("MultinomialNB", {"alpha": 20}, "predict_proba", {}),
        ("SVC", {"C": 0.5}, "decision_function", {"tol": 1e-6}),
        ("SVC", {"kernel": "poly", "degree": 2, "gamma": 0.1, "coef0": 1}, "decision_function", {}),
        ("StandardScaler", {}, "transform", {}),
        ("StandardScaler", {"with_mean": False}, "transform", {}),
        ("MinMaxScaler", {}, "transform", {}),
        ("PCA", {"n_components": 2}, "transform", {}),
        ("KernelDensity", {"bandwidth": 0.5}, "score_samples", {}),
        ("GaussianMixture", {}, "score", {}),
    ],
)
def test_results_match_the_counterpart(name, parameters, method, sklearn_parameters):
    target = VALUES if method == "predict" else LABELS
    model, sklearn_model = fit_pair(name, parameters, X, target, **sklearn_parameters)
    actual, expected = getattr(model, method)(X), getattr(sklearn_model, method)(X)
    np.testing.assert_allclose(actual, expected, atol=1e-2 if name == "SVC" else 1e-4)
    if hasattr(model, "coef_"):
        assert model.coef_.shape == sklearn_model.coef_.shape


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("KMeans", {"n_clusters": 3, "n_init": 20, "random_state": 0}),
        ("AgglomerativeClustering", {"n_clusters": 3, "linkage": "average"}),
        ("DBSCAN", {"eps": 0.85, "min_samples": 4}),
    ],
)
def test_clusters_match_the_counterpart(name, parameters):
    model, sklearn_model = fit_pair(name, parameters, load_iris().data)
    assert adjusted_rand_score(model.labels_, sklearn_model.labels_) == 1


def test_grid_search_varies_the_wrapped_parameter():
    search = GridSearchCV(estimators.Ridge(), {"alpha": [1e5, 0.1]}).fit(X, VALUES)
    assert search.best_params_ == {"alpha": 0.1}


def test_binary_classifier_extends_to_three_classes():
    X, y = load_iris(return_X_y=True)
    with pytest.raises(ValueError, match="OneVsRestClassifier"):
        estimators.SVC().fit(X, y)
    assert OneVsRestClassifier(estimators.SVC()).fit(X, y).score(X, y) > 0.9


def test_integer_regression_target_is_rejected_by_a_classifier():
    X, y = load_diabetes(return_X_y=True)
    with pytest.raises(ValueError, match="looks continuous"):
        estimators.LogisticRegression().fit(X, y)


def test_data_frame_names_pass_through_transformers():
    frame = load_iris(as_frame=True).data
    pipeline = make_pipeline(estimators.StandardScaler(), estimators.PCA(2))
    transformed = pipeline.set_output(transform="pandas").fit_transform(frame)
    assert list(transformed) == ["pca0", "pca1"]
    with pytest.raises(ValueError, match="same order"):
        pipeline.transform(frame.iloc[:, ::-1])


@pytest.mark.parametrize(("max_features", "count"), [("sqrt", 2), ("log2", 2), (0.75, 3)])
def test_max_features_accepts_scikit_learn_forms(max_features, count):
    actual, expected = (
        estimators.RandomForestRegressor(3, max_features=value).fit(X, VALUES).predict(X)
        for value in (max_features, count)
    )
    assert np.array_equal(actual, expected)


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("SVC", {"kernel": "sigmoid"}),
        ("SVC", {"gamma": -1}),
        ("SimpleImputer", {"strategy": "sum"}),
        ("DecisionTreeClassifier", {"max_features": "all"}),
        ("Ridge", {"alpha": -1}),
    ],
)
def test_invalid_parameter_is_named(name, parameters):
    with pytest.raises(ValueError, match=next(iter(parameters))):
        getattr(estimators, name)(**parameters).fit(X, y)
