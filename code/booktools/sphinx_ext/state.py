"""Access to the build from Sphinx's objects."""

from typing import Any

from sphinx.environment import BuildEnvironment

from booktools.core.context import PageMetadata
from booktools.pipeline import Build


def get_build(app: Any) -> Build:
    """Return the build that a Sphinx application is part of."""
    return app.book_build


def get_page_metadata(env: BuildEnvironment) -> dict[str, PageMetadata]:
    """Return the metadata of every page by name, which Sphinx saves with its environment."""
    return vars(env).setdefault("book_page_metadata", {})
