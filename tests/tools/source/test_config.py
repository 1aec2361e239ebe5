"""No mistake in _config.yml publishes solutions that a teacher meant to withhold."""

import pytest

from support.rich_book import write_rich_book
from support.site_search import find_marker

SOLVED = "```{exercise}\n:label: a\nAsk.\n```\n\n```{solution} a\nPLANTED\n```\n"


@pytest.mark.parametrize(
    "parents", [(), ("sphinx",), ("html",), ("sphinx", "config")], ids=lambda keys: ".".join(keys)
)
def test_a_misplaced_or_misspelled_setting_stops_the_build(book, parents):
    book.chapter("one", SOLVED)
    section = book.config
    del section["sphinx"]["config"]["hide_solutions"]
    for key in parents:
        section = section[key]
    name = "hide_solution" if len(parents) == 2 else "hide_solutions"
    section[name] = True
    book.configure()
    lines = (book.root / "_config.yml").read_text().splitlines()
    line = 1 + next(n for n, text in enumerate(lines) if name in text)
    assert book.error().startswith(f"_config.yml:{line}: '{name}' would do nothing here")


def test_a_second_sphinx_section_builds_nothing(book):
    book.chapter("one", SOLVED)
    text = (book.root / "_config.yml").read_text()
    book.write("_config.yml", text + "sphinx:\n  config:\n    hide_solutions: true\n")
    assert "'sphinx' is given twice" in book.error()
    status, log = book.command()
    assert status != 0, log
    assert not [f for f in book.site.rglob("*") if f.is_file() and b"PLANTED" in f.read_bytes()]


@pytest.mark.parametrize(("hide", "word"), [(True, "withheld"), (False, "included")])
def test_a_build_says_which_it_made(book, hide, word):
    book.chapter("one", SOLVED)
    book.configure(sphinx={"hide_solutions": hide})
    book.build()
    assert f"Solutions are {word}." in book.log
    assert ("PLANTED" in book.text("one")) != hide


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("title: A\nexecute: off", "_config.yml:2: execute must have settings indented below it"),
        ("execute:\n  timeout: long", "_config.yml:2: execute.timeout must be a number of seconds"),
        ("sphinx:\n  config: [a]", "_config.yml:2: sphinx.config must have settings"),
        ("exclude_patterns: drafts", "_config.yml:1: exclude_patterns must be a list"),
    ],
)
def test_a_setting_of_the_wrong_type_is_named(book, text, error):
    book.chapter("one", "Words.")
    book.write("_config.yml", text)
    assert book.error().startswith(error)


def test_a_page_can_withhold_its_own_solutions(book):
    write_rich_book(book)
    book.write(
        "book/one.md", "---\nhide_solutions: true\n---\n" + (book.root / "book/one.md").read_text()
    )
    book.chapter("two", SOLVED.replace("PLANTED", "Published"))
    book.build()
    assert "withheld in book/one.md, and included elsewhere" in book.log
    assert find_marker(book, "PLANTED") == find_marker(book, "UNSHOWN") == set()
    assert "Published" in book.text("two")


@pytest.mark.parametrize("setting", ["hide-solutions: true", "myst:\n  hide_solutions: true"])
def test_a_misspelled_or_misplaced_setting_in_front_matter_stops_the_build(book, setting):
    book.write("book/one.md", f"---\n{setting}\n---\n# One\n\n{SOLVED}")
    book.list_chapters(["one"])
    assert "would do nothing here. Write hide_solutions, at the top level." in book.error()
