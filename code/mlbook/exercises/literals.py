"""Write values as Python source that builds them again."""

import ast
import dataclasses
import inspect
import math
import symtable
import sys
import textwrap
from collections.abc import Iterable, Mapping
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

LINE_WIDTH = 67  # Excludes the indentation inside the check.


def format_sequence(opening: str, items: Iterable[str], closing: str) -> str:
    """Return items between brackets, on one line if they fit."""
    items = list(items)
    comma = "," if opening == "(" and len(items) == 1 else ""
    line = opening + ", ".join(items) + comma + closing
    if len(line) <= LINE_WIDTH and "\n" not in line:
        return line
    if any(" " in item for item in items):
        body = ",\n".join(items)
    else:
        body = textwrap.fill(
            ", ".join(items),
            LINE_WIDTH - 12,
            break_long_words=False,
            break_on_hyphens=False,
        )
    return f"{opening}\n{textwrap.indent(body, '    ')},\n{closing}"


def _find_global_names(table: symtable.SymbolTable) -> set[str]:
    names = {
        symbol.get_name()
        for symbol in table.get_symbols()
        if symbol.is_global() and symbol.is_referenced()
    }
    return names.union(*map(_find_global_names, table.get_children()))


def _get_lambda_source(function: FunctionType) -> str:
    """Return one lambda, even from a line that holds several."""
    code = function.__code__
    spans = [
        ((line, column), (end_line, end_column))
        for line, end_line, column, end_column in code.co_positions()
        if end_column
    ]
    lambdas = [
        node
        for node in ast.walk(ast.parse("".join(inspect.findsource(code)[0])))
        if isinstance(node, ast.Lambda)
        and node.lineno == code.co_firstlineno
        and all(
            (node.lineno, node.col_offset) <= start
            and end <= (node.end_lineno, node.end_col_offset)
            for start, end in spans
        )
    ]
    return ast.unparse(lambdas[-1])


class LiteralWriter:
    """Writes values, and gathers the imports and functions they need.

    Functions from `exercise_module` are copied, because importing
    that module would bring its solutions along.
    """

    def __init__(self, exercise_module: str) -> None:
        self.exercise_module = exercise_module
        self.imports = {"import numpy as np"}
        self.definitions: dict[str, str] = {}

    def write(self, value: Any) -> str:
        """Return an expression for the value."""
        if isinstance(value, np.ndarray):
            return self._write_array(value)
        if isinstance(value, np.generic):
            return self.write(value.item())
        if isinstance(value, float) and not math.isfinite(value):
            return (
                repr(value).replace("inf", "np.inf").replace("nan", "np.nan")
            )
        if value is None or isinstance(
            value, int | float | complex | str | bytes | range
        ):
            return repr(value)
        if isinstance(value, np.random.Generator):
            return self._write_generator(value)
        if hasattr(value, "solution"):
            raise ValueError(
                f"the check would give away the solution of {value.name}"
            )
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            fields = (
                f"{field.name}={self.write(getattr(value, field.name))}"
                for field in dataclasses.fields(value)
                if field.init and field.repr
            )
            return format_sequence(
                self._write_import(type(value)) + "(", fields, ")"
            )
        if (
            isinstance(value, FunctionType)
            and value.__module__ == self.exercise_module
        ):
            return self._write_function(value)
        if callable(value):
            return self._write_import(value)
        return self._write_collection(value)

    def write_line(self, value: Any) -> str:
        """Return an expression for the value, on a single line."""
        return ast.unparse(ast.parse(self.write(value)))

    def _write_collection(self, value: Any) -> str:
        if isinstance(value, Mapping):
            pairs = (
                f"{self.write(key)}: {self.write(item)}"
                for key, item in value.items()
            )
            return format_sequence("{", pairs, "}")
        if isinstance(value, list):
            return format_sequence("[", map(self.write, value), "]")
        if isinstance(value, tuple):
            is_namedtuple = hasattr(value, "_fields")
            name = self._write_import(type(value)) if is_namedtuple else ""
            return format_sequence(name + "(", map(self.write, value), ")")
        if isinstance(value, set | frozenset):
            # Sorted, since the order of a set changes from run to run.
            items = sorted(map(self.write, value))
            if isinstance(value, frozenset):
                return format_sequence("frozenset([", items, "])")
            return format_sequence("{", items, "}") if items else "set()"
        raise ValueError(
            f"a {type(value).__name__} cannot be written into a check; use "
            "numbers, strings, arrays, and collections of them"
        )

    def _write_array(self, array: np.ndarray) -> str:
        # Default dtypes are written as a reader would write them.
        default_dtypes = {"int64": "int", "float64": "float", "bool": "bool"}
        dtype = default_dtypes.get(array.dtype.name, repr(array.dtype.name))
        if array.dtype.kind == "U":
            dtype = "str"
        if array.size == 0:
            return f"np.empty({array.shape}, dtype={dtype})"
        is_inferred = array.dtype.name in default_dtypes or dtype == "str"
        suffix = "" if is_inferred else f", dtype={dtype}"
        return f"np.array({self.write(array.tolist())}{suffix})"

    def _write_generator(self, rng: np.random.Generator) -> str:
        seed = getattr(rng.bit_generator.seed_seq, "entropy", None)
        unused_rng = np.random.default_rng(seed)
        if unused_rng.bit_generator.state != rng.bit_generator.state:
            raise ValueError(
                "a random generator in a case must be an unused "
                "np.random.default_rng(seed)"
            )
        return f"np.random.default_rng({seed})"

    def _write_import(self, value: Any) -> str:
        name = getattr(value, "__name__", type(value).__name__)
        if getattr(np, name, None) is value:
            return f"np.{name}"
        module = getattr(value, "__module__", "")
        attribute = getattr(sys.modules.get(module), name, None)
        if module == self.exercise_module or attribute is not value:
            raise ValueError(
                f"the check cannot import {name}; use a plain top-level "
                "function, or a class from another module"
            )
        if module != "builtins":
            self.imports.add(f"from {module} import {name}")
        return name

    def _write_function(self, function: FunctionType) -> str:
        name = function.__name__
        if function.__closure__:
            raise ValueError(
                f"{name} uses variables of the function around it; "
                "make it a top-level function"
            )
        if name == "<lambda>":
            source = _get_lambda_source(function)
            self._define_globals(source, function)
            self.imports.add(
                "from mlbook.exercises.checking import attach_source"
            )
            return format_sequence(
                "attach_source(", [source, repr(source)], ")"
            )
        if name not in self.definitions:
            source = textwrap.dedent(inspect.getsource(function)).rstrip()
            self.definitions[name] = ""  # Lets a function call itself.
            self._define_globals(source, function)
            del self.definitions[name]
            self.definitions[name] = source
        return name

    def _define_globals(self, source: str, function: FunctionType) -> None:
        used = _find_global_names(symtable.symtable(source, "<check>", "exec"))
        for name in sorted(used & function.__globals__.keys()):
            value = function.__globals__[name]
            if isinstance(value, ModuleType):
                alias = "" if value.__name__ == name else f" as {name}"
                self.imports.add(f"import {value.__name__}{alias}")
            elif (expression := self.write(value)) != name:
                self.definitions[name] = f"{name} = {expression}"
