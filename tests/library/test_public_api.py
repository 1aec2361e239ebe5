"""What the API page needs of the library."""

import ast
import inspect
import pkgutil
import re

from booktools.source.api import read_counterparts, read_exports
from booktools.source.code_usage import resolve_dotted_name
from support.public_api import create_reader, read_entries


def list_modules():
    reader = create_reader()
    return [reader.load_module(name) for name in reader.paths]


def test_a_function_or_class_is_exported_unless_it_is_a_helper_of_the_library():
    exported_names = {n for entry in read_entries().values() for n in entry.definition.dotted_names}
    # The chapters' drawings in mlbook.plots are not part of the documented figure toolkit.
    modules = [module for module in list_modules() if not module.name.startswith("mlbook.plots")]
    helper_names = {
        resolve_dotted_name(node, module.imports) or f"{module.name}.{getattr(node, 'id', '')}"
        for module in modules
        for name, statement in module.statements.items()
        for node in ast.walk(statement)
        if isinstance(node, ast.Attribute) or (isinstance(node, ast.Name) and node.id != name)
    }
    defined_names = {
        f"{module.name}.{name}"
        for module in modules
        for name, statement in module.statements.items()
        if isinstance(statement, ast.FunctionDef | ast.ClassDef) and not name.startswith("_")
    }
    assert defined_names - exported_names - helper_names == set()


def test_every_exported_function_and_class_has_a_docstring():
    entries = read_entries()
    assert [n for n, e in entries.items() if e.parameters is not None and not e.summary] == []


def test_parameters_are_those_of_the_imported_object():
    mismatches = {}
    for name, entry in read_entries().items():
        value = pkgutil.resolve_name(name)
        if entry.parameters is not None:
            arguments = ast.parse(f"def f({entry.parameters}): ...").body[0].args
            actual = {node.arg for node in ast.walk(arguments) if isinstance(node, ast.arg)}
            expected = set(inspect.signature(value).parameters)
            if actual != expected:
                mismatches[name] = actual, expected
    assert mismatches == {}


def test_every_estimator_names_the_function_that_it_wraps():
    entries = {n: e for n, e in read_entries().items() if n.startswith("mlbook.estimators.")}
    assert len(entries) >= 20
    for name, entry in entries.items():
        assert entry.wrapped, name
        if function := getattr(pkgutil.resolve_name(name), "fit_function", None):
            assert f"{function.__module__}.{function.__name__}" in entry.wrapped.dotted_names


def test_counterparts_belong_to_exported_names_and_can_be_imported():
    for module in list_modules():
        for name, counterpart in read_counterparts(module).items():
            assert name in read_exports(module), f"{module.name}.{name}"
            assert re.match(r"(sklearn|scipy|torch)\.", counterpart), counterpart
            # tests/reference imports those of PyTorch.
            if not counterpart.startswith("torch."):
                assert callable(pkgutil.resolve_name(counterpart)), counterpart
