"""What the chooser and the panels share. Whatever came from the file is escaped."""

import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from PIL import Image

from course_lib.explorer.layout import asset, box, classed
from course_lib.explorer.output import PICTURE_WIDTH, Still, publish

STYLE = asset("view.css") + (Path(__file__).parent / "panels.css").read_text(encoding="utf-8")


class Part:
    """The output of one cell: a widget with inputs, and what a saved notebook keeps of it."""

    widget: Any

    def __init__(self, alt: str) -> None:
        self.status, self.lines = widgets.HTML(), list[str]()
        self._alt, self._png, self._is_filling = alt, b"", False
        self._still: Still | None = None

    def changed(self, name: str, value: Any) -> None:
        """The student has set an input."""

    def release(self) -> None:
        """The cell runs again."""

    def watch(self, inputs: Mapping[str, Any]) -> None:
        def notice(name: str, change: Any) -> None:
            if not self._is_filling:
                self.changed(name, change.new)

        for name, widget in inputs.items():
            widget.observe(partial(notice, name), "value")

    @contextmanager
    def filling(self) -> Iterator[None]:
        """Set the inputs without taking it for the student's doing."""
        self._is_filling = True
        try:
            yield
        finally:
            self._is_filling = False

    def keep(self, lines: list[str], png: bytes | None = None) -> None:
        Image.new("RGBA", (PICTURE_WIDTH, 1)).save(blank := io.BytesIO(), "PNG")
        self.lines, self._png = lines, png or blank.getvalue()
        if self._still:
            self._still.update(self._png, "\n".join(lines))

    def _ipython_display_(self) -> None:
        text = "\n".join(self.lines)
        self._still = publish(self.widget, self._png, self._alt, text, self.release)


def frame(*children: Any) -> Any:
    style = classed(widgets.HTML(f"<style>{STYLE}</style>"), "course-stylesheet")
    return box("course-figure course-own", style, *children)


def paragraphs(lines: Iterable[str], css_class: str = "") -> str:
    return "".join(f'<p class="{css_class}">{escape(line)}</p>' for line in lines)


def working(text: str, done: int | None = None, total: int = 1) -> str:
    amount = "" if done is None else f' value="{done}" max="{total}"'
    return f"<p><progress{amount}></progress>{escape(text)}</p>"


def explain(error: Exception) -> str:
    """ipywidgets would hide an exception in the log."""
    return str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
