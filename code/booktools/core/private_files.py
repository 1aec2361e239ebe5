"""The files that are never published: dotfiles, and those that git ignores."""

import functools
import os
from pathlib import Path

from dulwich.config import StackedConfig
from dulwich.ignore import IgnoreFilter, default_user_ignore_filter_path


def read_ignore_file(file: Path) -> IgnoreFilter:
    """Return the patterns in `file`, which need not exist."""
    text = file.read_text("utf-8-sig", errors="replace") if file.is_file() else ""
    lines = [line.rstrip() for line in text.splitlines()]
    return IgnoreFilter(line.encode() for line in lines if line and not line.startswith("#"))


class PrivateFiles:
    """Applies git's ignore rules to one book, whether or not it is in a repository."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.get_rules = functools.cache(self.read_rules)
        self.get_reason = functools.cache(self.find_reason)
        self.is_ignored = functools.cache(self.match_rules)

    def read_rules(self, directory: Path) -> list[tuple[Path, IgnoreFilter]]:
        """Return (base directory, patterns) that apply in `directory`, highest precedence first."""
        if directory != self.root:
            own_rules = directory, read_ignore_file(directory / ".gitignore")
            return [own_rules, *self.get_rules(directory.parent)]
        ancestors = [self.root, *self.root.parents]
        top = next((path for path in ancestors if (path / ".git").exists()), self.root)
        files = [(path, path / ".gitignore") for path in ancestors if path.is_relative_to(top)]
        user_file = Path(default_user_ignore_filter_path(StackedConfig.default())).expanduser()
        files += [(top, top / ".git/info/exclude"), (top, user_file)]
        return [(base, read_ignore_file(file)) for base, file in files]

    def match_rules(self, path: Path) -> bool:
        """Return whether git ignores `path`, which is under the root, or a directory above it."""
        if path == self.root:
            return False
        if self.is_ignored(path.parent):
            return True
        is_directory = path.is_dir()
        for base, rules in self.get_rules(path.parent):
            name = os.fsencode(path.relative_to(base).as_posix())
            for pattern in reversed(rules.patterns):
                if pattern.matches(name, is_directory):
                    return pattern.is_exclude
        return False

    def find_reason(self, path: str) -> str | None:
        """Return why `path`, relative to the root, may not be published, or None if it may."""
        file = Path(os.path.normpath(self.root / path))
        for candidate in (file, file.resolve()):
            parts = Path(os.path.relpath(candidate, self.root)).parts
            if any(part.startswith(".") and part != ".." for part in parts):
                return "a dotfile"
            if candidate.is_relative_to(self.root) and self.is_ignored(candidate):
                return "ignored by git"
        return None

    def get_error(self, path: str) -> str | None:
        """Return the cause of an error for publishing `path`, or None if it may be published."""
        reason = self.get_reason(path)
        return reason and f"this would publish {path}, which is {reason}."
