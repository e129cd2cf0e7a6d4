"""The boxes and buttons that figures and lesson 11's panels are laid out with."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets


def asset(*names: str) -> str:
    """The text of some scripts or style sheets of this package, one after another."""
    return "\n".join((Path(__file__).parent / name).read_text(encoding="utf-8") for name in names)


def classed(widget: Any, css_classes: str) -> Any:
    with widget.hold_sync():
        for name in css_classes.split():
            widget.add_class(name)
    return widget


def box(css_classes: str, *children: Any, **options: Any) -> Any:
    return classed(widgets.Box(children, **options), css_classes)


def button(text: str, action: Callable[[], object]) -> Any:
    made = widgets.Button(description=text)
    made.on_click(lambda clicked: action())
    return made
