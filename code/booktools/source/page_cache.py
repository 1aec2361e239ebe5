"""Parsed pages, reused while the files that they came from are unchanged."""

import contextlib
import pickle
from pathlib import Path

from booktools.core.files import CODE_DIRECTORY, write_atomically
from booktools.core.hashing import hash_file
from booktools.core.page import Page
from booktools.source.reader import read_page


class PageCache:
    """Reads pages through a file that persists between builds."""

    def __init__(self, root: Path, file: Path, tools_hash: str) -> None:
        self.root, self.file, self.tools_hash = root, file, tools_hash
        self.is_modified = False
        # Hashed before any page is read, so that an edit during the build counts as a change.
        self.code_hashes = {
            path.relative_to(root).as_posix(): hash_file(path)
            for path in (root / CODE_DIRECTORY).rglob("*.py")
        }
        self.entries: dict[tuple[str, bool], tuple[dict[str, str | None], Page]] = {}
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
            version, _, entries = file.read_bytes().partition(b"\n")
            self.entries = pickle.loads(entries) if version == tools_hash.encode() else {}

    def read_page(self, path: str, execute: bool) -> Page:
        """Return a page, as `reader.read_page` does."""
        hashes = self.code_hashes | {path: hash_file(self.root / path)}
        if entry := self.entries.get((path, execute)):
            previous_hashes, page = entry
            if all(value and hashes.get(name) == value for name, value in previous_hashes.items()):
                return page
        page = read_page(self.root, path, execute)
        inputs = {path, *(cell.file for cell in page.cells if cell.file)}
        self.entries[path, execute] = {name: hashes.get(name) for name in inputs}, page
        self.is_modified = True
        return page

    def save(self) -> None:
        """Save the pages for the next build."""
        if self.is_modified:
            header = f"{self.tools_hash}\n".encode()
            write_atomically(self.file, header + pickle.dumps(self.entries))
