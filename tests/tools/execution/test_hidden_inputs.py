"""Inputs other than the content of a file that Python opens."""

import contextlib
import os
import sqlite3

import psutil
import pytest

from support.temporary_book import format_cell, format_image_code


def write_number(book, value):
    book.write("book/d.txt", str(value))


def write_database(book, value):
    with contextlib.closing(sqlite3.connect(book.root / "book/u.db")) as database:
        database.execute(f"pragma user_version = {value}")


def write_matrix(book, value):
    book.write("book/m.mtx", f"%%MatrixMarket matrix array real general\n1 1\n{value}\n")


def write_size(book, value):
    book.write("book/data/d.txt", "x" * value)


def write_mode(book, value):
    book.write("book/d.txt", "")
    (book.root / "book/d.txt").chmod(0o755 if value == 1 else 0o644)


def write_time(book, value):
    book.write("book/d.txt", "")
    os.utime(book.root / "book/d.txt", (value, value))


@pytest.mark.parametrize(
    ("expression", "write_input", "is_cached"),
    [
        ("Parallel(n_jobs=2)(delayed(np.loadtxt)(p) for p in ['d.txt'])[0]", write_number, False),
        ("multiprocessing.Pool(1).apply(np.loadtxt, ['d.txt'])", write_number, False),
        (
            "sqlite3.connect('file:u.db?mode=ro', uri=True).execute('pragma user_version')"
            ".fetchone()[0]",
            write_database,
            False,
        ),
        ("scipy.io.mmread('m.mtx')[0, 0]", write_matrix, False),
        ("ctypes.CDLL(None).access(b'd.txt', os.X_OK) ** 2 + 1", write_mode, False),
        ("np.fromfile('d.txt', sep=' ')[0]", write_number, True),
        ("os.path.getsize('data/d.txt')", write_size, True),
        ("pathlib.Path('data/d.txt').stat().st_size", write_size, True),
        ("os.lstat('data/d.txt').st_size", write_size, True),
        ("[entry.stat().st_size for entry in os.scandir('data')][0]", write_size, True),
        ("2 - os.access('d.txt', os.X_OK)", write_mode, True),
        ("os.path.getmtime('d.txt')", write_time, True),
    ],
)
def test_a_changed_input_makes_a_false_claim_fail(book, expression, write_input, is_cached):
    imports = "import ctypes, multiprocessing, os, pathlib, sqlite3, scipy.io, numpy as np\n"
    imports += "from joblib import Parallel, delayed"
    claim = f"assert {expression} == 1, 'it is one'"
    book.chapter("one", format_cell(imports), format_cell(claim, ":tags: [remove-cell]"))
    write_input(book, 1)
    book.build()
    assert ("book/one.md runs in every build" not in book.log) == is_cached
    if is_cached:
        assert book.build() == []
    write_input(book, 2)
    assert "AssertionError: it is one" in book.error()


@pytest.mark.parametrize(
    "expression",
    ["os.environ['BOOK_X']", "os.getenv('BOOK_X')", "dict(os.environ)['BOOK_X']"],
)
def test_an_environment_variable_is_an_input_and_its_value_is_not_saved(
    book, monkeypatch, expression
):
    book.chapter("one", format_cell(f"import os\nprint(len({expression}))"))
    book.chapter("other", format_cell("import numpy"))
    monkeypatch.setenv("BOOK_X", "a secret")
    book.build()
    assert book.build() == []
    monkeypatch.setenv("BOOK_X", "a longer secret")
    assert book.build() == ["one"]
    assert book.text("one", ".cell_output") == "15"
    assert not any(b"secret" in file.read_bytes() for file in book.root.glob("_build/.book/runs/*"))


def test_settings_that_a_library_reads_at_import_are_inputs(book, monkeypatch, tmp_path):
    monkeypatch.setenv("MATPLOTLIBRC", str(settings := tmp_path / "matplotlibrc"))
    book.chapter("one", format_cell("import matplotlib\nprint(matplotlib.rcParams['font.size'])"))
    for size in ("7.0", "8.0"):
        settings.write_text(f"font.size: {size}\n")
        book.build()
        assert book.text("one", ".cell_output") == size


def test_claims_are_checked_even_when_python_is_told_to_optimize(book, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    book.chapter("one", format_cell("assert 1 > 2, 'a claim'"))
    assert "a claim" in book.error()


@pytest.mark.parametrize("order", [["writer", "reader"], ["reader", "writer"]])
def test_a_chapter_sees_what_another_writes_in_the_same_build(book, order):
    book.chapter("reader", format_cell("print(open('shared.txt').read())"))
    for value in "12":
        book.chapter(
            "writer",
            format_cell(f"import pathlib\npathlib.Path('shared.txt').write_text('{value}')"),
        )
        book.list_chapters(order)
        book.build()
        assert book.text("reader", ".cell_output") == value
    assert book.build() == []
    assert book.snapshot() == book.clean_snapshot()


def test_two_chapters_may_not_write_one_file(book):
    for name in ("one", "two"):
        book.chapter(name, format_cell(f"open('out.txt', 'w').write('{name}')"))
    assert book.error().startswith(
        "book/two.md:1: this page and book/one.md both write book/out.txt"
    )


def test_chapters_that_keep_changing_each_others_inputs_are_named(book):
    for name, other in (("one", "two"), ("two", "one")):
        book.write(f"book/{name}.txt", "")
        book.chapter(
            name,
            format_cell(f"t = open('{other}.txt').read()\nopen('{name}.txt', 'w').write(t + 'x')"),
        )
    assert "keep changing files that the others read" in book.error()


def test_a_deleted_or_edited_output_is_written_again(book):
    svg = format_image_code().split("'", 3)[3].split("'")[0]
    book.chapter(
        "one", format_cell(f"open('pic.svg', 'w').write({svg!r});"), "![A picture](pic.svg)"
    )
    book.build()
    expected = book.snapshot()
    assert book.build() == []
    for damage in ((book.root / "book/pic.svg").unlink, lambda: book.write("book/pic.svg", "")):
        damage()
        assert book.build() == ["one"]
        assert book.snapshot() == expected


def test_an_idle_supervisor_that_dies_is_started_again(book):
    book.chapter("one", format_cell("print(1)"))
    book.build()
    process = psutil.Process(book.supervisor.process.pid)
    process.kill()
    book.chapter("one", format_cell("print(2)"))
    book.build()
    assert book.text("one", ".cell_output") == "2"
