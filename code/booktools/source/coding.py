"""Extracting the starter and the solution of a coding exercise from its module."""

import ast
import copy
import difflib
import symtable

NUMPY = "import numpy as np"


def extract_starter_and_solution(module_source: str, name: str) -> tuple[str, str]:
    """Return the function `name` without its body and with it, each able to run alone."""
    source = module_source.removeprefix("\ufeff").replace("\r\n", "\n")
    module = ast.parse(source)
    function = _find_function(module, name)
    location = f"line {function.lineno}: {name}"
    if not ast.get_docstring(function):
        raise ValueError(f"{location} has no docstring to tell the reader what to write")

    lines = source.split("\n")
    docstring = function.body[0]
    solution = "\n".join(lines[function.lineno - 1 : function.end_lineno])
    heading = lines[function.lineno - 1 : docstring.end_lineno]
    starter = "\n".join([*heading, " " * docstring.col_offset + "..."])

    used = _find_global_names(symtable.symtable(solution, name, "exec")) - {name}
    symbols = symtable.symtable(source, name, "exec").get_symbols()
    if others := sorted(used & {symbol.get_name() for symbol in symbols if symbol.is_assigned()}):
        raise ValueError(
            f"{location} uses {', '.join(others)} from its own module, which the reader will not "
            "have; define it inside the function, or import it from another module"
        )
    imports = "\n".join(_select_imports(module, used))
    return f"{imports}\n\n\n{starter}\n", f"{imports}\n\n\n{solution}\n"


def _find_function(module: ast.Module, name: str) -> ast.FunctionDef:
    functions = {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}
    if name not in functions:
        nearest = difflib.get_close_matches(name, functions, n=1, cutoff=0)
        advice = f"; did you mean {nearest[0]!r}?" if nearest else ""
        raise ValueError(f"there is no function named {name!r}{advice}")
    return functions[name]


def _find_global_names(table: symtable.SymbolTable) -> set[str]:
    names = {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return names.union(*map(_find_global_names, table.get_children()))


def _select_imports(module: ast.Module, used: set[str]) -> list[str]:
    statements = []
    for node in module.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            kept = copy.copy(node)
            kept.names = [
                alias
                for alias in node.names
                if (alias.asname or alias.name.partition(".")[0]) in used | {"np"}
            ]
            if kept.names:
                statements.append(ast.unparse(kept))
    return statements if NUMPY in statements else [NUMPY, *statements]
