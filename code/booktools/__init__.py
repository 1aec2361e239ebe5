"""The Sphinx extension that turns the chapters and their code into a site."""

import importlib
import importlib.util
import sys
from pathlib import Path
from typing import Any


def setup(app: Any) -> dict[str, Any]:
    """Set up the extension. Sphinx is imported only here, since workers import this package."""
    if load_book_tools(Path(app.srcdir)):
        return sys.modules[__name__].setup(app)
    return importlib.import_module("booktools.sphinx_ext.extension").setup(app)


def load_book_tools(root: Path) -> bool:
    """Replace this package with the copy under `root`. Return False if there is no other copy."""
    init_file = root / "code" / "booktools" / "__init__.py"
    if not init_file.is_file() or init_file.samefile(sys.modules[__name__].__file__ or init_file):
        return False
    for name in [name for name in sys.modules if name.partition(".")[0] == __name__]:
        del sys.modules[name]
    spec = importlib.util.spec_from_file_location(__name__, init_file)
    assert spec and spec.loader
    sys.modules[__name__] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[__name__])
    return True
