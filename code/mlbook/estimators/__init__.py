"""The book's models, as scikit-learn estimators.

Each class calls a `fit_x` function of this library, and has no algorithm of
its own. It takes the name of its scikit-learn counterpart and a subset of
its parameters, and works in a `Pipeline` or a `GridSearchCV`.
`random_state` defaults to 0, so that results are reproducible. A classifier
for two classes extends to more in `sklearn.multiclass.OneVsRestClassifier`.
"""

from mlbook.estimators.generative import (
    GaussianNB,
    LinearDiscriminantAnalysis,
    MultinomialNB,
)
from mlbook.estimators.linear import (
    Lasso,
    LinearRegression,
    LogisticRegression,
    Perceptron,
    Ridge,
)
from mlbook.estimators.neighbors import (
    KNeighborsClassifier,
    KNeighborsRegressor,
)
from mlbook.estimators.svm import SVC, LinearSVC
from mlbook.estimators.transformers import (
    PCA,
    MinMaxScaler,
    SimpleImputer,
    StandardScaler,
)
from mlbook.estimators.trees import (
    AdaBoostClassifier,
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from mlbook.estimators.unsupervised import (
    DBSCAN,
    AgglomerativeClustering,
    GaussianMixture,
    KernelDensity,
    KMeans,
)

__all__ = [
    "DBSCAN",
    "PCA",
    "SVC",
    "AdaBoostClassifier",
    "AgglomerativeClustering",
    "DecisionTreeClassifier",
    "DecisionTreeRegressor",
    "GaussianMixture",
    "GaussianNB",
    "GradientBoostingClassifier",
    "GradientBoostingRegressor",
    "KMeans",
    "KNeighborsClassifier",
    "KNeighborsRegressor",
    "KernelDensity",
    "Lasso",
    "LinearDiscriminantAnalysis",
    "LinearRegression",
    "LinearSVC",
    "LogisticRegression",
    "MinMaxScaler",
    "MultinomialNB",
    "Perceptron",
    "RandomForestClassifier",
    "RandomForestRegressor",
    "Ridge",
    "SimpleImputer",
    "StandardScaler",
]
COUNTERPARTS = {
    "AdaBoostClassifier": "sklearn.ensemble.AdaBoostClassifier",
    "AgglomerativeClustering": "sklearn.cluster.AgglomerativeClustering",
    "DBSCAN": "sklearn.cluster.DBSCAN",
    "DecisionTreeClassifier": "sklearn.tree.DecisionTreeClassifier",
    "DecisionTreeRegressor": "sklearn.tree.DecisionTreeRegressor",
    "GaussianMixture": "sklearn.mixture.GaussianMixture",
    "GaussianNB": "sklearn.naive_bayes.GaussianNB",
    "GradientBoostingClassifier": (
        "sklearn.ensemble.GradientBoostingClassifier"
    ),
    "GradientBoostingRegressor": "sklearn.ensemble.GradientBoostingRegressor",
    "KMeans": "sklearn.cluster.KMeans",
    "KNeighborsClassifier": "sklearn.neighbors.KNeighborsClassifier",
    "KNeighborsRegressor": "sklearn.neighbors.KNeighborsRegressor",
    "KernelDensity": "sklearn.neighbors.KernelDensity",
    "Lasso": "sklearn.linear_model.Lasso",
    "LinearDiscriminantAnalysis": (
        "sklearn.discriminant_analysis.LinearDiscriminantAnalysis"
    ),
    "LinearRegression": "sklearn.linear_model.LinearRegression",
    "LinearSVC": "sklearn.svm.LinearSVC",
    "LogisticRegression": "sklearn.linear_model.LogisticRegression",
    "MinMaxScaler": "sklearn.preprocessing.MinMaxScaler",
    "MultinomialNB": "sklearn.naive_bayes.MultinomialNB",
    "PCA": "sklearn.decomposition.PCA",
    "Perceptron": "sklearn.linear_model.Perceptron",
    "RandomForestClassifier": "sklearn.ensemble.RandomForestClassifier",
    "RandomForestRegressor": "sklearn.ensemble.RandomForestRegressor",
    "Ridge": "sklearn.linear_model.Ridge",
    "SVC": "sklearn.svm.SVC",
    "SimpleImputer": "sklearn.impute.SimpleImputer",
    "StandardScaler": "sklearn.preprocessing.StandardScaler",
}
