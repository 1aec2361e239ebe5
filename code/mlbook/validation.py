"""Check and convert arguments outside the listings that the book shows.

A *check* takes `(value, name)`, and returns the converted value or raises
a `ValueError` that names the parameter. Two decorators apply checks. They
go above a region's marker, so that its listing is the algorithm alone::

    @validate_model
    @dataclass(frozen=True)
    class LinearModel:
        def predict(self, X: Array) -> Array: ...

    @validate(X=as_matrix, y=as_vector, alpha=non_negative)
    def fit_ridge(X: Array, y: Array, alpha: float = 1.0) -> LinearModel: ...

A *rule* relates several arguments. It runs after the checks, and receives
the arguments that its own parameters name::

    def _check_n_clusters(X: Array, n_clusters: int) -> None:
        if n_clusters > len(X):
            raise ValueError(...)

    @validate(_check_n_clusters, X=as_matrix, tol=optional(positive))
    def fit_kmeans(X, n_clusters=8, tol=None): ...

The unchecked function or method remains available as `__wrapped__`.
"""

import inspect
import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial, wraps
from numbers import Integral, Real
from types import GeneratorType
from typing import Any, cast, overload

import numpy as np

__all__ = [
    "Array",
    "as_binary_labels",
    "as_class_labels",
    "as_discrete_labels",
    "as_labels",
    "as_matrix",
    "as_numbers",
    "as_probabilities",
    "as_rows",
    "as_sample_weight",
    "as_table",
    "as_vector",
    "as_zero_one",
    "check_features",
    "finite",
    "finite_valued",
    "fraction",
    "get_positive_mask",
    "in_range",
    "integer_at_least",
    "is_missing",
    "non_negative",
    "non_negative_integer",
    "one_of",
    "open_fraction",
    "optional",
    "positive",
    "positive_fraction",
    "positive_integer",
    "validate",
    "validate_model",
]

Array = np.ndarray
type Check = Callable[[Any, str], Any]

# Sums of squares of larger values can overflow.
MAX_MAGNITUDE = 1e100

# Checked parameters with these names have one entry per sample.
PER_SAMPLE_NAMES = frozenset(
    {"X", "x", "y", "y_true", "y_pred", "y_score", "y_prob", "y_proba"}
    | {"sample_weight", "groups", "labels", "sensitive_features"}
)


# Checks for arrays


def _check_unmasked(values: Any, name: str) -> None:
    # np.asarray would discard the mask, and expose the values under it.
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise ValueError(
            f"{name} has masked values: drop them, or fill them with NaN "
            "and impute"
        )


def _convert_to_floats(values: Any, name: str) -> Array:
    if type(values) is np.ndarray and values.dtype == np.float64:
        return values
    _check_unmasked(values, name)
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is sparse: pass {name}.toarray()")
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"its dtype is {array.dtype}")
        return array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers: {error}") from None


def as_numbers(values: Any, name: str) -> Array:
    """Return an array of finite floats, of any shape."""
    array = _convert_to_floats(values, name)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity")
    return array


def _as_bounded_numbers(values: Any, name: str) -> Array:
    array = _convert_to_floats(values, name)
    flat = array.ravel("K")
    # One dot product rules out NaN, infinity and huge values together.
    if np.vdot(flat, flat) < MAX_MAGNITUDE**2:
        return array
    if np.abs(as_numbers(array, name)).max() > MAX_MAGNITUDE:
        raise ValueError(f"{name} has values beyond 1e100: scale them down")
    return array


def _check_one_dimensional(array: Array, name: str) -> None:
    if array.ndim != 1 or array.size == 0:
        raise ValueError(
            f"{name} must be a non-empty 1-D array, "
            f"but its shape is {array.shape}"
        )


def as_matrix(values: Any, name: str = "X") -> Array:
    """Return a non-empty 2-D array of finite floats."""
    array = _as_bounded_numbers(values, name)
    if array.ndim != 2 or array.size == 0:
        raise ValueError(
            f"{name} must be a non-empty 2-D array of shape (n_samples, "
            f"n_features), but its shape is {array.shape}"
        )
    return array


def as_vector(values: Any, name: str = "y") -> Array:
    """Return a non-empty 1-D array of finite floats."""
    array = _as_bounded_numbers(values, name)
    _check_one_dimensional(array, name)
    return array


def as_probabilities(values: Any, name: str) -> Array:
    """Return an array of floats in [0, 1], of any shape."""
    array = as_numbers(values, name)
    if ((array < 0) | (array > 1)).any():
        raise ValueError(f"{name} must hold probabilities, from 0 to 1")
    return array


def as_sample_weight(values: Any, name: str = "sample_weight") -> Array:
    """Return a vector of non-negative weights with a positive sum."""
    array = as_vector(values, name)
    if array.min() < 0 or array.max() == 0:
        raise ValueError(f"{name} must be non-negative, and not all zero")
    return array


def is_missing(value: object) -> bool:
    """Return whether a value is None, NaN, or pandas' NA or NaT."""
    markers = ("None", "nan", "<NA>", "NaT")
    return not isinstance(value, str) and str(value) in markers


def as_labels(values: Any, name: str = "y") -> Array:
    """Return a 1-D array of numbers or of strings, with none missing."""
    _check_unmasked(values, name)
    array = np.asarray(values)
    _check_one_dimensional(array, name)
    # NumPy turns the numbers and NaN in a list with strings into strings.
    is_coerced = array.dtype.kind == "U" and array is not values
    if array.dtype == object or is_coerced:
        items = list(values)
        is_text = {issubclass(kind, str) for kind in set(map(type, items))}
        if is_text != {True} and any(map(is_missing, items)):
            raise ValueError(f"{name} contains NaN or a missing value")
        if len(is_text) > 1:
            raise ValueError(f"{name} mixes strings with numbers")
        array = np.array(items)
        _check_one_dimensional(array, name)
    if array.dtype.kind in "fmM" and not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity")
    return array


def as_discrete_labels(values: Any, name: str = "y") -> Array:
    """Return labels that are strings, booleans or whole numbers."""
    labels = as_labels(values, name)
    if labels.dtype.kind == "f" and (labels != labels.round()).any():
        example = labels[labels != labels.round()][0]
        raise ValueError(
            f"{name} must hold class labels, not continuous values or "
            f"probabilities such as {example}"
        )
    return labels


def as_class_labels(values: Any, name: str = "y") -> Array:
    """Return a classifier's target, refusing a regression target.

    Whole numbers count as a regression target if they take over 1,000
    values, or over 20 values with fewer than three samples for each.
    """
    labels = as_discrete_labels(values, name)
    if labels.dtype.kind in "iuf" and labels.max() > float(labels.min()) + 19:
        n_classes = len(np.unique(labels))
        if n_classes > max(20, min(len(labels) / 3, 1000)):
            raise ValueError(
                f"{name} looks continuous, with {n_classes} distinct values "
                f"in {len(labels)} samples: use a regressor, or pass "
                f"{name}.astype(str) if these are class labels"
            )
    return labels


def _format_values(values: Any) -> str:
    items = np.asarray(values, dtype=object).tolist()
    return str(items) if len(items) <= 8 else f"{str(items[:8])[:-1]}, ...]"


def as_binary_labels(values: Any, name: str = "y") -> Array:
    """Return class labels that take exactly two values, unchanged."""
    labels = as_class_labels(values, name)
    others = labels[labels != labels[0]]
    if len(others) == 0 or (others != others[0]).any():
        raise ValueError(
            f"{name} must have exactly two classes, "
            f"but has {_format_values(np.unique(labels))}"
        )
    return labels


def as_zero_one(values: Any, name: str = "y") -> Array:
    """Return a vector of integers, refusing labels other than 0 and 1."""
    labels = as_labels(values, name)
    if not ((labels == 0) | (labels == 1)).all():
        raise ValueError(
            f"{name} must hold only the labels 0 and 1, "
            f"but has {_format_values(np.unique(labels))}"
        )
    return labels.astype(int)


def get_positive_mask(
    y_true: Array, pos_label: object = None, name: str = "y_true"
) -> Array:
    """Return which samples of a binary target are in the positive class.

    The default is the greater label, which `predict_proba(X)[:, 1]` and
    `decision_function(X)` score. A lone class of 0, -1 or 1 is compared
    with 1.
    """
    classes = np.unique(y_true).tolist()
    if len(classes) > 2:
        raise ValueError(
            f"{name} must have two classes, but has {_format_values(classes)}"
        )
    if pos_label is None:
        if len(classes) == 1 and classes[0] not in (-1, 0, 1):
            raise ValueError(f"{name} has only {classes}: pass pos_label")
        pos_label = classes[1] if len(classes) == 2 else 1
    elif len(classes) == 2 and pos_label not in classes:
        raise ValueError(
            f"pos_label={pos_label!r} is not among {name}'s labels {classes}"
        )
    return np.asarray(y_true) == pos_label


def as_table(values: Any, name: str = "X") -> Any:
    """Return a data frame or series as it is, and the rest as an array.

    This is the check for data that is only passed on to another model.
    """
    _check_unmasked(values, name)
    if hasattr(values, "iloc"):
        table = values
    else:
        try:
            table = np.asarray(values)
        except ValueError as error:
            raise ValueError(f"{name} is not rectangular: {error}") from None
        if table.dtype.kind == "U" and table is not values:
            table = np.asarray(values, dtype=object)  # preserves numbers
    if table.ndim == 0 or len(table) == 0:
        raise ValueError(
            f"{name} must have a row per sample, "
            f"but its shape is {table.shape}"
        )
    return table


class _FrameRows:
    """A data frame whose square brackets select rows by position."""

    def __init__(self, frame: Any) -> None:
        self.frame = frame

    def __len__(self) -> int:
        return len(self.frame)

    def __getitem__(self, indices: Any) -> Any:
        return self.frame.iloc[indices]


def as_rows(values: Any, name: str = "X") -> Any:
    """Return data for which `X[indices]` selects rows and keeps names."""
    table = as_table(values, name)
    return _FrameRows(table) if hasattr(table, "iloc") else table


# Checks for scalars and functions


def in_range(low: float, high: float, brackets: str = "[]") -> Check:
    """Return a check for an interval; `"[)"` excludes `high`, and so on."""

    def check(value: Any, name: str) -> Any:
        is_number = isinstance(value, (float, int, Real))
        if not (
            is_number
            and (low <= value if brackets[0] == "[" else low < value)
            and (value <= high if brackets[1] == "]" else value < high)
        ):
            interval = f"{brackets[0]}{low}, {high}{brackets[1]}"
            raise ValueError(
                f"{name} must be a number in {interval}, not {value!r}"
            )
        return value

    return check


def integer_at_least(minimum: int) -> Check:
    """Return a check for an integer that is `minimum` or more."""

    def check(value: Any, name: str) -> int:
        if not isinstance(value, (int, Integral)) or int(value) < minimum:
            raise ValueError(
                f"{name} must be an integer of at least {minimum}, "
                f"not {value!r}"
            )
        return int(value)

    return check


def one_of(*options: object) -> Check:
    """Return a check for a value that is among the options."""

    def check(value: Any, name: str) -> Any:
        if value not in options:
            raise ValueError(f"{name} must be one of {options}, not {value!r}")
        return value

    return check


def optional(check: Check) -> Check:
    """Return a check that also accepts None."""
    return lambda value, name: None if value is None else check(value, name)


def finite_valued(function: Any, name: str) -> Callable:
    """Return the function, made to raise if it returns NaN or infinity."""
    if not callable(function):
        raise ValueError(f"{name} must be a function, not {function!r}")

    def call_checked(*args: Any) -> Any:
        result = function(*args)
        as_numbers(result, f"the result of {name}")
        return result

    return call_checked


finite = in_range(-math.inf, math.inf, "()")
non_negative = in_range(0, math.inf, "[)")
positive = in_range(0, math.inf, "()")
fraction = in_range(0, 1, "[]")
open_fraction = in_range(0, 1, "()")
positive_fraction = in_range(0, 1, "(]")
non_negative_integer = integer_at_least(0)
positive_integer = integer_at_least(1)


# The features that a model was fitted on


def _describe_features(original: Any, converted: Any) -> dict[str, Any]:
    features: dict[str, Any] = {}
    if len(getattr(converted, "shape", ())) == 2:
        features["n_features_in_"] = converted.shape[1]
    if hasattr(original, "columns"):
        names = np.fromiter(original.columns, dtype=object)
        features.update(n_features_in_=len(names), feature_names_in_=names)
    return features


def _compare_features(
    X: Any, name: str, count: int | None, names: Array | None
) -> None:
    if names is not None and hasattr(X, "columns"):
        actual, expected = list(X.columns), list(names)
        if actual != expected:
            missing = [column for column in expected if column not in actual]
            extra = [column for column in actual if column not in expected]
            difference = (
                f"missing {_format_values(missing)}, "
                f"unexpected {_format_values(extra)}"
                if missing or extra
                else f"expected the order {_format_values(expected)}, "
                f"got {_format_values(actual)}"
            )
            raise ValueError(
                f"{name}'s columns differ from the training data's: "
                f"{difference}"
            )
    shape: tuple[int, ...] = getattr(X, "shape", ())
    if count is not None and len(shape) == 2 and shape[1] != count:
        raise ValueError(
            f"{name} has {shape[1]} columns, but the training data has {count}"
        )


def check_features(model: object, X: Any, name: str = "X") -> None:
    """Refuse an array or data frame with other columns than the model's."""
    count = getattr(model, "n_features_in_", None)
    names = getattr(model, "feature_names_in_", None)
    _compare_features(X, name, count, names)


def _record_features(result: Any, features: dict[str, Any]) -> Any:
    count = features["n_features_in_"]
    for model in result if type(result) in (tuple, list) else (result,):
        if hasattr(model, "__dataclass_fields__"):
            # Frozen dataclasses refuse setattr. A model that was fitted on
            # derived features keeps its own count.
            attributes = getattr(model, "__dict__", {})
            if attributes.get("n_features_in_", count) == count:
                attributes.update(features)
    return result


def _record_each(states: Iterator, features: dict[str, Any]) -> Iterator:
    for state in states:
        yield _record_features(state, features)


# Decorators


def _group_per_sample(names: Sequence[str]) -> list[Sequence[str]]:
    groups: list[Sequence[str]] = [
        [name for name in names if name in PER_SAMPLE_NAMES]
    ]
    for name in names:
        if name.startswith("X_") and f"y{name[1:]}" in names:
            groups.append([name, f"y{name[1:]}"])
    return groups


def _check_lengths(arguments: dict[str, Any], names: Sequence[str]) -> None:
    lengths = {
        name: len(arguments[name])
        for name in names
        if hasattr(arguments.get(name), "__len__")
        and getattr(arguments[name], "ndim", 1) > 0
    }
    if len(set(lengths.values())) > 1:
        counts = ", ".join(f"{name} has {n}" for name, n in lengths.items())
        raise ValueError(f"the numbers of samples differ: {counts}")


def _bind_rule(
    rule: Callable, signature: inspect.Signature
) -> Callable[[dict[str, Any]], None]:
    parameters = inspect.signature(rule).parameters
    defaults = {
        name: signature.parameters[name].default
        if parameter.default is parameter.empty
        else parameter.default
        for name, parameter in parameters.items()
    }

    def apply_rule(arguments: dict[str, Any]) -> None:
        values = [arguments.get(*item) for item in defaults.items()]
        # If an argument is missing, the call itself raises the TypeError.
        if not any(value is inspect.Parameter.empty for value in values):
            rule(*values)

    return apply_rule


def validate[F: Callable](
    *rules: Callable,
    same_length: Sequence[str] | None = None,
    **checks: Check,
) -> Callable[[F], F]:
    """Return a decorator that checks the arguments that a caller passes.

    Among the checked arguments, those in `PER_SAMPLE_NAMES` must have one
    length, as must each pair such as `X_val` and `y_val`; `same_length`
    names another set instead. `X` and every `X_...` must have the same
    columns as each other, and as a `model` or `estimator` argument.

    Dataclasses that the function returns or yields, alone or in a tuple or
    list, get `n_features_in_` and, from a data frame, `feature_names_in_`.
    A generator's arguments are checked at the call, before iteration. The
    check for a `*args` parameter receives the whole tuple.

    For an argument that the caller omits, a rule receives its own default
    if it has one, and otherwise the function's.
    """

    def decorate(function: F) -> F:
        signature = inspect.signature(function)
        if unknown := checks.keys() - signature.parameters.keys():
            raise TypeError(f"{function} has no parameters {sorted(unknown)}")
        positional = [
            name
            for name, parameter in signature.parameters.items()
            if parameter.kind <= parameter.POSITIONAL_OR_KEYWORD
        ]
        variadic = [
            name
            for name, parameter in signature.parameters.items()
            if parameter.kind == parameter.VAR_POSITIONAL and name in checks
        ]
        checked = [name for name in signature.parameters if name in checks]
        matrices = [name for name in checked if name.split("_")[0] == "X"]
        groups = (
            _group_per_sample(checked)
            if same_length is None
            else [same_length]
        )
        groups = [group for group in groups if len(group) > 1]
        bound_rules = [_bind_rule(rule, signature) for rule in rules]

        @wraps(function)
        def call_checked(*args: Any, **kwargs: Any) -> Any:
            original = dict(zip(positional, args, strict=False), **kwargs)
            arguments = original.copy()
            for name in checked:
                if name in arguments:
                    arguments[name] = checks[name](arguments[name], name)
            remaining = args[len(positional) :]
            for name in variadic:
                remaining = checks[name](remaining, name)
            for group in groups:
                _check_lengths(arguments, group)
            features = _check_matrices(matrices, original, arguments)
            for apply_rule in bound_rules:
                apply_rule(arguments)
            result = function(
                *[arguments[name] for name in positional[: len(args)]],
                *remaining,
                **{name: arguments[name] for name in kwargs},
            )
            if not features:
                return result
            if isinstance(result, GeneratorType):
                return _record_each(result, features)
            return _record_features(result, features)

        return cast(F, call_checked)

    return decorate


def _check_matrices(
    names: Sequence[str], original: dict[str, Any], converted: dict[str, Any]
) -> dict[str, Any]:
    """Return the first matrix's features, which the others must match."""
    features: dict[str, Any] = {}
    model = original.get("model", original.get("estimator"))
    for name in names:
        if original.get(name) is None:
            continue
        is_frame = hasattr(original[name], "columns")
        X = original[name] if is_frame else converted[name]
        if model is not None:
            check_features(model, X, name)
        if features:
            count = features["n_features_in_"]
            _compare_features(
                X, name, count, features.get("feature_names_in_")
            )
        else:
            features = _describe_features(original[name], converted[name])
    return features


def _wrap_method(method: Callable, check: Check) -> Callable:
    # The input of inverse_transform has the output's columns.
    has_training_columns = method.__name__ != "inverse_transform"

    @wraps(method)
    def call_checked(self: object, X: Any, *args: Any, **kwargs: Any) -> Any:
        if has_training_columns and hasattr(X, "columns"):
            check_features(self, X)
        X = check(X, "X")
        if has_training_columns:
            check_features(self, X)
        return method(self, X, *args, **kwargs)

    return call_checked


@overload
def validate_model[T: type](cls: T, /) -> T: ...
@overload
def validate_model[T: type](*, X: Check) -> Callable[[T], T]: ...
def validate_model(cls: Any = None, /, *, X: Check = as_matrix) -> Any:
    """Check `X` in each public method whose first parameter has that name.

    `X` is converted by `as_matrix`, or by the check in
    `@validate_model(X=as_table)`, and must have the columns that `validate`
    recorded when the model was fitted.
    """
    if cls is None:
        return partial(validate_model, X=X)
    for name, method in list(vars(cls).items()):
        is_public = name == "__call__" or not name.startswith("_")
        if is_public and inspect.isfunction(method):
            parameters = list(inspect.signature(method).parameters)
            if parameters[1:2] == ["X"]:
                setattr(cls, name, _wrap_method(method, X))
    return cls
