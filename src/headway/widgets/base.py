"""What every widget shares: its script and style, its line to the kernel, and its still picture.

A widget is a Python class and a view, `views/NAME.js` with `views/NAME.css`. The class puts plain
data in `data`, and the view draws it. The view asks for more with `ask("cell", ...)`, which calls
the method `on_cell`. Whatever goes wrong there comes back as one line for the view to show.

A view may also `prepare("word", ...)` answers before the click. They come from `ahead_word`, which
returns what `on_word` would, and changes nothing.
"""

import re
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets

from headway.drawing import explain
from headway.errors import HeadwayError

Data = dict[str, Any]

MOMENT = 0.025  # seconds of work on prepared answers, before the kernel is free for a click again

_HERE = Path(__file__).resolve().parent
_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[^"]+)";\n', re.MULTILINE)


class Widget(anywidget.AnyWidget):
    """A view in the browser, answered from the kernel."""

    view: ClassVar[str]
    """The name of its script and style sheet."""
    title: ClassVar[str]
    """What it is, for screen readers and for plain text."""

    options = traitlets.Dict().tag(sync=True)
    """What the lesson chose to show."""
    data = traitlets.Dict().tag(sync=True)
    """What the view draws. It redraws whenever this is replaced."""

    def __init__(self, **options: object) -> None:
        self._esm, self._css = _script(self.view), _style(self.view)
        super().__init__(options={"title": self.title, **options})
        self.on_msg(lambda _, request, buffers: self._receive(request))

    def picture(self) -> str:
        """SVG or HTML for readers who have no kernel."""
        raise NotImplementedError

    def show(self, **data: object) -> None:
        """Replace what the view draws. `message` goes on its message line."""
        self.data = {**data, "meanings": _meanings(data)}

    def start(self, action: Callable[[], object], **blank: object) -> None:
        """Take a first action. If the user's input is at fault, open with `blank` and say why."""
        try:
            action()
        except HeadwayError as error:
            self.show(**blank, message=str(error), failed=True)

    def answer(self, request: Data) -> Data:
        """The reply to a view's request: a result, or one line that says what went wrong."""
        return {"id": request.get("id")} | self._reply(
            f"on_{request['action']}", request["arguments"]
        )

    def answer_ahead(self, request: Data) -> Data:
        """Replies to as many of the requests that a view foresees as fit in a moment."""
        replies, deadline = [], time.monotonic() + MOMENT
        for arguments in request["ahead"]:
            replies.append(self._reply(f"ahead_{request['action']}", arguments))
            if time.monotonic() > deadline:
                break
        return {"id": request["id"], "replies": replies}

    def _receive(self, request: Data) -> None:
        if "ahead" in request:
            self.send(self.answer_ahead(request))
            return
        reply = self.answer(request)
        if "id" in request:  # or else the view has drawn a prepared answer already
            self.send(reply | {"outdates": not hasattr(self, f"ahead_{request['action']}")})

    def _reply(self, method: str, arguments: list[Any]) -> Data:
        try:
            result = getattr(self, method)(*arguments)
            return {"result": result, "meanings": _meanings(result)}
        except HeadwayError as error:
            line = str(error)
        except Exception as error:  # a student's own model may raise anything
            line = f"that did not work ({type(error).__name__}: {error})"
        return {"error": line.splitlines()[0][:300]}

    def __repr__(self) -> str:
        return f"<{self.title}: run this cell in Jupyter to use it>"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict, dict]:
        bundle, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        if self.data.get("failed"):
            return bundle | {"text/plain": self.data["message"]}, metadata
        picture = self.picture()
        kind = "image/svg+xml" if picture.startswith("<svg") else "text/html"
        return bundle | {kind: picture}, metadata


def _meanings(data: object) -> dict[str, str]:
    """What each `label` and `tag` means, at any depth of the data."""
    parts = [data]
    named: list[object] = []
    for part in parts:
        if isinstance(part, dict):
            named += part.get("label"), part.get("tag")
            parts += part.values()
        elif isinstance(part, list):
            parts += part
    labels = dict.fromkeys(label for label in named if isinstance(label, str))
    return {label: meaning for label in labels if (meaning := explain(label))}


@cache
def _script(view: str) -> str:
    """A view joined with the parts that it imports, since anywidget loads only one module."""
    texts = (path.read_text("utf-8") for path in _modules(_HERE / "views" / f"{view}.js"))
    return "\n".join(_IMPORT.sub("", text) for text in texts)


@cache
def _style(view: str) -> str:
    """The style sheets that lie beside a view's modules."""
    sheets = [path.with_suffix(".css") for path in _modules(_HERE / "views" / f"{view}.js")]
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets if sheet.exists())


def _modules(path: Path) -> list[Path]:
    """A module, after all that it imports."""
    imported = [(path.parent / name).resolve() for name in _IMPORT.findall(path.read_text("utf-8"))]
    return list(dict.fromkeys([module for one in imported for module in _modules(one)] + [path]))
