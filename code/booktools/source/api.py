"""The public names of the modules under code/, read with `ast` and never imported."""

import ast
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from importlib.util import resolve_name
from pathlib import Path

from booktools.core.context import BuildContext
from booktools.core.errors import BookError
from booktools.core.files import CODE_DIRECTORY, read_text
from booktools.source.imports import get_module_name


@dataclass(frozen=True)
class Module:
    """A parsed file: its top-level statements and its imports, by the name that each binds."""

    name: str
    path: str
    summary: str
    statements: dict[str, ast.stmt]
    imports: dict[str, str]


@dataclass(frozen=True)
class Definition:
    """Where a name is defined, and the dotted names under which it can be imported."""

    path: str
    lines: range
    dotted_names: tuple[str, ...]
    # For a function, the first line of each exported function of its module that it refers to.
    callee_lines: tuple[int, ...]


@dataclass(frozen=True)
class ApiEntry:
    """One public name. `parameters` is None unless it is a function or a class."""

    name: str
    parameters: str | None
    summary: str
    counterpart: str
    definition: Definition
    # The imported function that a class wraps: the first that its summary names in backticks.
    wrapped: Definition | None


def list_module_files(context: BuildContext, package: str) -> list[str]:
    """Return the paths of the modules of `package` that are neither private nor withheld."""
    stem = context.root / CODE_DIRECTORY / package.replace(".", "/")
    files = [*stem.rglob("*.py"), *stem.parent.glob(f"{stem.name}.py")]
    paths = sorted(file.relative_to(context.root).as_posix() for file in files if file.is_file())
    return [
        path
        for path in paths
        if path not in context.withheld_files and not context.private_files.get_reason(path)
    ]


def is_in_package(name: str, package: str) -> bool:
    """Return whether the dotted `name` is `package` or is inside it."""
    return f"{name}.".startswith(f"{package}.")


def parse_import_bindings(statement: ast.AST, package: str = "") -> dict[str, str]:
    """Return the dotted name for each name that `statement` imports."""
    if isinstance(statement, ast.Import):
        return {
            alias.asname or top: alias.name if alias.asname else top
            for alias in statement.names
            for top in alias.name.split(".")[:1]
        }
    if isinstance(statement, ast.ImportFrom) and statement.level <= len(package.split(".")):
        base = "." * statement.level + (statement.module or "")
        base = resolve_name(base, package) if package else base
        return {alias.asname or alias.name: f"{base}.{alias.name}" for alias in statement.names}
    return {}


def get_summary(node: ast.AST) -> str:
    """Return the first paragraph of the docstring of `node`, on one line."""
    if not isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
        return ""
    return " ".join((ast.get_docstring(node) or "").partition("\n\n")[0].split())


def parse_module(root: Path, path: str) -> Module:
    """Parse the file at `path`."""
    try:
        tree = ast.parse(read_text(root, path))
    except SyntaxError as error:
        raise BookError(path, error.lineno or 1, f"SyntaxError: {error.msg}") from None
    name = get_module_name(path)
    package = name if path.endswith("/__init__.py") else name.rpartition(".")[0]
    module = Module(name, path, get_summary(tree), {}, {})
    for statement in tree.body:
        module.imports.update(parse_import_bindings(statement, package))
        match statement:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                module.statements[statement.name] = statement
            case ast.AnnAssign(target=ast.Name(id=id)) | ast.TypeAlias(name=ast.Name(id=id)):
                module.statements[id] = statement
            case ast.Assign(targets=targets):
                for node in (node for target in targets for node in ast.walk(target)):
                    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                        module.statements[node.id] = statement
            case ast.AugAssign(target=ast.Name(id="__all__" | "COUNTERPARTS" as id)):
                raise BookError(path, statement.lineno, f"assign {id} once, in one statement.")
    return module


def read_exports(module: Module) -> list[str]:
    """Return the module's `__all__`, or an empty list if it has none."""
    if not (statement := module.statements.get("__all__")):
        return []
    match getattr(statement, "value", None):
        case ast.List(elts=items) | ast.Tuple(elts=items):
            names = [item.value if isinstance(item, ast.Constant) else None for item in items]
            if all(isinstance(name, str) for name in names):
                return list(map(str, names))
    raise BookError(module.path, statement.lineno, "__all__ must be a list of string literals.")


def read_counterparts(module: Module) -> dict[str, str]:
    """Return the module's `COUNTERPARTS`, or an empty dict if it has none."""
    if not (statement := module.statements.get("COUNTERPARTS")):
        return {}
    value, exports = getattr(statement, "value", statement), read_exports(module)
    pattern = r"\{(\w+): f'([\w.]+)\{\1\}' for \1 in __all__\}"
    if comprehension := re.fullmatch(pattern, ast.unparse(value)):
        return {name: comprehension[2] + name for name in exports}
    try:
        return {str(name): str(target) for name, target in ast.literal_eval(value).items()}
    except ValueError, TypeError, AttributeError:
        cause = (
            "COUNTERPARTS must be a dict of string literals, or "
            '{name: f"PREFIX.{name}" for name in __all__}.'
        )
        raise BookError(module.path, statement.lineno, cause) from None


def list_callee_lines(module: Module, function: ast.stmt) -> tuple[int, ...]:
    """Return the first line of each exported function of `module` that `function` refers to."""
    if not isinstance(function, ast.FunctionDef):
        return ()
    names = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    names.update(re.findall(r"`(\w+)`", ast.get_docstring(function) or ""))
    callees = [module.statements.get(name) for name in read_exports(module) if name in names]
    return tuple(callee.lineno for callee in callees if isinstance(callee, ast.FunctionDef))


def format_parameters(arguments: ast.arguments, is_method: bool = False) -> str:
    """Return the parameters with their defaults, without annotations or a method's `self`."""
    for node in ast.walk(arguments):
        if isinstance(node, ast.arg):
            node.annotation = None
    text = ast.unparse(arguments)
    return re.sub(r"^\w+(, /)?(, |$)", "", text) if is_method else text


class ApiReader:
    """Resolves names among the modules at `paths`. It reads no other file."""

    def __init__(self, root: Path, paths: Collection[str]) -> None:
        self.root = root
        self.paths = {get_module_name(path): path for path in paths}
        self.modules: dict[str, Module] = {}

    def load_module(self, name: str) -> Module:
        """Return a module, parsing it on first use."""
        if name not in self.modules:
            self.modules[name] = parse_module(self.root, self.paths[name])
        return self.modules[name]

    def resolve(self, module: Module, name: str) -> tuple[Module, ast.stmt, Definition] | None:
        """Follow the imports of `name` in `module` to the statement that defines it."""
        dotted_names: list[str] = []
        while (dotted_name := f"{module.name}.{name}") not in dotted_names:
            dotted_names.append(dotted_name)
            if statement := module.statements.get(name):
                lines = range(statement.lineno, (statement.end_lineno or statement.lineno) + 1)
                callee_lines = list_callee_lines(module, statement)
                definition = Definition(module.path, lines, tuple(dotted_names), callee_lines)
                return module, statement, definition
            module_name, _, name = module.imports.get(name, "").rpartition(".")
            if module_name not in self.paths:
                break
            module = self.load_module(module_name)
        return None

    def list_classes(self, module: Module, node: ast.ClassDef) -> list[ast.ClassDef]:
        """Return `node` and its base classes, each before its own bases."""
        classes = [node]
        for base in node.bases:
            match self.resolve(module, ast.unparse(base).partition("[")[0]):
                case (base_module, ast.ClassDef() as base_node, _) if base_node is not node:
                    inherited = self.list_classes(base_module, base_node)
                    classes = [item for item in classes if item not in inherited] + inherited
        return classes

    def format_constructor(self, module: Module, node: ast.ClassDef) -> str:
        """Return the parameters of a class: those of `__init__`, or else its fields."""
        classes = self.list_classes(module, node)
        for statement in (statement for item in classes for statement in item.body):
            if isinstance(statement, ast.FunctionDef) and statement.name == "__init__":
                return format_parameters(statement.args, is_method=True)
        fields = {
            field.target.id: field.value
            for item in reversed(classes)
            if re.search("dataclass|NamedTuple", " ".join(self.iterate_header(item)))
            for field in item.body
            if isinstance(field, ast.AnnAssign) and isinstance(field.target, ast.Name)
            if "ClassVar" not in ast.unparse(field.annotation)
        }
        return ", ".join(
            f"{name}={ast.unparse(default)}" if default else name
            for name, default in fields.items()
        )

    @staticmethod
    def iterate_header(node: ast.ClassDef) -> Iterator[str]:
        """Yield the source of each decorator and base of a class."""
        return map(ast.unparse, [*node.decorator_list, *node.bases])

    def read_entry(self, exporter: Module, name: str) -> ApiEntry | None:
        """Return the entry for `name`, or None if it is imported from outside the paths."""
        if not (resolved := self.resolve(exporter, name)):
            if name in exporter.imports or f"{exporter.name}.{name}" in self.paths:
                return None
            cause = f"__all__ lists '{name}', which is not defined at the module's top level."
            raise BookError(exporter.path, exporter.statements["__all__"].lineno, cause)
        module, statement, definition = resolved
        summary, parameters, wrapped = get_summary(statement), None, None
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef):
            parameters = format_parameters(statement.args)
        elif isinstance(statement, ast.ClassDef):
            parameters = self.format_constructor(module, statement)
            for mention in re.findall(r"`(\w+)`", summary):
                match mention in module.imports and self.resolve(module, mention):
                    case (_, ast.FunctionDef(), function):
                        wrapped = wrapped or function
        counterpart = (read_counterparts(module) | read_counterparts(exporter)).get(name, "")
        return ApiEntry(name, parameters, summary, counterpart, definition, wrapped)

    def read_package(self, package: str) -> dict[str, list[ApiEntry]]:
        """Return the entries by module name. A re-exported name is listed once, at its package."""
        entries: dict[str, list[ApiEntry]] = {}
        listed_names = set()
        for module_name in sorted(name for name in self.paths if is_in_package(name, package)):
            module = self.load_module(module_name)
            for name in sorted(set(read_exports(module)), key=lambda name: (name.lower(), name)):
                entry = self.read_entry(module, name)
                if entry and f"{module_name}.{name}" not in listed_names:
                    entries.setdefault(module_name, []).append(entry)
                    dotted_names = entry.definition.dotted_names
                    listed_names |= {n for n in dotted_names if is_in_package(n, module_name)}
        return entries
