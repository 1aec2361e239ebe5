"""A chapter runs again exactly when something that it used has changed."""

import os
import py_compile

import pytest

from support.temporary_book import format_cell


def rewrite_unnoticeably(book, path, old, new):
    """Edit a file, keeping its size and its time."""
    before = (book.root / path).stat()
    book.edit(path, old, new)
    os.utime(book.root / path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_each_change_runs_just_the_chapters_that_used_it(book):
    book.write("code/pack/__init__.py", "")
    book.write(
        "code/pack/outer.py", "def get():\n    from pack.inner import VALUE\n    return VALUE\n"
    )
    book.write("code/pack/inner.py", "VALUE = 1\n")
    book.write("code/pack/unused.py", "VALUE = 1\n")
    book.write("code/parts.py", "# region: a\nprint(1)\n# endregion\nOTHER = 1\n")
    book.write("data/table.csv", "1\n")
    book.chapter("module", format_cell("from pack.outer import get\nprint(get())"))
    book.chapter("region", "```{region} parts.py a\n```")
    book.chapter(
        "data", format_cell("import numpy as np\nprint(int(np.loadtxt('../data/table.csv')))")
    )
    book.chapter("cells", "Prose 1.\n", format_cell("print(1)", ":tags: []"), format_cell("pass"))
    py_compile.compile(book.root / "code/pack/inner.py")
    assert len(book.build()) == 4
    assert book.build() == []
    for path, old, chapter in [
        ("code/pack/inner.py", "1", "module"),
        ("code/parts.py", "(1", "region"),
        ("data/table.csv", "1", "data"),
        ("book/cells.md", "(1", "cells"),
    ]:
        rewrite_unnoticeably(book, path, old, old.replace("1", "2"))
        assert book.build() == [chapter]
        assert book.text(chapter, ".cell_output") == "2"
    book.edit("code/pack/unused.py", "1", "2")
    book.edit("code/parts.py", "OTHER = 1", "OTHER = 'edited'")
    book.edit("book/cells.md", "Prose 1.", "New prose,\n\nover more lines.")
    book.edit("book/cells.md", "[]", "[hide-input]")
    book.write("book/notes.txt", "")
    (book.root / "data/table.csv").touch()
    assert book.build() == []
    assert "New prose" in book.text("cells")
    assert "edited" in (book.site / "code/parts.html").read_text()


@pytest.mark.parametrize(
    ("code", "path"),
    [
        ("import os\nprint(os.path.exists('new.txt'))", "book/new.txt"),
        ("import pathlib\nprint(pathlib.Path('new.txt').is_file())", "book/new.txt"),
        ("import glob\nprint(bool(glob.glob('*.txt')))", "book/new.txt"),
        ("try: print(bool(open('new.txt')))\nexcept OSError: print(False)", "book/new.txt"),
        ("try: import extra; print(True)\nexcept ImportError: print(False)", "code/extra.py"),
        ("import colorsys\nprint(not hasattr(colorsys, 'ONE_THIRD'))", "code/colorsys.py"),
        (
            "import subprocess\nprint(not subprocess.call(['test', '-e', 'new.txt']))",
            "book/new.txt",
        ),
    ],
)
def test_a_file_that_comes_or_goes_counts_as_a_change(book, code, path):
    book.chapter("one", format_cell(code))
    seen = []
    for change in (lambda: None, lambda: book.write(path, ""), (book.root / path).unlink):
        change()
        book.build()
        seen.append(book.text("one", ".cell_output"))
    assert seen == ["False", "True", "False"]


def test_a_chapters_own_temporary_files_are_not_inputs(book):
    code = """
        import pathlib, tempfile
        with tempfile.TemporaryDirectory() as directory:
            file = pathlib.Path(directory, "x")
            file.write_text("kept")
            print(file.read_text(), [path.name for path in file.parent.iterdir()])
    """
    book.chapter("one", format_cell(code))
    assert (book.build(), book.build()) == (["one"], [])


def test_a_file_edited_during_the_run_is_noticed(book):
    book.write("book/n.txt", "1")
    book.chapter("one", format_cell("print(open('n.txt').read())\nopen('n.txt', 'w').write('2');"))
    book.build()
    book.build()
    assert book.text("one", ".cell_output") == "2"


def test_a_new_version_of_a_library_runs_its_users(book, tmp_path):
    (tmp_path / "gadget.py").write_text("")
    (info := tmp_path / "gadget-1.dist-info").mkdir()
    (info / "RECORD").write_text("gadget.py,,\n")
    book.chapter("user", format_cell("import gadget"))
    book.chapter("other", format_cell("import json"))
    logs = []
    for version in ("1", "2"):
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: gadget\nVersion: {version}\n")
        logs.append(book.command(env=os.environ | {"PYTHONPATH": str(tmp_path)})[1])
    assert "2 to run" in logs[0]
    assert "1 to run" in logs[1] and "ran book/user.md" in logs[1]


def test_a_damaged_cache_is_not_trusted(book):
    book.chapter("one", format_cell("print('whole')"))
    book.build()
    clean = book.snapshot()
    for file in [*book.root.glob("_build/.book/runs/*"), book.root / "_build/.book/manifest.json"]:
        file.write_bytes(file.read_bytes()[:-5])
    assert book.build() == ["one"]
    assert book.snapshot() == clean
