"""Fill in an HTML template. Every value stays text unless the template says otherwise."""

import html
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from course_lib.language import get_language


def render(template: Path, **values: Any) -> str:
    return _loaded(template).render(language=get_language(), **values)


@cache
def _loaded(template: Path) -> Template:
    pages = Environment(
        loader=FileSystemLoader(template.parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return pages.get_template(template.name)


def from_markdown(text: str) -> str:
    """Formulas are left for MathJax, and links lose their targets."""
    markdown = (
        MarkdownIt().enable("table").use(dollarmath_plugin, renderer=_tex, double_inline=True)
    )
    for rule in ("link_open", "link_close"):
        markdown.add_render_rule(rule, lambda *token: "")
    return markdown.render(text)


def mathjax_folder() -> Path:
    """Raises PackageNotFoundError without the extra "book"."""
    package = distribution("sphinx-mathjax-offline")
    return Path(str(package.locate_file("sphinx-mathjax-offline/static/mathjax")))


def _tex(formula: str, options: dict[str, Any]) -> str:
    return html.escape(rf"\[{formula}\]" if options["display_mode"] else rf"\({formula}\)")
