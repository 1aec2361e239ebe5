"""What a piece of code imports, directly or through the modules under code/."""

import ast
import functools
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.util import resolve_name
from pathlib import Path

from booktools.core.files import CODE_DIRECTORY, read_text
from booktools.source.slicing import parse_statements


@dataclass
class Imports:
    """The book's own modules, with their files, and everything else by its dotted name."""

    modules: dict[str, str]
    external_names: set[str]

    @property
    def libraries(self) -> set[str]:
        """Return the top-level names that are not part of Python itself."""
        return {name.split(".")[0] for name in self.external_names} - sys.stdlib_module_names


def get_module_name(path: str) -> str:
    """Return the name under which a file in code/ is imported."""
    name = path.removeprefix(f"{CODE_DIRECTORY}/").removesuffix(".py").removesuffix("/__init__")
    return name.replace("/", ".")


def find_module_file(root: Path, name: str) -> str | None:
    """Return the path of one of the book's modules, or None if it has no such module."""
    stem = f"{CODE_DIRECTORY}/{name.replace('.', '/')}"
    paths = f"{stem}/__init__.py", f"{stem}.py"
    return next((path for path in paths if os.path.isfile(f"{root}/{path}")), None)


@functools.lru_cache(maxsize=4096)
def parse_imports(source: str, package: str = "") -> frozenset[str]:
    """Return every dotted name that the code may import, with the packages above each."""
    names = set()
    for statement in parse_statements(source) if "import" in source else []:
        for node in ast.walk(statement):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level <= len(package.split(".")):
                base = "." * node.level + (node.module or "")
                base = resolve_name(base, package) if package else base
                names |= {f"{base}.{alias.name}" for alias in node.names}
    parts = [name.split(".") for name in names]
    return frozenset(".".join(p[: n + 1]) for p in parts for n in range(len(p)))


def find_imports(root: Path, sources: Iterable[str]) -> Imports:
    """Follow the imports of some code through the book's modules."""
    imports = Imports({}, set())
    pending = {name for source in sources for name in parse_imports(source)}
    visited: set[str] = set()
    while pending:
        visited.add(name := pending.pop())
        top = name.split(".")[0]
        if not (find_module_file(root, top) or os.path.isdir(f"{root}/{CODE_DIRECTORY}/{top}")):
            imports.external_names.add(name)
        elif path := find_module_file(root, name):
            imports.modules[name] = path
            package = name if path.endswith("/__init__.py") else name.rpartition(".")[0]
            pending |= parse_imports(read_text(root, path), package) - visited
    return imports
