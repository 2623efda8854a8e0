"""The widget. It hands whole recordings to the browser, which then needs no kernel to step."""

import json
import zlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.diffs import changed_lines
from failuremap.core.text import counted
from failuremap.debugger.difference import Difference, first_difference
from failuremap.debugger.recording.events import Event, why_cut
from failuremap.debugger.sentences import to_html, to_text
from failuremap.debugger.viewer.syntax import coloured_lines

_JS = Path(__file__).with_name("js")
_MODULES = {path.name: path.read_text(encoding="utf-8") for path in _JS.glob("*.js")}


@dataclass(frozen=True)
class Run:
    """`ending` says how it ended, as in "returned `3`". It, `title` and `note` are `sentences`."""

    title: str
    events: Sequence[Event]
    ending: str
    failed: bool = False
    note: str = ""
    pickable: bool = False


class Debugger(anywidget.AnyWidget):
    """One run, or two side by side. `on_pick` gets the file and line picked in a pickable run.

    Recordings travel as messages and are never widget state, so no notebook saves them.
    """

    _esm = _MODULES["main.js"]
    _css = (_JS / "debugger.css").read_text(encoding="utf-8")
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
        if len(runs) > 2:
            raise ValueError("The debugger shows one run or two.")
        difference = first_difference(runs[0].events, runs[1].events) if len(runs) == 2 else None
        content = {
            "runs": [_for_browser(*pair) for pair in zip(runs, reversed(runs), strict=True)],
            "difference": asdict(difference) if difference else None,
            "atDifference": at_difference,
            "modules": _MODULES,
        }
        self._packed = zlib.compress(json.dumps(content, separators=(",", ":")).encode(), 1)
        self._summary = [*map(_summary, runs), *_verdict(difference)]
        self.revision += 1
        if self.revision > 1:
            self._send_recordings()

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


def _note(run: Run) -> str:
    return f"{why_cut(run.events)} {run.note}".strip()


def _files(run: Run) -> list[tuple[str, str]]:
    return [(event[1], event[2]) for event in run.events if event[0] == "file"]


def _for_browser(run: Run, other: Run) -> dict[str, Any]:
    files, theirs = _files(run), {} if other is run else dict(_files(other))
    return {
        **vars(run),
        "note": _note(run),
        "listings": [coloured_lines(source) for _, source in files],
        "edited": [
            sorted(changed_lines(source, theirs[name])) if name in theirs else []
            for name, source in files
        ],
    }


def _summary(run: Run) -> str:
    steps = sum(event[0] == "step" for event in run.events)
    return f"{run.title}: {counted(steps, 'step')}, {run.ending}. {_note(run)}".strip()


def _verdict(difference: Difference | None) -> list[str]:
    if difference is None or not difference.reason:
        return []
    if difference.steps is None:
        return [difference.reason]
    return [f"First difference, at step {difference.steps[0] + 1:,}: {difference.reason}."]
