"""Our outputs are those of a stock Jupyter kernel."""

import os

import nbformat
import pytest

from support.notebook_runs import execute_notebook
from support.temporary_book import format_cell

CELLS = [
    "print('one'); print('two', end='')\n6 * 7",
    "'quiet';",
    "_ + 1",
    "import sys\nprint('out', flush=True)\nprint('err', file=sys.stderr, flush=True)\nprint('é')",
    "from IPython.display import HTML, Markdown, Math, clear_output\n"
    "print('before')\ndisplay(HTML('<b>x</b>'), Markdown('*y*'), Math('z'))\nprint('end')\n{1: 2}",
    "print('gone')\nclear_output(wait=True)\nprint('kept')",
    "handle = display('old', display_id=True)",
    "handle.update('new')",
    "import matplotlib.pyplot as plt\nplt.plot([1, 2]); plt.show()\nprint('between')\n"
    "plt.figure(figsize=(1, 1)); plt.plot([2, 1]);",
    "%matplotlib inline\n%config InlineBackend.figure_format = 'retina'\nplt.bar([0], [1])",
    "import pandas as pd\npd.DataFrame({'a': [1.5]})",
    "%%capture caught\nprint('caught')",
    "%precision 2\ncaught.stdout, 1 / 3",
    "%%html\n<i>magic</i>",
    "!echo from a shell",
    "import asyncio\nawait asyncio.sleep(0, 'awaited')",
    "import os\n__name__, os.path.basename(os.getcwd())",
]


def comparable(outputs):
    merged = []
    for output in outputs:
        output = {key: value for key, value in output.items() if key != "execution_count"}
        if merged and "name" in output and merged[-1].get("name") == output["name"]:
            merged[-1]["text"] += output["text"]
        else:
            merged.append(output)
    return merged


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    (directory := tmp_path_factory.mktemp("stock") / "book").mkdir()
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    execute_notebook(notebook, cwd=str(directory))
    return [comparable(code.outputs) for code in notebook.cells]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_outputs_equal_a_stock_kernels(book, stock, method):
    book.chapter("one", *map(format_cell, CELLS))
    status, log = book.command(env=os.environ | {"BOOK_START_METHOD": method})
    assert status == 0, log
    ours = [comparable(c.outputs) for c in book.notebook("one").cells if c.cell_type == "code"]
    assert ours == stock
    assert sum("image/png" in output.get("data", {}) for outs in ours for output in outs) == 3
