"""Rendering the templates in templates/, with autoescaping."""

from pathlib import Path

import jinja2
from markupsafe import Markup

ENVIRONMENT = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def render_template(template_name: str, /, **variables: object) -> Markup:
    """Render a template. A variable is escaped unless it is Markup."""
    return Markup(ENVIRONMENT.get_template(template_name).render(variables))


def render_macro(macro_name: str, /, *arguments: object) -> Markup:
    """Render one of the small fragments in fragments.html."""
    return getattr(ENVIRONMENT.get_template("fragments.html").module, macro_name)(*arguments)
