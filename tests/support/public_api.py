"""The library's public names, as the API page reads them."""

import functools
from pathlib import Path

from booktools.source.api import ApiReader

ROOT = Path(__file__).parents[2]
UNDOCUMENTED_DIRECTORIES = ("code/mlbook/exercises/", "code/mlbook/plots/chapters/")


@functools.cache
def create_reader():
    paths = [file.relative_to(ROOT).as_posix() for file in ROOT.glob("code/mlbook/**/*.py")]
    return ApiReader(ROOT, [p for p in paths if not p.startswith(UNDOCUMENTED_DIRECTORIES)])


@functools.cache
def read_entries():
    """Return the entries by dotted name."""
    return {
        f"{module_name}.{entry.name}": entry
        for module_name, entries in create_reader().read_package("mlbook").items()
        for entry in entries
    }
