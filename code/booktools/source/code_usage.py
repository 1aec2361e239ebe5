"""Which files a page's cells list, and which imported names they use."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from booktools.core.page import Page
from booktools.source.api import parse_import_bindings
from booktools.source.slicing import parse_statements


@dataclass(frozen=True)
class CellUsage:
    """The lines of `path` that a cell lists, and the dotted names that it reads, both sorted."""

    path: str
    lines: list[int]
    dotted_names: list[str]


def resolve_dotted_name(node: ast.AST, bindings: dict[str, str]) -> str | None:
    """Return the imported object that `node` reads, such as "numpy.sum" for `np.sum`."""
    if isinstance(node, ast.Attribute):
        parent = resolve_dotted_name(node.value, bindings)
        return parent and f"{parent}.{node.attr}"
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        return bindings.get(node.id)
    return None


def iterate_cell_usage(page: Page) -> Iterator[tuple[int, CellUsage]]:
    """Yield (cell index, usage) for each cell whose code is shown, outside coding exercises."""
    bindings: dict[str, str] = {}
    for index, cell in enumerate(page.cells):
        if cell.kind != "code" or cell.in_solution or cell.role == "coding":
            continue
        nodes = [node for tree in parse_statements(cell.source) for node in ast.walk(tree)]
        for node in nodes:
            bindings |= parse_import_bindings(node)
        if not cell.tags & {"remove-cell", "remove-input"}:
            names = {name for node in nodes if (name := resolve_dotted_name(node, bindings))}
            lines = sorted(line for _, line in cell.origins) if cell.file else []
            yield index, CellUsage(cell.file, lines, sorted(names))
