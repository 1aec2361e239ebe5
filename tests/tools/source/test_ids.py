"""Once written into a page, the ids of readers' work survive rewording and renaming."""

from booktools.source.ids import insert_ids
from support.rich_book import write_rich_book


def get_ids(book):
    page = book.page("one")
    return (
        [item["data-key"] for item in page.select(".items > li")],
        sorted({button["value"] for button in page.select(".groups button")}),
        (book.site / page.html["data-progress"]).read_text(),
    )


def test_written_ids_equal_the_defaults_and_then_never_change(book):
    write_rich_book(book)
    book.edit("book/one.md", "[ ] Wrong", "[ ] Wrong by {eval}`1 +\n  1`, in two\n  lines")
    book.build()
    default_ids = get_ids(book)
    assert len([notice for notice in book.notices() if "Run: mlbook ids" in notice]) == 3

    assert book.command("mlbook", "ids") == (0, "Added ids to book/one.md\n")
    text = (book.root / "book/one.md").read_text()
    assert insert_ids(text) == text
    for old, new in [("Wrong by", "Off by"), ("[Odd]", "[Uneven]"), ("Odd {", "Uneven {")]:
        book.edit("book/one.md", old, new)
    book.edit("book/one.md", "sums.py", "renamed.py")
    (book.root / "code/mlbook/exercises/sums.py").rename(
        book.root / "code/mlbook/exercises/renamed.py"
    )
    book.build()
    assert get_ids(book) == default_ids and "sums.double" in default_ids[2]
    assert book.notices() == []
    assert "{#" not in book.text("one") and "Uneven" in book.text("one", ".groups")


def test_an_example_of_the_syntax_is_left_alone():
    text = "````markdown\n:::{choice} q\nAsk.\n- [x] A\n  > Yes.\n:::\n````\n\n- [x] a task\n"
    assert insert_ids(text) == text
