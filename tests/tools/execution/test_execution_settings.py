"""Pages that cannot, or must not, be run."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from support.temporary_book import format_cell

R_KERNEL = {"name": "ir", "display_name": "R", "language": "R"}


def write_notebook(book, metadata):
    stored = new_output("stream", name="stdout", text="stored\noutput\n")
    cells = [new_markdown_cell("# One"), new_code_cell("print(2^3)", outputs=[stored])]
    book.write("book/one.ipynb", nbformat.writes(new_notebook(cells=cells, metadata=metadata)))
    book.list_chapters(["one"])


def test_another_languages_kernel_is_refused_by_name(book):
    write_notebook(book, {"kernelspec": R_KERNEL})
    assert book.error().startswith("book/one.ipynb:1: this page's kernel is 'ir'")
    (book.root / "book/one.ipynb").unlink()
    book.write(
        "book/one.md", "---\nkernelspec: {name: ir}\n---\n# One\n" + format_cell("print(2^3)")
    )
    assert book.error().startswith("book/one.md:1: this page's kernel is 'ir'")


def test_a_python_kernel_of_any_name_runs(book):
    write_notebook(book, {"kernelspec": {"name": "ml", "display_name": "ML", "language": "python"}})
    book.build()
    assert book.text("one", ".cell_output") == "1"


@pytest.mark.parametrize(
    ("execute", "metadata"),
    [
        ({"execute_notebooks": "off"}, {}),
        ({"execute_notebooks": False}, {}),
        ({"exclude_patterns": ["one.*"]}, {}),
        ({}, {"mystnb": {"execution_mode": "off"}, "kernelspec": R_KERNEL}),
    ],
)
def test_with_execution_off_stored_outputs_are_shown_and_marked(book, execute, metadata):
    write_notebook(book, metadata)
    book.configure(execute=execute)
    assert book.build() == []
    assert book.text("one", ".cell_output") == "stored output"
    assert "not run by this build" in book.text("one", ".note")
    notebook = book.notebook("one")
    assert "not run by this build" in notebook.cells[0].source
    assert notebook.cells[-1].outputs[0].text == "stored\noutput\n"


def test_a_page_can_turn_execution_back_on(book):
    write_notebook(book, {"mystnb": {"execution_mode": "force"}})
    book.configure(execute={"execute_notebooks": "off"})
    assert book.build() == ["one"]
    assert book.text("one", ".cell_output, .note") == "1"


def test_a_computed_value_needs_execution(book):
    book.write("book/one.md", "---\nmystnb: {execution_mode: off}\n---\n# One\n\n{eval}`1`\n")
    book.list_chapters(["one"])
    assert book.error().startswith("book/one.md:6: {eval} needs this page to be executed")
