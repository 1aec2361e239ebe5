"""Selecting the statements of hidden cells that a reader needs in order to run the shown ones."""

import ast
import builtins
import re
from collections.abc import Callable, Iterator

from booktools.core.page import Cell, Page
from booktools.source.slicing import (
    SCOPES,
    BackwardSlice,
    find_bound_names,
    find_mutated_names,
    find_read_names,
    parse_statements,
)

# Every use of such an object changes what it returns next.
RANDOM_GENERATOR = re.compile(r"(\w+) = [\w.]*(?:default_rng|RandomState|Random)\(")
# The cell magics whose body is ordinary Python, run in the page's namespace.
PYTHON_CELL_MAGIC = re.compile(r"%%(capture|time)\b")
DISPLAY_FUNCTIONS = {"print", "display"}

# The selected statements, or None for a whole cell.
type Selection = list[ast.stmt] | None


def select_hidden_code(
    page: Page, reads_data: Callable[[int, ast.stmt], bool], writes_files: bool
) -> dict[int, Selection]:
    """Return the necessary part of each hidden cell that has one, by cell index.

    A statement is necessary if shown code depends on a name that it binds or mutates, or if it
    configures a library without using hidden data. `reads_data(cell_index, statement)` says
    whether a statement read a data file. `writes_files` says whether the page wrote any file.
    """
    cells = {
        index: cell
        for index, cell in enumerate(page.cells)
        if cell.is_executable
        and cell.role != "coding"
        and not (cell.in_solution and cell.is_removed)
    }
    statements = {index: parse_statements(cell.source) for index, cell in cells.items()}
    generators = {name for cell in cells.values() for name in RANDOM_GENERATOR.findall(cell.source)}
    setup_statements = set(find_setup_statements(cells, statements, reads_data, writes_files))
    code_slice = BackwardSlice()
    selections: dict[int, Selection] = {}
    for index, cell in reversed(cells.items()):
        if cell.in_solution:
            # A notebook has no solutions, so their assignments satisfy no later requirement.
            solution_slice = BackwardSlice()
            solution_slice.require(statements[index])
            code_slice.names |= solution_slice.names
        elif not cell.is_removed:
            code_slice.require(statements[index])
        elif is_opaque(cell, statements[index], code_slice.names):
            code_slice.require(statements[index])
            selections[index] = None
        else:
            selected: list[ast.stmt] = []
            for statement in reversed(statements[index]):
                names = find_bound_names(statement) | find_mutated_names(statement)
                if not has_claims(statements[index]):
                    names |= find_read_names(statement) & generators
                if names & code_slice.names or statement in setup_statements:
                    code_slice.require([statement])
                    selected.insert(0, statement)
            # A cell magic is parsed as `pass`, and is useless without a body.
            if len(selected) > cell.source.startswith("%%"):
                is_whole = selected == statements[index] and not has_claims(selected)
                selections[index] = None if is_whole else selected
    return selections


def is_opaque(cell: Cell, statements: list[ast.stmt], required_names: set[str]) -> bool:
    """Return whether a cell uses magics in a way that rules out selecting statements from it."""
    if not cell.source.startswith("%%"):
        return not statements and bool(re.search(r"= *[%!]", cell.source))
    arguments = cell.source.partition("\n")[0].split()[1:]
    return not PYTHON_CELL_MAGIC.match(cell.source) or bool(required_names & set(arguments))


def has_claims(statements: list[ast.stmt]) -> bool:
    """Return whether any of `statements` contains an assert."""
    return any(isinstance(node, ast.Assert) for top in statements for node in ast.walk(top))


def find_setup_statements(
    cells: dict[int, Cell],
    statements: dict[int, list[ast.stmt]],
    reads_data: Callable[[int, ast.stmt], bool],
    writes_files: bool,
) -> Iterator[ast.stmt]:
    """Yield the hidden statements that change global state, such as `np.random.seed(0)`."""
    global_names = set(dir(builtins)) - DISPLAY_FUNCTIONS
    hidden_data_names: set[str] = set()
    for index, cell in cells.items():
        may_be_setup = cell.is_removed and not has_claims(statements[index])
        for statement in statements[index]:
            bound_names = find_bound_names(statement)
            if isinstance(statement, (ast.Import, ast.ImportFrom, *SCOPES)):
                global_names |= bound_names
            if not cell.is_removed:
                hidden_data_names -= bound_names
            elif reads_data(index, statement) or find_read_names(statement) & hidden_data_names:
                hidden_data_names |= bound_names | (find_mutated_names(statement) - global_names)
            elif may_be_setup:
                affected_names = find_mutated_names(statement) | find_called_names(statement)
                affected_names -= DISPLAY_FUNCTIONS
                is_magic = isinstance(statement, ast.Pass)
                if is_magic or affected_names & global_names or (writes_files and affected_names):
                    yield statement


def find_called_names(node: ast.AST) -> set[str]:
    """Return the functions that a statement calls for their side effects alone."""
    if isinstance(node, SCOPES):
        return set()
    if not isinstance(node, ast.Expr):
        return set().union(*map(find_called_names, ast.iter_child_nodes(node)))
    target = node.value
    while isinstance(target, ast.Call | ast.Attribute):
        target = target.func if isinstance(target, ast.Call) else target.value
    return {target.id} if isinstance(target, ast.Name) and target is not node.value else set()


class ClaimRemover(ast.NodeTransformer):
    """Removes the asserts from a loop that is needed for its other work."""

    def visit_Assert(self, node: ast.Assert) -> ast.Pass:
        """Replace an assert."""
        return ast.Pass()


def format_selection(cell: Cell, selection: Selection) -> str:
    """Return the code of the selected part of a cell."""
    if selection is None:
        return cell.source
    lines = cell.source.split("\n")
    return "\n".join(
        lines[statement.lineno - 1]
        if lines[statement.lineno - 1].startswith(("%", "!"))
        else ast.unparse(ClaimRemover().visit(statement))
        for statement in selection
    )
