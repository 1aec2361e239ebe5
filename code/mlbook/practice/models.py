"""The candidate models, and their out-of-fold predictions."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn import dummy, ensemble, linear_model
from sklearn.base import clone, is_classifier
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from mlbook.evaluation.splitting import Split
from mlbook.validation import Array

__all__ = [
    "build_classifiers",
    "build_pipeline",
    "build_regressors",
    "predict_out_of_fold",
    "predict_response",
]
COUNTERPARTS = {
    "predict_out_of_fold": "sklearn.model_selection.cross_val_predict",
}

# Above this many training rows, the ensembles' time and size are bounded.
LARGE_SAMPLE_COUNT = 5000


# region: build_pipeline
def build_pipeline(model: Any, X: pd.DataFrame) -> Pipeline:
    """Return a pipeline that imputes, scales and encodes for the model."""
    numeric = list(X.select_dtypes("number"))
    categorical = [name for name in X if name not in numeric]
    imputer = SimpleImputer(
        strategy="median", add_indicator=True, keep_empty_features=True
    )
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    preprocessor = make_column_transformer(
        (make_pipeline(imputer, StandardScaler()), numeric),
        (encoder, categorical),
    )
    return make_pipeline(preprocessor, clone(model))
    # endregion


# region: build_classifiers
def build_classifiers() -> dict[str, Any]:
    """Return the candidate classifiers, simplest first."""
    return {
        "baseline": dummy.DummyClassifier(strategy="prior"),
        "linear": linear_model.LogisticRegression(max_iter=1000),
        "forest": ensemble.RandomForestClassifier(
            n_estimators=50, min_samples_leaf=2, random_state=0
        ),
        "boosting": ensemble.GradientBoostingClassifier(
            n_estimators=40, learning_rate=0.15, random_state=0
        ),
    }
    # endregion


def build_regressors() -> dict[str, Any]:
    """Return the candidate regressors, simplest first."""
    return {
        "baseline": dummy.DummyRegressor(strategy="median"),
        "linear": linear_model.Ridge(),
        "forest": ensemble.RandomForestRegressor(
            n_estimators=50, min_samples_leaf=2, random_state=0
        ),
        "boosting": ensemble.GradientBoostingRegressor(random_state=0),
    }


def build_candidates(task: str, sample_count: int) -> dict[str, Any]:
    """Return the candidates for a task and a number of training rows."""
    if task == "classification":
        candidates = build_classifiers()
        histogram_boosting = ensemble.HistGradientBoostingClassifier
    else:
        candidates = build_regressors()
        histogram_boosting = ensemble.HistGradientBoostingRegressor
    if sample_count > LARGE_SAMPLE_COUNT:
        # A fraction, since a fold has fewer rows than the training set.
        candidates["forest"].set_params(
            max_samples=LARGE_SAMPLE_COUNT / sample_count, max_leaf_nodes=1000
        )
        # Early stopping would split the rows without regard to their groups.
        candidates["boosting"] = histogram_boosting(
            early_stopping=False, random_state=0
        )
    return candidates


# region: predict_out_of_fold
def predict_response(model: Pipeline, X: pd.DataFrame) -> Array:
    """Return predicted values or probabilities (of class 1, if binary)."""
    if not is_classifier(model):
        return model.predict(X)
    y_proba = model.predict_proba(X)
    return y_proba[:, 1] if y_proba.shape[1] == 2 else y_proba


def predict_out_of_fold(
    model: Pipeline, X: pd.DataFrame, y: Array, cv: list[Split]
) -> Array:
    """Return each row's response from a model not fitted to that row."""
    responses, indices = [], []
    for train_indices, validation_indices in cv:
        fitted = clone(model).fit(X.iloc[train_indices], y[train_indices])
        responses.append(predict_response(fitted, X.iloc[validation_indices]))
        indices.append(validation_indices)
    row_order = np.argsort(np.concatenate(indices))
    return np.concatenate(responses)[row_order]
    # endregion


def iterate_fold_responses(
    candidates: dict[str, Any], X: pd.DataFrame, y: Array, cv: list[Split]
) -> Iterator[tuple[Array, dict[str, Array]]]:
    """Yield each fold's validation indices and each candidate's responses.

    The preprocessor is fitted once in each fold, for all the candidates.
    """
    for train_indices, validation_indices in cv:
        preprocessor = build_pipeline(dummy.DummyRegressor(), X)[0]
        X_train = preprocessor.fit_transform(X.iloc[train_indices])
        X_validation = preprocessor.transform(X.iloc[validation_indices])
        responses = {
            name: predict_response(
                clone(model).fit(X_train, y[train_indices]), X_validation
            )
            for name, model in candidates.items()
        }
        yield validation_indices, responses
