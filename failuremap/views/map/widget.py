"""The live map. It watches the workbook, and draws itself again when something has changed."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

from failuremap.core import html as h
from failuremap.core.backend import backend
from failuremap.core.text import counted
from failuremap.views import results
from failuremap.views.form import Choice, Form, Text, Toggle
from failuremap.views.links import Links
from failuremap.views.map import drawing
from failuremap.views.map.entries import Entry, entries_of
from failuremap.views.panel import LinkedScreen, Panel, reporting
from failuremap.workbook.folder import SETTINGS_FILE, Workbook
from failuremap.workbook.journal import Journal
from failuremap.workbook.notebook_index import NotebookIndex

_LOOK_SECONDS = 1.0
_SEARCHED = "title, number, domain or skill"
_INVITATION = "Your map, and the lesson to continue with, appear here."

# Running the cell again replaces its map, and the old one need not watch any longer.
_watchers: dict[Path, asyncio.Task[None]] = {}


class CourseMap(Panel):
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._top, self._chart = LinkedScreen(), LinkedScreen()
        self._entries: list[Entry] = []
        self._links = Links(folder)
        self._seen: object = None
        states = [("All", ""), *((name, state) for state, name in drawing.STATES.items())]
        self._form = Form(
            Text("search", "Search", placeholder=_SEARCHED, prose=True, action=self._draw),
            Choice("track", "Track", options=[("All", "")], action=self._draw),
            Choice("state", "Show", options=states, action=self._draw),
            Toggle("spoilers", "Kinds and skills (spoilers)", action=self._draw),
            screen=self._chart,
        )
        self._tracks: list[str] = []
        self._own_work = backend().start_page_controls(folder)
        parts = [self._top, self._own_work and self._own_work.widget, self._form, self._chart]
        super().__init__(list(filter(None, parts)), h.paragraph(_INVITATION), _INVITATION)
        self._look = reporting(self._follow_changes, self._top)
        self._look()
        with suppress(RuntimeError):  # Outside a kernel there is no loop, and no one to watch for.
            loop = asyncio.get_running_loop()
            if earlier := _watchers.get(folder):
                earlier.cancel()
            _watchers[folder] = loop.create_task(self._watch())

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            self._look()

    def _follow_changes(self) -> None:
        minute = time.time() // 60  # A review comes due while nothing changes.
        if (seen := (backend().revision(self._folder) or self._files(), minute)) != self._seen:
            self._seen = seen
            self._load()

    def _files(self) -> object:
        paths = (self._folder / SETTINGS_FILE, *Journal(self._folder).files())
        return [_stamp(path) for path in paths], NotebookIndex(self._folder)

    def _load(self) -> None:
        workbook = Workbook(self._folder)
        standings, problems = workbook.progress()
        self._entries, self._links = entries_of(standings, workbook.path()), Links(self._folder)
        if lost := sum(not self._links.found.notebook_of(s.family) for s in standings):
            remedy = f"{backend().how_to_add_notebooks} adds what is missing."
            problems.append(f"{counted(lost, 'lesson has', 'lessons have')} no notebook. {remedy}")
        tracks = list(dict.fromkeys(standing.family.track for standing in standings))
        if tracks != self._tracks:
            self._tracks = tracks
            self._form.change(
                "track", options=[("All", ""), *((t.capitalize(), t) for t in tracks)]
            )
        overview = drawing.overview(self._entries, self._links)
        self._top.show(drawing.STYLE, results.warnings(*problems), overview)
        self._draw()
        if self._own_work:
            self._own_work.refresh(self._entries, self._links.found)

    def _draw(self, *_: object) -> None:
        chosen = self._form.values
        shown = [
            entry
            for entry in self._entries
            if entry.matches(chosen["search"], chosen["spoilers"])
            and chosen["track"] in ("", entry.family.track)
            and (
                chosen["state"] in ("", entry.progress.state)
                or (chosen["state"] == "solved" and entry.progress.solved)
            )
        ]
        self._chart.show(drawing.chart(self._entries, shown, self._links, chosen["spoilers"]))


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size
