"""The files that Binder reads from the published branch."""

from importlib import metadata

from booktools.core.files import Files

# The newest version that Binder's repo2docker accepts.
PYTHON_VERSION = "3.14"
NOTEBOOK_LIBRARIES = ("numpy", "scikit-learn", "matplotlib", "pandas", "openpyxl")


def export_binder_files() -> Files:
    """Return a Python version, and the versions of the libraries that built the book."""
    pins = "".join(f"{name}=={metadata.version(name)}\n" for name in NOTEBOOK_LIBRARIES)
    return {".binder/requirements.txt": pins, ".binder/runtime.txt": f"python-{PYTHON_VERSION}\n"}
