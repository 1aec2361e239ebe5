"""Corrections to what sphinx-exercise leaves in a page and in Sphinx's environment."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx_exercise.nodes import is_extension_node


class UnwrapExerciseBodies(SphinxTransform):
    """sphinx-exercise wraps each body in a section, all with one id, which HTML forbids."""

    default_priority = 11

    def apply(self, **kwargs: Any) -> None:
        """Put each body directly in its exercise or solution."""
        exercise_nodes: list[Any] = list(self.document.findall(is_extension_node))
        for node in exercise_nodes:
            node["ids"] = list(dict.fromkeys(node["ids"]))
            for section in [child for child in node if isinstance(child, nodes.section)]:
                node.remove(section)
                node.extend(section.children)


def purge_pages_before_reading(app: Sphinx, env: Any, page_names: list[str]) -> None:
    """Purge all the pages first, or a label that moved to an earlier page is a duplicate."""
    vars(env).pop("sphinx_exercise_gated_registry", None)
    for name in page_names:
        app.emit("env-purge-doc", env, name)
        env.clear_doc(name)


def detach_registry_nodes(app: Sphinx, doctree: nodes.document) -> None:
    """Keep only titles in the registry, whose nodes would make Sphinx pickle every whole page."""
    for entry in getattr(app.env, "sphinx_exercise_registry", {}).values():
        if entry["docname"] == app.env.docname:
            node = entry["node"]
            entry["node"] = detached = node.copy()
            detached += node[0].deepcopy()
            for descendant in detached.findall():
                descendant.document = None


def setup(app: Sphinx) -> None:
    """Register the corrections."""
    app.add_transform(UnwrapExerciseBodies)
    app.connect("env-before-read-docs", purge_pages_before_reading)
    app.connect("doctree-read", detach_registry_nodes, priority=900)
