"""In a browser there is no terminal, so the start page has what its commands would do."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from markupsafe import Markup

from failuremap.browser.storage import read_storage
from failuremap.browser.updates import has_newer_version, refresh_unedited_project, start_afresh
from failuremap.core import html as h
from failuremap.core.errors import InputError
from failuremap.model import Family
from failuremap.views.form import Button, Choice, Form, Values
from failuremap.views.map.entries import Entry
from failuremap.views.panel import Screen, reporting
from failuremap.workbook.download import LARGEST
from failuremap.workbook.notebook_index import NotebookIndex
from failuremap.workbook.restore import restore

_START_PAGE = "The start page"
_WHERE_SAVED = (
    "is saved as you type, in this browser only. A browser may clear its storage, and a private "
    "window always does, so download your work before you leave."
)


class _Buttons(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("start_page.js").read_text(encoding="utf-8")
    largest: Any = traitlets.Int(LARGEST).tag(sync=True)


class WorkControls:
    """Download, restore, and start a lesson afresh."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._newer, self._told = Screen(), Screen()
        buttons = _Buttons()
        buttons.on_msg(self._on_upload)
        self._form = Form(
            Choice("lesson", "Lesson", hidden=True),
            Button("reset", "Start afresh", action=self._reset, hidden=True),
            screen=self._told,
        )
        about = Screen(h.paragraph(h.strong("Your work "), _WHERE_SAVED))
        self.widget: Any = widgets.VBox([about, buttons, self._newer, self._form, self._told])
        self.widget.add_class("fmk-work")

    def refresh(self, entries: Sequence[Entry], found: NotebookIndex) -> None:
        if not (storage := read_storage(self._folder)):
            return
        tops = {name.partition("/")[0] for name in storage.stored}

        def is_touched(entry: Entry) -> bool:
            notebook = found.place_for(entry.family).relative_to(self._folder).as_posix()
            has_files = notebook in storage.stored or entry.family.id in tops
            return entry.family.notebook in storage.served and (
                has_files or entry.progress.state != "new"
            )

        touched = [(f"{e.number}. {e.family.title}", e.family) for e in entries if is_touched(e)]
        for _, family in touched:
            refresh_unedited_project(found, storage, family)
        newer = [
            (title, family)
            for title, family in (*touched, (_START_PAGE, None))
            if has_newer_version(found, storage, family)
        ]
        self._newer.show(_newer_versions([title for title, _ in newer]))
        options = [(f"{title} (newer version)", family) for title, family in newer]
        options += [pair for pair in touched if pair not in newer]
        self._form.change("lesson", options=options, hidden=not options)
        self._form.change("reset", hidden=not options)

    def _reset(self, values: Values) -> None:
        family: Family | None = values["lesson"]
        backups = start_afresh(self._folder, family)
        kept = " and ".join(path.relative_to(self._folder).as_posix() for path in backups)
        self._tell(
            f"“{family.title if family else _START_PAGE}” is a clean copy of the latest version: "
            f"run it from the top. Yours is kept as {kept}. Your progress is unchanged."
        )

    def _on_upload(self, _widget: object, file: dict[str, Any], buffers: list[memoryview]) -> None:
        reporting(partial(self._restore, file["name"], file["size"], buffers), self._told)()

    def _restore(self, name: str, size: int, buffers: list[memoryview]) -> None:
        if size > LARGEST:
            raise InputError(f"{name} is over {LARGEST // 1_000_000} MB. Nothing was changed.")
        self._told.show(h.paragraph(f"Restoring {name}…"))
        read_storage(self._folder)  # The page saves what is open, so that it is backed up too.
        self._tell(*restore(b"".join(buffers), name, self._folder))

    def _tell(self, *lines: str) -> None:
        self._told.show(h.box(h.BLUE, *map(h.paragraph, lines)))


def _newer_versions(titles: list[str]) -> Markup:
    if not titles:
        return h.EMPTY
    advice = (
        "Your edited copies were kept. To take a newer version, choose it below and press Start "
        "afresh; yours then goes to backups/."
    )
    listed = h.paragraph(h.strong("There is a newer version of: "), " · ".join(titles))
    return h.box(h.AMBER, listed, h.paragraph(advice))
