"""Print the proportion of each listing's non-blank lines that state the algorithm.

Decorators, `def` and `class` signatures, docstrings and input checks do not count as algorithm.
Comments and dataclass fields do. An input check is a `raise` with the `if` that guards it, or a
statement that only calls validation functions, whether or not it assigns their results.
"""

import argparse
import ast
import re
from collections.abc import Iterator
from pathlib import Path

LIBRARY_DIRECTORY = Path(__file__).resolve().parents[1] / "code" / "mlbook"
REGION_MARKER = re.compile(r"\s*#\s*(?:region\s*:\s*(?P<name>\S+)|endregion\b.*)\s*")
VALIDATOR_NAME = re.compile(r"_?(as|check|validate)_\w+")
VALIDATION_MODULE = "mlbook.validation"


def parse_regions(lines: list[str]) -> dict[str, set[int]]:
    """Return the numbers of the non-blank lines in each region, without the markers."""
    regions: dict[str, set[int]] = {}
    open_names: list[str] = []
    for line_number, line in enumerate(lines, start=1):
        marker = REGION_MARKER.fullmatch(line)
        if marker and marker["name"]:
            open_names.append(marker["name"])
            regions[marker["name"]] = set()
        elif marker:
            del open_names[-1:]
        elif line.strip():
            for name in open_names:
                regions[name].add(line_number)
    return regions


def get_line_range(node: ast.stmt | ast.expr) -> range:
    """Return the numbers of the lines that a node spans."""
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def is_validation_call(node: ast.expr | None, validators: set[str]) -> bool:
    """Return whether an expression is a call of a validation function, or a tuple of them."""
    match node:
        case ast.Tuple(elts=[_, *_] as elements):
            return all(is_validation_call(element, validators) for element in elements)
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name in validators or bool(VALIDATOR_NAME.fullmatch(name))
    return False


def is_input_check(node: ast.AST, validators: set[str]) -> bool:
    """Return whether a statement does nothing but validate or raise."""
    match node:
        case ast.Raise():
            return True
        case ast.If(body=body, orelse=orelse):
            return all(is_input_check(child, validators) for child in body + orelse)
        case ast.Expr(value=value) | ast.Assign(value=value) | ast.AnnAssign(value=value):
            return is_validation_call(value, validators)
    return False


def iterate_overhead_lines(source: str) -> Iterator[int]:
    """Yield the line numbers of decorators, signatures, docstrings and input checks."""
    tree, lines = ast.parse(source), source.split("\n")
    validators = {
        alias.asname or alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module == VALIDATION_MODULE
        for alias in node.names
    }
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                first_line = min(item.lineno for item in [node, *node.decorator_list])
                header = range(first_line, max(node.body[0].lineno, node.lineno + 1))
                yield from (n for n in header if not lines[n - 1].lstrip().startswith("#"))
            case ast.Expr(value=ast.Constant(value=str())):
                yield from get_line_range(node)
            case ast.stmt() if is_input_check(node, validators):
                yield from get_line_range(node)
            case ast.If() if is_input_check(node.body[-1], validators) and len(node.body) == 1:
                yield from range(node.lineno, node.body[0].lineno)


def find_source_files(paths: list[Path]) -> list[Path]:
    """Return the given files, and the Python files under the given directories."""
    groups = (path.rglob("*.py") if path.is_dir() else [path] for path in paths)
    return sorted({file.resolve() for group in groups for file in group})


def format_row(file: str, region: str, line_count: int, algorithm_count: int) -> str:
    """Return one row of the Markdown table."""
    proportion = algorithm_count / max(line_count, 1)
    return f"| {file} | {region} | {line_count} | {algorithm_count} | {proportion:.1%} |"


def print_listings(paths: list[Path]) -> None:
    """Print a row for each region, and a total that counts nested regions' lines once."""
    print("| File | Region | Lines | Algorithm | Proportion |")
    print("|---|---|--:|--:|--:|")
    region_count = line_count = algorithm_count = 0
    for file in find_source_files(paths):
        source = file.read_text(encoding="utf-8")
        regions = parse_regions(source.split("\n"))
        if not regions:
            continue
        overhead = set(iterate_overhead_lines(source))
        label = f"{file.parent.name}/{file.name}"
        for name, lines in regions.items():
            print(format_row(label, name, len(lines), len(lines - overhead)))
        listed_lines = set().union(*regions.values())
        region_count += len(regions)
        line_count += len(listed_lines)
        algorithm_count += len(listed_lines - overhead)
    print(format_row("Total", f"{region_count} regions", line_count, algorithm_count))


def main() -> None:
    """Measure the paths on the command line, or the whole library."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="default: code/mlbook")
    paths = parser.parse_args().paths or [LIBRARY_DIRECTORY]
    if missing := [str(path) for path in paths if not path.exists()]:
        parser.error(f"no such file or directory: {', '.join(missing)}")
    print_listings(paths)


if __name__ == "__main__":
    main()
