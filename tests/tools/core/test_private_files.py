import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from booktools.core.private_files import PrivateFiles

PATHS = ["a.csv", "b.py", "data/a.csv", "data/b.py", "data/raw/a.csv", "code/data/b.py"]
PATTERNS = st.lists(
    st.sampled_from(
        [
            "*.csv",
            "/a.csv",
            "data/",
            "/data",
            "raw/",
            "data/*",
            "data/**",
            "*",
            "!*/",
            "**/b.py",
            "!a.csv",
            "!data/",
            "!*.py",
        ]
    ),
    max_size=4,
).map("\n".join)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    root = tmp_path_factory.mktemp("repository")
    subprocess.run(["git", "init", "-q", root], check=True)
    for path in PATHS:
        (root / "book" / path).parent.mkdir(parents=True, exist_ok=True)
        (root / "book" / path).touch()
    return root


@settings(max_examples=200)
@given(PATTERNS, PATTERNS, PATTERNS, PATTERNS)
def test_ignored_files_are_those_that_git_ignores(repository, exclude, outer, own, nested):
    book = repository / "book"
    # A pattern that ignores the whole book is disregarded, unlike in git.
    (repository / ".git/info/exclude").write_text(exclude)
    outer += "\n!/book/"
    for directory, patterns in ((repository, outer), (book, own), (book / "data", nested)):
        (directory / ".gitignore").write_text(patterns)
    git = subprocess.run(["git", "check-ignore", *PATHS], cwd=book, capture_output=True, text=True)
    assert list(filter(PrivateFiles(book).get_reason, PATHS)) == git.stdout.split()


def test_the_users_own_ignore_file_applies_outside_a_repository(tmp_path, monkeypatch):
    (tmp_path / "ignore").write_bytes(b"\xef\xbb\xbf*.csv\r\n")
    (tmp_path / "config").write_text(f"[core]\nexcludesFile = {tmp_path / 'ignore'}\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    assert PrivateFiles(tmp_path).get_reason("a.csv") == "ignored by git"


def test_a_book_in_an_ignored_or_hidden_directory_can_still_be_published(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / ".gitignore").write_text(".drafts/\n")
    (root := tmp_path / ".drafts/book").mkdir(parents=True)
    assert PrivateFiles(root).get_reason("code/a.py") is None
    assert PrivateFiles(root).get_reason("code/.cache/a.py") == "a dotfile"
