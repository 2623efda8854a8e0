"""What the viewer is given, in a widget or on a page."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from failuremap.core.diffs import changed_lines
from failuremap.core.text import counted
from failuremap.debugger.difference import first_difference
from failuremap.debugger.recording.events import Event, why_cut
from failuremap.debugger.sentences import literal
from failuremap.debugger.viewer.syntax import coloured_lines

_JS = Path(__file__).with_name("js")
MODULES = {path.name: path.read_text(encoding="utf-8") for path in _JS.glob("*.js")}
STYLE = (_JS / "debugger.css").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Run:
    """`ending` says how it ended, as in "returned `3`". It, `title` and `note` are `sentences`."""

    title: str
    events: Sequence[Event]
    ending: str
    failed: bool = False
    note: str = ""
    pickable: bool = False
    environment: frozenset[tuple[str, str]] = field(default=frozenset(), repr=False)  # To mask.

    @property
    def notes(self) -> str:
        """The recorder's, and then its own."""
        told = [f"The first {n:,} steps are not kept." for (n,) in self.of_kind("skipped")]
        told += [why_cut(self.events), *(text for (text,) in self.of_kind("note"))]
        return " ".join(filter(None, (*map(literal, told), self.note)))

    def of_kind(self, kind: str) -> list[Event]:
        return [event[1:] for event in self.events if event[0] == kind]


def pack(runs: Sequence[Run], opening: str) -> tuple[bytes, list[str]]:
    """The runs for the browser, and a summary. It opens at "start", "failure" or "difference"."""
    if len(runs) > 2:
        raise ValueError("The debugger shows one run or two.")
    summary = [
        f"{r.title}: {counted(len(r.of_kind('step')), 'step')}, {r.ending}. {r.notes}".strip()
        for r in runs
    ]
    found = first_difference(runs[0].events, runs[1].events) if len(runs) == 2 else None
    if found and found.steps:
        summary.append(f"First difference, at step {found.steps[0] + 1:,}: {found.reason}.")
    elif found and found.reason:
        summary.append(found.reason)
    content = {
        "runs": [_for_browser(*pair) for pair in zip(runs, reversed(runs), strict=True)],
        "difference": asdict(found) if found else None,
        "opening": opening,
        "modules": MODULES,
    }
    return zlib.compress(json.dumps(content, separators=(",", ":")).encode(), 1), summary


def _for_browser(run: Run, other: Run) -> dict[str, Any]:
    files = run.of_kind("file")
    theirs = {} if other is run else {name: source for name, source, _ in other.of_kind("file")}
    return {
        **{key: getattr(run, key) for key in ("title", "events", "ending", "failed", "pickable")},
        "note": run.notes,
        "listings": [coloured_lines(source) for _, source, _ in files],
        "edited": [
            sorted(changed_lines(source, theirs[name])) if name in theirs else []
            for name, source, _ in files
        ],
    }
