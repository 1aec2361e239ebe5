"""Running a notebook as a reader would: in an empty directory, offline, without this package."""

import os
import sys
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client import KernelManager
from nbclient import NotebookClient

# `make test-colab` names a Python that has Colab's versions of the libraries.
PYTHON = os.environ.get("NOTEBOOK_PYTHON", sys.executable)
ISOLATE = """
def isolate():
    import importlib.util, os, sys

    sys.path[:] = [p for p in sys.path if not os.path.isdir(os.path.join(p, "mlbook"))]
    assert importlib.util.find_spec("mlbook") is None

    def offline(event, arguments):
        if event in ("socket.connect", "socket.getaddrinfo"):
            raise OSError("the notebook tried to use the network")

    sys.addaudithook(offline)

isolate()
"""


def execute_notebook(notebook, python=sys.executable, **options):
    """Run a notebook in a stock kernel, and return it with its outputs."""
    # Kernels that start side by side can choose the same TCP port. Socket files cannot clash.
    with TemporaryDirectory() as sockets:
        manager = KernelManager(transport="ipc", ip=f"{sockets}/kernel")
        manager.kernel_spec.argv[0] = python
        return NotebookClient(notebook, km=manager, timeout=120).execute(cleanup_kc=True, **options)


def run_alone(notebook, directory, then=()):
    """Run a notebook and then some more cells, and return all the cells as run."""
    extra = [nbformat.v4.new_code_cell(source) for source in then]
    cells = [nbformat.v4.new_code_cell(ISOLATE), *notebook.cells, *extra]
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    done = execute_notebook(
        nbformat.v4.new_notebook(cells=cells), PYTHON, cwd=str(directory), env=environment
    )
    assert list(directory.iterdir()) == []
    return done.cells[1:]
