"""Only what the reader's code needs is published, and never a private file."""

import json

import pytest

from booktools.export import pyodide
from support.notebook_runs import execute_notebook
from support.site_search import find_marker
from support.temporary_book import format_cell

HIDDEN = ":tags: [remove-cell]"
READ_GRADES = "grades = pkgutil.get_data('pack', 'grades.csv').split()[1:]"


@pytest.fixture
def book(book):
    """A book with a package, a file of grades, and a placeholder for the in-page Python."""
    manifest = {"versions": pyodide.VERSIONS, "sizes": {}, "hash": ""}
    book.write(".runtime/manifest.json", json.dumps(manifest))
    book.write("code/pack/__init__.py", "")
    book.write("code/pack/public.py", "N = 1\n")
    book.write("code/pack/grades.csv", "PLANTED 60 80")
    return book


def run_notebook(book, directory):
    notebook = execute_notebook(book.notebook("one"), cwd=str(directory))
    return "".join(o.get("text", "") for c in notebook.cells for o in c.get("outputs", []))


@pytest.mark.parametrize("ignored", ["grades.csv", ""])
@pytest.mark.parametrize(
    "code",
    [
        f"import pkgutil\n{READ_GRADES}\nmean = sum(map(int, grades)) / 2\nscale = 3",
        f"import pkgutil\nscale = 3\n{READ_GRADES}\nmean = 70.0\nassert grades",
        "from pack.loader import mean\nscale = 3",
        "scale = 3\nmean = 70.0\nsecret = open('../code/.env').read()\nprint(secret)",
        "scale = 3\nnames = ['PLANTED']\nmean = 70.0 * len(names)",
    ],
)
def test_what_only_a_hidden_cell_uses_is_not_published(book, ignored, code):
    book.write(".gitignore", ignored)
    book.write("code/.env", "KEY=PLANTED")
    book.write("code/pack/loader.py", f"import pkgutil  # PLANTED\n{READ_GRADES}\nmean = 70.0\n")
    shown = format_cell("from pack.public import N\nprint(N * scale)", ":live: a")
    book.chapter("one", format_cell(code, HIDDEN), "The mean is {eval}`mean`.\n", shown)
    book.build()
    assert "The mean is 70.0." in book.text("one")
    assert find_marker(book, "PLANTED") == set()
    assert "# @title Preparation\nscale = 3" in [part.source for part in book.notebook("one").cells]


def test_a_module_that_nothing_imports_is_not_in_the_pages_library(book):
    book.write("code/pack/local_settings.py", "KEY = 'PLANTED'\n")
    book.chapter("one", format_cell("import pack.public", ":live: a"))
    book.build()
    assert find_marker(book, "PLANTED") == set()
    assert any(name.startswith("_python/") for name in find_marker(book, "N = 1"))


@pytest.mark.parametrize(
    ("text", "line", "path", "reason"),
    [
        (
            format_cell(f"import pkgutil\n{READ_GRADES}"),
            3,
            "code/pack/grades.csv",
            "ignored by git",
        ),
        (
            format_cell(f"import pkgutil\n{READ_GRADES}", HIDDEN) + format_cell("len(grades)"),
            3,
            "code/pack/grades.csv",
            "ignored by git",
        ),
        (format_cell("x = open('.env').read()"), 3, "book/.env", "a dotfile"),
        (format_cell("x = open('link.txt').read()"), 3, "book/link.txt", "a dotfile"),
        (format_cell("import pack.local"), 3, "code/pack/local.py", "ignored by git"),
        ("```{region} pack/local.py\n```", 3, "code/pack/local.py", "ignored by git"),
        ("Words.\n\n```{literalinclude} .env\n```", 5, "book/.env", "a dotfile"),
        ("```{include} .env\n```", 3, "book/.env", "a dotfile"),
        ("{download}`../code/pack/grades.csv`", 3, "code/pack/grades.csv", "ignored by git"),
    ],
)
def test_a_private_file_that_the_reader_would_need_stops_the_build(book, text, line, path, reason):
    book.write("code/.gitignore", "*.csv\nlocal.py\n")
    book.write("code/pack/local.py", "KEY = 'PLANTED'\n")
    book.write("book/.env", "KEY=PLANTED")
    (book.root / "book/link.txt").symlink_to(".env")
    book.chapter("one", text)
    for _ in range(2):
        error = book.error()
        assert error.startswith(f"book/one.md:{line}: ") and f"{path}, which is {reason}" in error
        assert find_marker(book, "PLANTED") == set()


def test_a_published_file_that_becomes_ignored_stops_the_next_build(book):
    book.chapter("one", format_cell(f"import pkgutil\n{READ_GRADES}"))
    book.build()
    assert "notebooks/one.ipynb:pack/grades.csv" in find_marker(book, "PLANTED")
    book.write(".gitignore", "grades.csv")
    assert "ignored by git" in book.error()
    assert "notebooks/one.ipynb:pack/grades.csv" not in find_marker(book, "PLANTED")


def test_private_static_files_and_hidden_regions_are_not_published(book):
    book.write(".gitignore", "draft.css")
    for name in (".env", "draft.css"):
        book.write(f"_static/{name}", "PLANTED")
    book.write("code/pack/hidden.py", "KEY = 'PLANTED'\n")
    book.chapter("one", f"```{{region}} pack/hidden.py\n{HIDDEN}\n```\n", format_cell("1"))
    book.build()
    assert find_marker(book, "PLANTED") == set()
    assert not book.page("one").select("link[href*=draft]")


def test_outputs_hold_no_path_of_the_build_machine(book):
    book.chapter(
        "one",
        format_cell("from pack.public import nope", ":tags: [raises-exception]"),
        format_cell("from numpy import nope", ":tags: [raises-exception]"),
        format_cell("import os, pack\nprint(pack.__file__)\nos.path.dirname(os.getcwd())"),
        "{eval}`pack.__file__`",
    )
    book.build()
    text = book.text("one")
    assert "(code/pack/public.py)" in text and "(numpy/__init__.py)" in text
    assert text.count("code/pack/__init__.py") == 2 and "'.'" in text
    assert find_marker(book, str(book.root.parent)) == find_marker(book, "site-packages") == set()


def test_a_notebook_runs_with_the_files_beside_its_chapter_and_its_hidden_setup(book, tmp_path):
    book.write("book/data/d.txt", "4")
    book.write("book/sibling.py", "N = 10\n")
    book.write("code/pack/table.py", f"import pkgutil\n{READ_GRADES}\n")
    book.chapter(
        "one",
        format_cell("import pack.table", HIDDEN),
        format_cell("%%capture\nprint('noise')\nk = 2", HIDDEN),
        format_cell("import random\nrandom.seed(1)\nrng = random.Random(2)", HIDDEN),
        format_cell("skipped = rng.random()", HIDDEN),
        format_cell(
            "import random, sibling\nfrom pack.table import grades\n"
            "print(k * int(open('data/d.txt').read()) + sibling.N, len(grades))\n"
            "print(random.random(), rng.random())"
        ),
    )
    book.build()
    assert book.notices() == []
    printed = run_notebook(book, tmp_path)
    assert (
        printed.startswith("18 2\n") and printed.split() == book.text("one", ".cell_output").split()
    )
    (tmp_path / "data/d.txt").write_text("5")
    assert "Using your own data/d.txt" in run_notebook(book, tmp_path)
    assert (tmp_path / "data/d.txt").read_text() == "5"


def test_the_build_says_why_a_notebook_cannot_run(book):
    book.write("data/d.txt", "PLANTED")
    book.chapter("one", format_cell("len(open('../data/d.txt').read())"))
    book.build()
    [notice] = book.notices()
    assert notice.startswith("book/one.md:3: the notebook cannot run: data/d.txt is opened by")
    assert find_marker(book, "PLANTED") == set()
