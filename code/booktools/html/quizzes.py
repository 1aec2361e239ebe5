"""The nodes of questions and worked examples, and their HTML."""

from collections.abc import Callable

from docutils import nodes
from markupsafe import Markup

from booktools.html.rendering import render_template


class question_node(nodes.General, nodes.Element):
    """Contains a prompt, then its items, then the answer for readers without JavaScript."""


class item_node(nodes.General, nodes.Element):
    """An option to choose or an item to sort. Contains its text and its reply."""


class answer_node(nodes.General, nodes.Element):
    """The right answer, written out."""


class steps_node(nodes.General, nodes.Element):
    """Contains a numbered list that is revealed one entry at a time."""


def get_items(question: nodes.Element) -> list[item_node]:
    """Return a question's items."""
    return [child for child in question if isinstance(child, item_node)]


def get_option_letter(index: int) -> str:
    """Return the letter of the option at `index`."""
    return chr(ord("A") + index)


def render_question(question: question_node, render_node: Callable[[nodes.Node], Markup]) -> Markup:
    """Return a question, whose buttons are disabled until quiz.js has loaded."""
    return render_template(
        "question.html",
        question=question.attributes,
        prompt=question[0],
        items=get_items(question),
        answer=question[-1].children,
        render_node=render_node,
        get_option_letter=get_option_letter,
    )
