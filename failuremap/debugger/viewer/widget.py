"""The widget. It hands whole recordings to the browser, which then needs no kernel to step."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.outputs import write_output
from failuremap.debugger.sentences import to_text
from failuremap.debugger.viewer.content import MODULES, STYLE, Run, pack
from failuremap.debugger.viewer.page import caution, page_of


def to_html(sentence: str) -> Markup:
    return Markup(to_text(h.with_code(sentence)))


class Debugger(anywidget.AnyWidget):
    """One run, or two side by side. `on_pick` gets the file and line picked in a pickable run.

    Recordings travel as messages and are never widget state, so no notebook saves them.
    """

    _esm = MODULES["main.js"]
    _css = STYLE
    revision = traitlets.Int(0).tag(sync=True)

    def __init__(
        self,
        *runs: Run,
        at_difference: bool = False,
        on_pick: Callable[[str, int], None] | None = None,
    ) -> None:
        super().__init__(layout={"width": "100%", "min_width": "0", "margin": "0"})
        self._on_pick = on_pick
        self.show(*runs, at_difference=at_difference)
        self.on_msg(self._on_message)

    def show(self, *runs: Run, at_difference: bool = False) -> None:
        """Replace what is on screen. With no runs, the debugger is blank."""
        self._packed, self._summary = pack(runs, "difference" if at_difference else "start")
        self.runs = runs
        self.revision += 1
        if self.revision > 1:
            self._send_recordings()

    def save(self, path: str | PathLike[str], *, mask: bool = True) -> None:
        """Write one page that opens anywhere. With `mask=False`, secrets are in it too."""
        write_output(Path(path), page_of(self.runs, mask=mask))
        print(f"Wrote {path}. {caution(mask)}")

    def _send_recordings(self) -> None:
        self.send({"revision": self.revision}, [self._packed])

    def _on_message(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if message.get("type") == "load":
            self._send_recordings()
        elif self._on_pick and message["revision"] == self.revision:  # Not of an earlier run.
            self._on_pick(message["file"], message["line"])

    @property
    def static_html(self) -> Markup:
        return h.join(h.paragraph(to_html(line)) for line in self._summary)

    @property
    def static_text(self) -> str:
        return to_text("\n".join(self._summary))

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        saved = h.paragraph(h.faint("A saved view. Run the cell to step through it."))
        html = str(h.page(self.static_html, saved))
        return {**data, "text/html": html, "text/plain": self.static_text}, metadata
