import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, StandardScaler

from mlbook.supervised import preprocessing as pre
from mlbook.supervised.regularization import fit_ridge
from support.random_problems import classification, regression, seeds

SCALERS = [pre.fit_standard_scaler, pre.fit_min_max_scaler]


@given(seeds)
def test_scalers_and_imputers_match_scikit_learn_on_new_samples(seed):
    X, _, X_new = regression(seed)
    # The formulas are the same, so only rounding differs.
    for fit, reference in zip(SCALERS, [StandardScaler(), MinMaxScaler()], strict=True):
        model = fit(X)
        assert_allclose(model.transform(X_new), reference.fit(X).transform(X_new), atol=1e-12)
        for attribute, value in vars(model).items():
            assert_allclose(value, getattr(reference, attribute))
    X[::3, 0] = X_new[::2] = np.nan
    for statistic in [np.mean, np.median]:
        reference = SimpleImputer(strategy=statistic.__name__).fit(X)
        assert_allclose(pre.fit_imputer(X, statistic).transform(X_new), reference.transform(X_new))


@pytest.mark.parametrize("fit", SCALERS)
def test_a_constant_column_becomes_exactly_zero(fit):
    X = np.full((7, 1), 0.1)
    assert not fit(X).transform(X).any()
    assert_allclose(fit(X).transform([[1.1]]), [[1]])


@pytest.mark.parametrize("marker", [None, np.nan, pd.NA])
def test_every_missing_value_marker_is_recognized(marker):
    for X in [[[1], [marker], [3]], pd.DataFrame({"a": pd.array([1, marker, 3], dtype="Int64")})]:
        assert pre.fit_imputer(X).transform(X).tolist() == [[1], [2], [3]]
    for column in [["None", marker, "été"], pd.Series(["None", marker, "été"])]:
        encoded = pre.fit_one_hot_encoder(column).transform(column)
        assert encoded.tolist() == [[1, 0], [0, 0], [0, 1]]


@given(seeds)
def test_one_hot_encoding_matches_scikit_learn(seed):
    column, new_column = classification(seed)[1], np.array(["owl", "yak", "ant", "emu"])
    reference = OneHotEncoder(handle_unknown="ignore", sparse_output=False).fit(column[:, None])
    actual = pre.fit_one_hot_encoder(column).transform(new_column)
    assert_array_equal(actual, reference.transform(new_column[:, None]))


def test_a_pipeline_matches_scikit_learn():
    X, y, X_new = classification(5)
    X[::4, 0] = X_new[0, 0] = np.nan
    steps = [pre.fit_imputer, pre.fit_standard_scaler]
    model = pre.fit_pipeline(X, y, steps, LinearDiscriminantAnalysis().fit)
    reference = make_pipeline(
        SimpleImputer(strategy="median"), StandardScaler(), LinearDiscriminantAnalysis()
    ).fit(X, y)
    assert_allclose(model.predict_proba(X_new), reference.predict_proba(X_new))
    assert_allclose(model.decision_function(X_new), reference.decision_function(X_new))
    assert_array_equal(model.predict(X_new), reference.predict(X_new))
    assert_array_equal(model.classes_, reference.classes_)


@pytest.mark.parametrize("fit", [*SCALERS, pre.fit_imputer])
def test_transformers_and_pipelines_refuse_reordered_columns(fit):
    frame = pd.DataFrame({"a": [1, 2, 3], "b": [9, 5, 7]})
    pipeline = pre.fit_pipeline(frame, frame["a"], [fit], fit_ridge)
    assert_array_equal(pipeline.predict(frame), pipeline.predict(frame.to_numpy()))
    for method in [fit(frame).transform, pipeline.predict]:
        with pytest.raises(ValueError, match="expected the order"):
            method(frame[["b", "a"]])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pre.fit_imputer([[1, np.nan]]), "column 1"),
        (lambda: pre.fit_imputer([[np.inf]]), "infinity"),
        (lambda: pre.fit_imputer([["a"]]), "numbers"),
        (lambda: pre.fit_imputer([[1]]).transform([[1, 2]]), "columns"),
        (lambda: pre.fit_standard_scaler([[1]]).transform([[1, 2]]), "columns"),
        (lambda: pre.fit_one_hot_encoder([["a"]]), "one column"),
        (lambda: pre.fit_one_hot_encoder(["a", 1]), "strings or numbers"),
        (lambda: pre.fit_pipeline([[1]], [1, 2], [], fit_ridge), "X has 1, y has 2"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(("train", "new"), [([1, 2], ["1", "2"]), (["1", "2"], [1, 2])])
def test_one_hot_encoder_refuses_categories_of_another_type(train, new):
    encoder = pre.fit_one_hot_encoder(train)
    assert encoder.transform([None, train[0]]).tolist() == [[0, 0], [1, 0]]
    with pytest.raises(ValueError, match="but the categories are"):
        encoder.transform(new)
