"""Building a book from Python, exactly as `jupyter-book build` does."""

from pathlib import Path

from jupyter_book.sphinx import build_sphinx

from booktools.core.errors import BuildFailed, report_errors
from booktools.pipeline import BuildSession
from booktools.source.config import read_config
from booktools.sphinx_ext.extension import SESSION_KEY


def build_book(
    root: Path, session: BuildSession, quiet: bool = False, **settings: object
) -> list[str]:
    """Build the site with extra Sphinx `settings`, and return the book's errors."""
    overrides = {
        "external_toc_path": (root / "_toc.yml").as_posix(),
        "latex_individualpages": False,
        SESSION_KEY: session,
        **settings,
    }
    try:
        with session.resources:
            # The extension loads only if _config.yml is valid, so it could not report otherwise.
            with report_errors():
                read_config(root)
            outcome = build_sphinx(
                root,
                root / "_build" / "html",
                noconfig=True,
                path_config=root / "_config.yml",
                confoverrides=overrides,
                quiet=quiet,
            )
    except BuildFailed as failure:
        return failure.messages
    if isinstance(outcome, KeyboardInterrupt):
        raise outcome
    return [f"The build stopped: {outcome}"] if outcome else []
