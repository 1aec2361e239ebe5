"""Give NumPy on 32-bit WebAssembly the 64-bit default integer of desktop NumPy.

`rewriter.py` routes calls and operators through this module. On wasm32, C's `long` and `int` both
have 32 bits but are distinct NumPy types. NumPy uses `long` for default integers and indices, so
`long` values are widened to int64. Explicit requests for int32 get `int`, which is never widened.
"""

import functools
import math
import operator
import sys
import warnings
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType, MethodDescriptorType, MethodType
from typing import Any

import numpy as np

type Function = Callable[..., Any]

WIDE_TYPES = {"l": np.int64, "L": np.uint64}
NARROW_SCALAR_TYPES = {np.dtype(code).type for code in WIDE_TYPES}
SEQUENCE_TYPES = {list, tuple, range}
NUMPY_VALUE_TYPES = (np.ndarray, np.generic)
OPERAND_TYPES = (*NUMPY_VALUE_TYPES, *SEQUENCE_TYPES, int)
# An operator on two operands of these types involves no default integer.
UNAFFECTED_TYPES = {int, float, bool, str, np.float64, np.int64}
DTYPE_ALIASES = {
    **dict.fromkeys(["int", "int_", "intp", "long", "l"], np.int64),
    **dict.fromkeys(["uint", "uintp", "ulong", "L"], np.uint64),
    **dict.fromkeys(["int32", "i4", "<i4"], np.intc),
    **dict.fromkeys(["uint32", "u4", "<u4"], np.uintc),
}

# For each function name, the position of `dtype`. The array of a method counts as position 0.
DTYPE_POSITIONS = {
    **dict.fromkeys(["dtype", "iinfo"], 0),
    **dict.fromkeys(["astype", "view", "array", "asarray", "zeros", "ones", "empty"], 1),
    **dict.fromkeys(["zeros_like", "ones_like", "empty_like", "fromiter", "frombuffer"], 1),
    **dict.fromkeys(["full", "full_like"], 2),
}
# The same, for reductions that accumulate booleans and small integers in the default integer.
REDUCTION_DTYPE_POSITIONS = {
    **dict.fromkeys(["sum", "prod", "cumsum", "cumprod", "cumulative_sum", "cumulative_prod"], 2),
    **dict.fromkeys(["nansum", "nanprod", "nancumsum", "nancumprod", "reduce", "accumulate"], 2),
    "reduceat": 3,
    "trace": 4,
}
# The position and keyword of each parameter that NumPy refuses to cast from int64.
INDEX_PARAMETERS = {
    "bincount": (0, "x"),
    "choose": (0, "a"),
    "repeat": (1, "repeats"),
    "take": (1, "indices"),
    "put": (1, "indices"),
    "reduceat": (1, "indices"),
    "searchsorted": (3, "sorter"),
    "binomial": (0, "n"),
}
# How many leading arguments are operands, for functions that can overflow before they return.
OPERAND_COUNTS = {
    **dict.fromkeys(["diff", "ediff1d", "ptp", "vander", "matrix_power", "polyder"], 1),
    **dict.fromkeys(["dot", "vdot", "inner", "outer", "tensordot", "kron", "cross"], 2),
    **dict.fromkeys(["convolve", "correlate", "polyval", "polymul", "polyadd", "polysub"], 2),
    **dict.fromkeys(REDUCTION_DTYPE_POSITIONS, 1),
    "trapezoid": 2,
}
# The array methods that can create a default integer, or that take a dtype or indices.
ARRAY_METHODS = {
    *["argmax", "argmin", "argsort", "argpartition", "nonzero", "dot", "clip", "astype", "view"],
    *REDUCTION_DTYPE_POSITIONS,
    *INDEX_PARAMETERS,
}
RANDOM_TYPES = (np.random.Generator, np.random.RandomState)
NUMPY_FUNCTION_TYPES = {np.ufunc, type(np.sum), np.vectorize, np.poly1d}
ADAPTED_CLASSES = {np.dtype, np.iinfo, np.ndarray, np.matrix, np.vectorize}


def widen_result(value: Any) -> Any:
    """Return `value` with 32-bit default integers cast to 64 bits, inside tuples and lists too."""
    if isinstance(value, NUMPY_VALUE_TYPES):
        wide_type = WIDE_TYPES.get(value.dtype.char)
        return value.astype(wide_type) if wide_type else value
    if isinstance(value, tuple | list):
        items = [widen_result(item) for item in value]
        if any(map(operator.is_not, items, value)):
            return getattr(value, "_make", type(value))(items)
    return value


def widen_operand(value: Any) -> Any:
    """Return a sequence of integers as the array that desktop NumPy would convert it to."""
    if type(value) not in SEQUENCE_TYPES:
        return widen_result(value)
    try:
        array = np.asarray(value)
    except ValueError:  # The operation itself reports a ragged sequence.
        return value
    return widen_result(array) if array.dtype.kind in "iu" else value


def widen_array_like(value: Any) -> Any:
    """Widen an argument that NumPy converts to an array, where a Python int counts as int64."""
    return widen_operand([value])[0] if type(value) is int else widen_operand(value)


def widen_operands(operands: Any) -> list[Any]:
    """Widen a ufunc's operands, with Python ints where no other operand sets their dtype."""
    operands = [widen_operand(operand) for operand in operands]
    for operand in operands:
        if isinstance(operand, NUMPY_VALUE_TYPES):
            if operand.dtype.kind != "b":
                return operands
        elif not isinstance(operand, int):
            return operands
    return [np.int64(x) if type(x) is int and -(2**63) <= x < 2**63 else x for x in operands]


def narrow_indices(value: Any) -> Any:
    """Return an int64 array as an intp array, if all its values fit."""
    if isinstance(value, NUMPY_VALUE_TYPES) and value.dtype.char in "qI":
        narrowed = value.astype(np.intp)
        if (narrowed == value).all():
            return narrowed
    return value


def resolve_dtype(dtype: Any) -> Any:
    """Return the dtype specifier that means here what `dtype` means on the desktop."""
    if dtype is int:
        return np.int64
    if isinstance(dtype, str):
        return DTYPE_ALIASES.get(dtype, dtype)
    if type(dtype) is list and all(type(field) is tuple and len(field) > 1 for field in dtype):
        return [(name, resolve_dtype(field_type), *shape) for name, field_type, *shape in dtype]
    return dtype


def widen_scalar_type(value: Any) -> Any:
    """Return int64 for `np.intp` and uint64 for `np.uintp`, which NumPy's own code needs as is."""
    if type(value) is type and value in NARROW_SCALAR_TYPES:
        return WIDE_TYPES[np.dtype(value).char]
    return value


def convert_argument(args: list, kwargs: dict, position: int, name: str, convert: Function) -> None:
    """Apply `convert` to the argument that was passed at `position` or as keyword `name`."""
    if position < len(args):
        args[position] = convert(args[position])
    elif name in kwargs:
        kwargs[name] = convert(kwargs[name])


def call_numpy(function: Function, /, *positional: Any, **kwargs: Any) -> Any:
    """Call a NumPy function with the arguments, and the result, of a 64-bit platform."""
    name = getattr(function, "__name__", "")
    owner = getattr(function, "__self__", None)
    args: list[Any] = [np.int64 if argument is int else argument for argument in positional]
    if is_array_method := isinstance(owner, NUMPY_VALUE_TYPES):
        args.insert(0, owner)
    if kwargs or name in DTYPE_POSITIONS:
        convert_argument(args, kwargs, DTYPE_POSITIONS.get(name, len(args)), "dtype", resolve_dtype)

    if type(function) is np.ufunc:
        if "dtype" not in kwargs:
            args[: function.nin] = widen_operands(args[: function.nin])
    elif name in OPERAND_COUNTS:
        args[: OPERAND_COUNTS[name]] = map(widen_array_like, args[: OPERAND_COUNTS[name]])
        convert_argument(args, kwargs, 0, "a", widen_array_like)
    elif name == "einsum" and args and isinstance(args[0], str):
        args[1:] = map(widen_array_like, args[1:])
    elif name == "multi_dot":
        convert_argument(args, kwargs, 0, "arrays", lambda items: [*map(widen_operand, items)])
    elif name == "select":
        convert_argument(args, kwargs, 1, "choicelist", widen_operands)
    elif name == "choice" and isinstance(owner, np.random.RandomState):
        # Given a population size, this returns indices that are C ints.
        result = function(*args, **kwargs)
        population = args[0] if args else kwargs["a"]
        is_index_array = np.ndim(population) == 0 and isinstance(result, np.ndarray)
        return result.astype(np.int64) if is_index_array else widen_result(result)
    elif name == "result_type":
        args = widen_operands(args)
    elif name == "where":
        args[1:] = widen_operands(args[1:])
    elif name == "randint" and len(args) < 4 and "dtype" not in kwargs:
        result = function(*args, **kwargs, dtype=np.int64)
        return result if isinstance(result, np.ndarray) else int(result)
    elif name in ("apply_along_axis", "vectorize"):
        convert_argument(args, kwargs, 0, "func1d", adapt_function)
        if type(kwargs.get("otypes")) is list:
            kwargs["otypes"] = [resolve_dtype(dtype) for dtype in kwargs["otypes"]]

    if (
        0 < len(args) <= REDUCTION_DTYPE_POSITIONS.get(name, 0)
        and isinstance(args[0], (*NUMPY_VALUE_TYPES, list, tuple))
        and kwargs.get("dtype") is None
        and kwargs.get("out") is None
        and (type(owner) is not np.ufunc or owner in (np.add, np.multiply))
        and (kind := np.asarray(args[0]).dtype.kind) in "biu"
    ):
        kwargs["dtype"] = np.uint64 if kind == "u" else np.int64
    if name in INDEX_PARAMETERS and not isinstance(owner, np.random.Generator):
        convert_argument(args, kwargs, *INDEX_PARAMETERS[name], narrow_indices)

    if is_array_method:
        function = function if args[0] is owner else getattr(args[0], name)
        del args[0]
    result = function(*args, **kwargs)
    dtype = kwargs.get("dtype")
    if (dtype is np.intc or dtype is np.uintc) and isinstance(result, NUMPY_VALUE_TYPES):
        return result.view(dtype) if result.dtype.char in WIDE_TYPES else result
    return widen_result(result)


def call_accumulator(function: Function, /, *args: Any, **kwargs: Any) -> Any:
    """Call `sum` or `math.prod`, whose int start value makes NumPy booleans default integers."""
    result = function(*args, **kwargs)
    return widen_result(result) if isinstance(result, NUMPY_VALUE_TYPES) else result


def call_higher_order(function: Function, /, *args: Any, **kwargs: Any) -> Any:
    """Call `map`, `partial` or `reduce`, whose first argument may be a NumPy function."""
    return function(*map(adapt_function, args[:1]), *args[1:], **kwargs)


def bind_wrapper(wrapper: Function, function: Function) -> Function:
    """Bind `wrapper` to `function`, under the name that Python prints in argument errors."""
    bound = functools.partial(wrapper, function)
    vars(bound)["__module__"] = getattr(function, "__module__", None)
    vars(bound)["__qualname__"] = getattr(function, "__qualname__", "function")
    return bound


def adapt_function(function: Any) -> Any:
    """Return a wrapper for a NumPy function. Any other callable is returned unchanged."""
    kind = type(function)
    if kind is FunctionType:
        is_numpy = (function.__module__ or "").startswith("numpy")
    elif kind is BuiltinFunctionType:
        owner = function.__self__
        if isinstance(owner, NUMPY_VALUE_TYPES):
            is_numpy = function.__name__ in ARRAY_METHODS
        elif function is sum or function is math.prod:
            return bind_wrapper(call_accumulator, function)
        elif function is functools.reduce:
            return bind_wrapper(call_higher_order, function)
        else:
            is_numpy = type(owner) is np.ufunc or (function.__module__ or "").startswith("numpy")
    elif kind is MethodType:
        is_numpy = isinstance(function.__self__, RANDOM_TYPES + NUMPY_VALUE_TYPES)
    elif kind is MethodDescriptorType:
        is_numpy = function.__objclass__ is np.ndarray
    elif function is map or function is functools.partial:
        return bind_wrapper(call_higher_order, function)
    else:
        is_numpy = kind in NUMPY_FUNCTION_TYPES or (kind is type and function in ADAPTED_CLASSES)
        is_numpy |= function is np.dtype
    return bind_wrapper(call_numpy, function) if is_numpy else function


def adapt_operator(name: str, in_place: bool) -> Function:
    """Return the operator `name`, such as "add", promoting operands as desktop NumPy does."""
    binary_function = getattr(operator, f"__{name}__")
    function = getattr(operator, f"__i{name}__") if in_place else binary_function

    def apply_operator(left: Any, right: Any) -> Any:
        if type(left) in UNAFFECTED_TYPES and type(right) in UNAFFECTED_TYPES:
            return function(left, right)
        if isinstance(left, NUMPY_VALUE_TYPES):
            array, other = left, right
        elif isinstance(right, NUMPY_VALUE_TYPES):
            array, other = right, left
        else:
            return function(left, right)
        if array.dtype.char in "dfq" or not isinstance(other, OPERAND_TYPES):
            return function(left, right)
        if name == "mul" and isinstance(array, np.generic) and type(other) in (list, tuple):
            return function(left, right)  # `[0] * np.int32(3)` repeats the list.
        if name == "pow" and type(left) is np.ndarray and type(right) is int and right == 2:
            return function(widen_result(left), right)  # NumPy squares booleans as int8.
        wide_left, wide_right = widen_operands((left, right))
        if function is not binary_function and isinstance(left, np.ndarray):
            return function(left, wide_right)  # The original array must be mutated.
        return widen_result(binary_function(wide_left, wide_right))

    return apply_operator


def resolve_comparison(left: Any, right: Any) -> tuple[Any, Any]:
    """Return the operands of `==` or `!=`, with int64 for an `int` that is compared to a dtype."""
    if isinstance(left, np.dtype) or isinstance(right, np.dtype):
        return resolve_dtype(left), resolve_dtype(right)
    return left, right


def configure_numpy() -> None:
    """Set NumPy's type aliases, its reprs and the location of its warnings. Call it once."""
    vars(np).update(int_=np.int64, uint=np.uint64, int32=np.intc, uint32=np.uintc)
    implied_types = vars(sys.modules["numpy._core.arrayprint"])["_typelessdata"]
    implied_types[:] = [widen_scalar_type(scalar_type) for scalar_type in implied_types]
    show_original = warnings.showwarning

    def show_warning(message: Any, category: Any, filename: str, *details: Any) -> None:
        if filename != __file__:
            return show_original(message, category, filename, *details)
        frame: Any = sys._getframe(1)
        while frame.f_code.co_filename != __file__:
            frame = frame.f_back
        while frame.f_code.co_filename == __file__:
            frame = frame.f_back
        registry = frame.f_globals.setdefault("__warningregistry__", {})
        location = frame.f_code.co_filename, frame.f_lineno, frame.f_globals.get("__name__", "")
        warnings.warn_explicit(message, category, *location, registry)

    # A warning attributed to a wrapper is issued again at its caller, and filtered there.
    warnings.filterwarnings("always", module=f"{__name__}$")
    vars(warnings)["showwarning"] = show_warning
