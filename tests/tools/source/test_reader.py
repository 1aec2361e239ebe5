import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.temporary_book import format_cell, format_image_code

EVERYWHERE = """\
## About {eval}`n`

- item {eval}`n + 1`

| a |
|---|
| {eval}`n + 2` |

```{note}
note {eval}`n + 3` and wrapped {eval}`n +
  4` too
```

::::{exercise} title {eval}`n + 5`
:label: ex
ask {eval}`n + 6`
::::

::::{solution} ex
```{code-cell}
n = 70
```
answer {eval}`n`
::::
"""


def test_values_are_those_at_their_point_of_the_page(book):
    figure = format_cell(
        f"n = 90\n{format_image_code()}",
        ":caption: Note: {eval}`n`",
        "  more",
        ":alt: alt {eval}`n`",
    )
    book.chapter("one", format_cell("n = 10"), EVERYWHERE, figure)
    book.build()
    book.edit("book/one.md", "item", "entry")
    assert book.build() == []
    text = book.text("one")
    for piece in [
        "About 10",
        "entry 11",
        "a 12",
        "note 13 and wrapped 14 too",
        "title 15",
        "ask 16",
    ]:
        assert piece in text
    assert "answer 70" in text and "Note: 90 more" in text
    assert book.page("one").img["alt"] == "alt 90"


def test_numpy_values_read_as_numbers_and_go_into_formulas(book):
    code = format_cell("import numpy as np\nx = np.float64(0.5)")
    prose = "{eval}`x`, {eval}`[x, np.int64(2)]`\n\n"
    prose += "$a = {eval}`f'{x:.0%}'` + b$\n\n$$\n{eval}`1e-7`\n$$"
    book.chapter("one", code, prose)
    book.build()
    assert "0.5, [0.5, 2]" in book.text("one")
    assert book.text("one", "math") == "a=50%+b 1×10−7"


def test_a_role_in_code_or_a_comment_is_left_alone(book):
    shown = "``{eval}`1/0` ``\n\n````markdown\n{eval}`1/0`\n```{region} no.py\n```\n````\n"
    book.chapter(
        "one", shown, "<!--\n{eval}`1/0`\n\n```{code-cell}\n1/0\n```\n-->\n", "% {eval}`1/0`"
    )
    assert book.build() == []
    assert book.text("one").count("{eval}`1/0`") == 2


@given(st.lists(st.text("*_`$<>&[](){}|\\#\"'-:@.aé", min_size=1), min_size=20, max_size=20))
@settings(max_examples=4)
def test_a_value_is_always_text(new_book, values):
    book = new_book()
    book.chapter("one", format_cell(f"v = {values!r}"), *(f"- {{eval}}`v[{n}]`" for n in range(20)))
    book.build()
    assert [item.get_text() for item in book.page("one").select("article li")] == values


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a {eval}`1 +\n1` b\n\nc\nd {eval}`nope`", "7: {eval}`nope`: NameError"),
        ("a {eval}`1 +\n1` b\n\n{ref}`nowhere`", "6: undefined label"),
        ("```{note}\n\n\n:::{tip}\n{eval}`1 +`\n:::\n```", "7: {eval}`1 +`: SyntaxError"),
        ("````{note}\n```{code-cell}\n1\n```\n````", "4: {code-cell} cannot run inside"),
        ("\n```{code-cell}\n1\n", "4: this {code-cell} fence is never closed"),
        (format_cell("1", ":a: 1", ":tags: [oops"), "5: these options are not valid YAML"),
        (format_cell("1", ":tags: hide-input"), "3: tags must be a list"),
        ("```{exercise-start}\n```\n", "3: this exercise has no {exercise-end}"),
        ("\n```{solution-end}\n```\n", "4: this {solution-end} has no {solution-start}"),
    ],
)
def test_mistakes_name_their_line(book, text, expected):
    book.chapter("one", text)
    assert book.error().startswith(f"book/one.md:{expected}")


def test_an_ordinary_myst_nb_chapter_works_unchanged(book):
    front = "---\njupytext:\n  text_representation: {format_name: myst}\n"
    front += "kernelspec: {name: python3}\n---\n"
    yaml_options = "---\nmystnb:\n  image:\n    alt: A picture\n---"
    book.write("book/loaded.py", "print('loaded')")
    book.chapter(
        "one",
        "#### A skipped level\n",
        format_cell("print('hidden')", ":tags: [hide-input]"),
        format_cell("print('gone')", ":tags: [remove_cell]"),
        format_cell("1 / 0", ":tags: [raises-exception]"),
        format_cell("never()", ":tags: [skip-execution]"),
        format_cell("", ":load: loaded.py"),
        '+++ {"tags": ["remove-cell"]}\n\nunseen\n\n+++\n\nseen\n',
        format_cell(format_image_code(), yaml_options).replace(
            "{code-cell}", "{code-cell} ipython3"
        ),
        format_cell("from myst_nb import glue\nglue('answer', 41 + 1, display=False)"),
        "Glued: {glue:text}`answer`.\n\n```{admonition} More\n:class: dropdown\nFolded.\n```",
    )
    book.write("book/one.md", front + (book.root / "book/one.md").read_text())
    book.build()
    text = book.text("one")
    assert book.text("one", ".cell_output") == "hidden ZeroDivisionError: division by zero loaded"
    assert "gone" not in text and "unseen" not in text and "seen" in text and "Glued: 42." in text
    assert book.text("one", "details summary") == "Show the code More"
    assert book.page("one").img["alt"] == "A picture"


def test_a_chapter_may_be_an_ipynb_file(book):
    cells = [nbformat.v4.new_markdown_cell("# Two"), nbformat.v4.new_code_cell("print(6 * 7)")]
    book.write("book/two.ipynb", nbformat.writes(nbformat.v4.new_notebook(cells=cells)))
    book.list_chapters(["two"])
    book.build()
    assert book.text("two", ".cell_output") == "42"
