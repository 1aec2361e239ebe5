"""Content hashes."""

import hashlib
import json
import site
from pathlib import Path

from booktools.core.files import Files, list_files


def hash_values(*values: object) -> str:
    """Return a hash of plain data. Quiz items' default ids depend on it, so it must not change."""
    return hashlib.sha256(json.dumps(values, default=repr).encode()).hexdigest()[:24]


def hash_file(path: str | Path) -> str | None:
    """Return a hash of a file's content, or None if it cannot be read."""
    try:
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:24]
    except OSError:
        return None


def hash_files(files: Files) -> str:
    """Return a hash of the paths and contents of `files`."""
    return hash_values(
        [
            (path, hash_file(content) if isinstance(content, Path) else content)
            for path, content in sorted(files.items())
        ]
    )


def hash_tools() -> str:
    """Return a hash that changes with this package, and with the set of installed libraries."""
    libraries = [
        sorted(path.name for path in Path(directory).glob("*.*-info"))
        for directory in site.getsitepackages()
    ]
    return hash_values(hash_files(list_files(Path(__file__).parents[1])), libraries)
