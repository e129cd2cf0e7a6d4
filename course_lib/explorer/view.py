"""The widgets of one figure, and the kernel's answers to the player in the browser."""

import json
import time
import traceback
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets as widgets
from traitlets import Bool, Dict, List, Unicode

from course_lib.explorer.controls import Seed
from course_lib.explorer.layout import asset, box, classed
from course_lib.explorer.output import Still, publish
from course_lib.language import _

if TYPE_CHECKING:
    from course_lib.explorer.figure import Explorer

Key = Sequence[Any]  # what the widget of each control holds


class Player(anywidget.AnyWidget):
    _esm = asset("player.js", "notebook.js")
    _css = asset("player.css", "view.css")

    controls: Any = List().tag(sync=True)
    presets: Any = List().tag(sync=True)
    opening = Dict().tag(sync=True)
    ahead = Bool().tag(sync=True)
    alt = Unicode().tag(sync=True)
    waiting = Unicode().tag(sync=True)


class View:
    def __init__(self, figure: "Explorer") -> None:
        self._figure, self._painter = figure, figure.painter()
        self._still: Still | None = None
        self._values = figure.values()
        # An error in the first frame is raised in the cell, with its whole traceback.
        self.frame = self._painter.paint(self._values)

        layout = widgets.Layout()  # shared: each widget's own would be one more model
        controls, buttons = figure.controls, figure.buttons()
        self.inputs = {name: control.widget(layout=layout) for name, control in controls.items()}
        for widget in self.inputs.values():  # they report late, so an echo could undo a newer move
            widget._value_metadata = widget._index_metadata = {"echo_update": False}
        self.player = Player(
            controls=[
                {"id": self.inputs[n].model_id, **c.for_player()} for n, c in controls.items()
            ],
            presets=[self._key(values) for values in buttons.values()],
            opening=self._opening(),
            # A plain `draw` may be slow, random or have effects, so it sees only chosen values.
            ahead=figure.axes is not None,
            alt=figure.alt,
            waiting=_("Waiting for Python. If it was restarted, run the cells again."),
            layout=layout,
        )
        self.player.on_msg(lambda player, requests, buffers: list(map(self.answer, requests)))

        # The player works the buttons, and knows each by its class and number.
        def button(text: str, kind: str, number: int = 0) -> Any:
            made = widgets.Button(description=text, layout=layout)
            return classed(made, f"course-{kind} course-number-{number}")

        movable, first = [], []
        for number, (name, control) in enumerate(controls.items()):
            widget = classed(self.inputs[name], f"course-control course-number-{number}")
            if isinstance(control, Seed):
                first.append(widget.add_class("course-seed"))
            else:
                movable.append(widget)
            if control.play:
                first.append(button(control.label, "play", number))
        presets = [button(text, "preset", number) for number, text in enumerate(buttons)]
        save = button(_("Save picture"), "save")
        self.widget = box(
            "course-figure",
            box("course-controls", *movable, layout=layout),
            box("course-buttons", *first, *presets, save, layout=layout),
            self.player.add_class("course-player"),
            layout=layout,
        )

    def display(self) -> None:
        self._still = publish(self.widget, self.frame.png(), self._figure.alt, self._caption())

    def redraw(self) -> None:
        """Draw again and show it, for a `draw` that depends on more than its controls."""
        self.frame = self._painter.paint(self._values)
        self.player.opening = self._opening()

    def answer(self, request: Mapping[str, Any]) -> None:
        if "draw" in request:
            start = time.perf_counter()
            parts = self._drawn(request["draw"])
            self.player.send(
                {"id": request["id"], "ms": 1e3 * (time.perf_counter() - start)}, parts
            )
        elif "store" in request:
            if self._still and self._reach(request["store"]):
                self._still.update(self.frame.png(), self._caption())
            self.player.send({"id": request["id"]})
        elif self._reach(request["save"]):
            self.player.send({"say": self._save()})

    def _drawn(self, key: Key) -> list[bytes]:
        try:
            self._paint(key)
            return [self.frame.jpeg(), self._facts()]
        except Exception as error:  # ipywidgets would hide it in the log
            text = f"{_('The figure cannot be drawn for these values.')}\n{_describe(error)}"
            return [b"", json.dumps({"text": text}).encode()]

    def _reach(self, key: Key) -> bool:
        """Make `frame` that of `key`. A random `draw` would not give the same picture twice."""
        return self._values == self._read(key) or bool(self._drawn(key)[0])

    def _paint(self, key: Key) -> None:
        values = self._read(key)
        self.frame = self._painter.paint(values)
        self._values = values

    def _read(self, key: Key) -> dict[str, Any]:
        controls = self._figure.controls.items()
        return {name: c.from_widget(held) for (name, c), held in zip(controls, key, strict=True)}

    def _key(self, values: Mapping[str, Any]) -> Key:
        return [control.to_widget(values[name]) for name, control in self._figure.controls.items()]

    def _opening(self) -> dict[str, Any]:
        return {
            "key": self._key(self._values),
            "picture": self.frame.jpeg(),
            "facts": self._facts(),
        }

    def _facts(self) -> bytes:
        """As bytes, which Jupyter passes on without looking through them."""
        handles = self._figure.locate_handles(self.frame, self._values)
        return json.dumps({"text": self.frame.readout, "handles": handles}).encode()

    def _caption(self) -> str:
        return "\n".join(filter(None, [self.frame.readout, self._figure.describe(self._values)]))

    def _save(self) -> str:
        """Write the picture beside the notebook, under a name that is still free."""
        path = next(p for n in count(1) if not (p := Path(f"figure-{n}.png")).exists())
        try:
            path.write_bytes(self.frame.png())
        except OSError as error:
            return str(error)
        return _("Saved as {path}").format(path=path.resolve())


def _describe(error: Exception) -> str:
    steps = traceback.extract_tb(error.__traceback__)
    inside = next((step for step in steps if Path(step.filename).parent != _HERE), steps[-1])
    return f"{type(error).__name__}: {error}\n{inside.line}"


_HERE = Path(__file__).parent
