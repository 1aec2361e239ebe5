"""Named regions of the files under code/."""

import contextlib
import functools
import io
import re
import tokenize
from dataclasses import dataclass
from pathlib import Path

from booktools.core.errors import BookError, suggest_name
from booktools.core.files import CODE_DIRECTORY, read_text

MARKER = re.compile(r"#\s*(?:region\s*:\s*(?P<name>.*?)|endregion(?:\s*:?\s+\S+|:\S*)?)\s*")

type Lines = list[tuple[int, str]]


@dataclass(frozen=True)
class Listing:
    """A source file without its markers. Every line keeps its number in the file."""

    path: str
    lines: Lines
    regions: dict[str, Lines]

    def get_excerpt(self, names: list[str]) -> Lines:
        """Return the named regions, two blank lines apart, or the whole file for no names."""
        lines: Lines = []
        for name in names:
            if name not in self.regions:
                hint = suggest_name(name, self.regions) or " It has no regions."
                raise LookupError(f"{self.path} has no region '{name}'.{hint}")
            lines += [(0, "")] * 2 * bool(lines) + self.regions[name]
        return lines if names else self.lines


def load_listing(root: Path, name: str) -> Listing:
    """Return the listing of a file, given its path under code/."""
    directory = (root / CODE_DIRECTORY).resolve()
    file = (directory / name).resolve()
    if not file.is_relative_to(directory):
        raise LookupError(
            f"'{name}' is outside {CODE_DIRECTORY}/. Give a path under that directory."
        )
    if not file.is_file():
        known = (path.relative_to(directory).as_posix() for path in directory.rglob("*.py"))
        raise LookupError(f"there is no file {CODE_DIRECTORY}/{name}.{suggest_name(name, known)}")
    path = f"{CODE_DIRECTORY}/{file.relative_to(directory).as_posix()}"
    return parse_listing(path, read_text(root, path))


@functools.lru_cache(maxsize=1024)
def parse_listing(path: str, text: str) -> Listing:
    """Split a file's text into its regions."""
    lines: Lines = []
    regions: dict[str, Lines] = {}
    starts: dict[str, int] = {}
    open_regions: list[tuple[str, int]] = []
    string_lines = find_string_continuation_lines(text)
    for number, line in enumerate(text.split("\n"), start=1):
        marker = None if number in string_lines else MARKER.fullmatch(line.strip())
        if not marker:
            lines.append((number, line))
        elif (name := marker["name"]) is not None:
            if len(name.split()) != 1:
                raise BookError(path, number, "a region needs a name, with no spaces in it.")
            if name in starts:
                cause = f"duplicate region '{name}': it is also at line {starts[name]}."
                raise BookError(path, number, cause)
            starts[name] = number
            open_regions.append((name, len(lines)))
        elif not open_regions:
            raise BookError(path, number, "stray '# endregion': no region is open here.")
        else:
            name, first = open_regions.pop()
            regions[name] = dedent(trim_lines(lines[first:]), string_lines)
            if not regions[name]:
                raise BookError(path, starts[name], f"region '{name}' is empty.")
    if open_regions:
        name = open_regions[-1][0]
        raise BookError(path, starts[name], f"region '{name}' is unclosed: add '# endregion'.")
    return Listing(path, trim_lines(lines), regions)


def find_string_continuation_lines(text: str) -> set[int]:
    """Return the lines that continue a string, where a marker is only text."""
    numbers: set[int] = set()
    # A syntax error is reported, with its line, when the code runs.
    with contextlib.suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            numbers.update(range(token.start[0] + 1, token.end[0] + 1))
    return numbers


def trim_lines(lines: Lines) -> Lines:
    """Drop the blank lines at both ends."""
    nonblank = [index for index, (_, line) in enumerate(lines) if line.strip()]
    return lines[nonblank[0] : nonblank[-1] + 1] if nonblank else []


def dedent(lines: Lines, string_lines: set[int]) -> Lines:
    """Remove the common indentation, except from lines inside a string literal."""
    code = [line for number, line in lines if line.strip() and number not in string_lines]
    indentation = min((line[: -len(line.lstrip())] for line in code), key=len, default="")
    return [(n, line if n in string_lines else line.removeprefix(indentation)) for n, line in lines]


def join_lines(lines: Lines) -> str:
    """Return the lines as text."""
    return "\n".join(line for _, line in lines)
