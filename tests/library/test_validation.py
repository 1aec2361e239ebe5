import inspect
import pickle
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from scipy import sparse
from sklearn.datasets import load_diabetes, load_digits

from mlbook import validation as v

FRAME = pd.DataFrame({"age": [1, 2, 3], "mass": [4.0, 6.0, 8.0]}, index=[7, 5, 3])
Y = [0, 1, 1]


@v.validate_model
@dataclass(frozen=True)
class Centerer:
    mean_: v.Array

    def transform(self, X, factor=1):
        return factor * (X - self.mean_)

    def inverse_transform(self, X):
        return X


@v.validate(X=v.as_matrix, y=v.as_class_labels, alpha=v.non_negative)
def fit_centerer(X: v.Array, y: v.Array, alpha: float = 1.0) -> Centerer:
    """Return a centerer."""
    return Centerer(X.mean(axis=0))


@v.validate(X=v.as_matrix)
def iterate_centerers(X):
    for step, row in enumerate(X):
        yield step, Centerer(row)


def test_the_signature_and_docstring_are_preserved():
    assert list(inspect.signature(fit_centerer).parameters) == ["X", "y", "alpha"]
    assert inspect.signature(fit_centerer).return_annotation is Centerer
    assert (fit_centerer.__name__, fit_centerer.__doc__) == ("fit_centerer", "Return a centerer.")


def test_positional_and_keyword_arguments_are_converted():
    for model in [fit_centerer(FRAME, Y), fit_centerer(y=Y, X=FRAME.to_numpy().tolist())]:
        assert model.transform(X=[[3, 7]], factor=2).tolist() == [[2, 2]]
        assert model.n_features_in_ == 2
    with pytest.raises(ValueError, match="alpha must be a number in"):
        fit_centerer(FRAME, Y, -1)
    with pytest.raises(TypeError, match="missing 1 required"):
        fit_centerer(FRAME)
    with pytest.raises(TypeError, match="multiple values"):
        fit_centerer(FRAME, Y, X=FRAME)


def test_a_check_for_an_unknown_parameter_is_refused():
    with pytest.raises(TypeError, match="penalty"):
        v.validate(penalty=v.positive)(lambda alpha: alpha)


@pytest.mark.parametrize(
    ("X", "message"),
    [
        (FRAME[["mass", "age"]], r"order \['age', 'mass'\], got \['mass', 'age'\]"),
        (FRAME.rename(columns={"age": "size"}), r"missing \['age'\], unexpected \['size'\]"),
        (FRAME.assign(name="a"), r"unexpected \['name'\]"),
        ([[1, 2, 3]], "X has 3 columns, but the training data has 2"),
        ([[1, np.nan]], "X contains NaN"),
    ],
)
def test_other_columns_are_refused_even_after_pickling(X, message):
    model = pickle.loads(pickle.dumps(fit_centerer(FRAME, Y)))
    with pytest.raises(ValueError, match=message):
        model.transform(X)


def test_integer_column_names_are_compared_as_names():
    frame = pd.DataFrame(FRAME.to_numpy())
    with pytest.raises(ValueError, match="order"):
        fit_centerer(frame, Y).transform(frame[[1, 0]])


def test_inverse_transform_accepts_another_width():
    assert fit_centerer(FRAME, Y).inverse_transform([[1]]).shape == (1, 1)


def test_a_generator_is_checked_at_the_call_and_its_models_record_features():
    with pytest.raises(ValueError, match="NaN"):
        iterate_centerers([[np.nan]])
    names = [list(model.feature_names_in_) for _, model in iterate_centerers(FRAME)]
    assert names == [["age", "mass"]] * 3


def test_a_model_of_derived_features_keeps_its_own_feature_count():
    fit = v.validate(X=v.as_matrix)(lambda X: fit_centerer(np.c_[X, X], Y))
    assert fit(FRAME).n_features_in_ == 4


def test_matrices_must_match_each_other_and_a_model_argument():
    @v.validate(X=v.as_matrix, X_val=v.optional(v.as_matrix), y_val=v.optional(v.as_labels))
    def count_rows(model, X, X_val=None, y_val=None):
        return len(X)

    model, reordered = fit_centerer(FRAME, Y), FRAME[["mass", "age"]]
    assert count_rows(model, FRAME, FRAME[:1], [0]) == count_rows(model, FRAME, None, None) == 3
    with pytest.raises(ValueError, match="X's columns"):
        count_rows(model, reordered)
    with pytest.raises(ValueError, match="X_val's columns"):
        count_rows(None, FRAME, reordered)
    with pytest.raises(ValueError, match="X_val has 3, y_val has 1"):
        count_rows(model, FRAME, FRAME, [0])


def test_per_sample_arguments_must_have_one_length():
    with pytest.raises(ValueError, match="X has 3, y has 2"):
        fit_centerer(FRAME, [0, 1])
    add = v.validate(same_length=["a", "b"], a=v.as_vector, b=v.as_vector)(lambda a, b: a + b)
    with pytest.raises(ValueError, match="a has 1, b has 2"):
        add([1], [1, 2])


def test_a_rule_receives_converted_arguments_and_defaults():
    calls = []

    def record_call(x, k, label=None):
        calls.append((type(x), k, label))

    function = v.validate(record_call, x=v.as_vector)(lambda x, k=3, label=1: label)
    assert (function([1]), function([1], 4, label=2)) == (1, 2)
    assert calls == [(np.ndarray, 3, None), (np.ndarray, 4, 2)]


@pytest.mark.parametrize(
    ("check", "value", "message"),
    [
        (v.as_numbers, [np.inf], "NaN or infinity"),
        (v.as_numbers, [1j], "only numbers"),
        (v.as_numbers, pd.to_datetime(["2020-01-01"]), "only numbers"),
        (v.as_matrix, FRAME.assign(name="a"), "only numbers"),
        (v.as_matrix, [[1], [1, 2]], "only numbers"),
        (v.as_matrix, sparse.csr_array([[1]]), "toarray"),
        (v.as_matrix, [1, 2], "2-D"),
        (v.as_matrix, [[]], "non-empty"),
        (v.as_matrix, [[1e300]], "scale them"),
        (v.as_vector, [[1]], "1-D"),
        (v.as_probabilities, [1.5], "probabilities"),
        (v.as_sample_weight, [1, -1], "non-negative"),
        (v.as_sample_weight, [0, 0], "not all zero"),
        (v.as_labels, ["a", np.nan], "missing"),
        (v.as_labels, [1, None], "missing"),
        (v.as_labels, pd.Series([1, pd.NA], dtype="Int64"), "NaN"),
        (v.as_labels, ["a", 1], "mixes"),
        (v.as_class_labels, [0.5, 1], "continuous"),
        (v.as_class_labels, load_diabetes().target, "looks continuous"),
        (v.as_binary_labels, [1, 2, 3], r"two classes, but has \[1, 2, 3\]"),
        (v.as_binary_labels, ["a", "a"], "two classes"),
        (v.as_zero_one, [-1, 1], r"\[-1, 1\]"),
        (v.as_table, [], "a row per sample"),
        (v.as_table, [[1], [1, 2]], "rectangular"),
        (v.positive, 0, r"\(0, inf\)"),
        (v.non_negative, np.nan, "nan"),
        (v.finite, "1", "number"),
        (v.open_fraction, 1, r"\(0, 1\)"),
        (v.positive_integer, 2.0, "integer"),
        (v.optional(v.positive_integer), 0, "at least 1"),
        (v.one_of("gini", "entropy"), "mse", "one of"),
        (v.finite_valued, "accuracy", "function"),
    ],
)
def test_a_check_names_the_parameter_and_the_cause(check, value, message):
    with pytest.raises(ValueError, match=f"^argument.*{message}"):
        check(value, "argument")


@pytest.mark.parametrize(
    "labels",
    [
        load_digits().target,
        [1.0, 2.0],
        [True, False],
        [2019, 2040] * 5,
        np.repeat(np.arange(100), 5),
        np.arange(100).astype(str),
        pd.Series(["b", "a"], dtype="category"),
    ],
)
def test_class_labels_are_accepted_unchanged(labels):
    assert_array_equal(v.as_class_labels(labels), labels)


@given(st.floats())
def test_a_vector_is_accepted_exactly_when_its_values_are_bounded(value):
    if abs(value) <= 1e100:
        assert v.as_vector([value] * 3).tolist() == [value] * 3
    else:
        with pytest.raises(ValueError, match=r"NaN or infinity|beyond 1e100"):
            v.as_vector([value] * 3)


@pytest.mark.parametrize("classes", [(0, 1), (1, 2), (-1, 1), ("no", "yes"), (False, True)])
def test_the_positive_class_defaults_to_the_greater_label(classes):
    y_true = np.array(classes)[Y]
    assert v.get_positive_mask(y_true).tolist() == [False, True, True]
    assert v.get_positive_mask(y_true, classes[0]).tolist() == [True, False, False]
    with pytest.raises(ValueError, match="pos_label=7"):
        v.get_positive_mask(y_true, 7)


def test_rows_of_a_data_frame_are_selected_by_position():
    assert v.as_rows(FRAME)[np.array([2, 0])].equals(FRAME.loc[[3, 7]])


@pytest.mark.parametrize("check", [v.as_vector, v.as_labels, v.as_table])
def test_masked_values_are_refused(check):
    assert check(np.ma.masked_equal([1, 2], -999), "y").tolist() == [1, 2]
    with pytest.raises(ValueError, match="y has masked values"):
        check(np.ma.masked_equal([1, -999], -999), "y")
