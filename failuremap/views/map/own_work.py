"""In a browser there is no terminal, so the start page has what its commands would do."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from failuremap.commands import how_to_reset
from failuremap.keeping.editions import has_newer_version, start_afresh
from failuremap.keeping.restoring import restore
from failuremap.model import Family
from failuremap.overlay import Overlay, overlay_of
from failuremap.views import html as h
from failuremap.views.form import Button, Choice, Form, Values
from failuremap.views.map.entries import Entry
from failuremap.views.panel import Screen, reporting
from failuremap.whereabouts import Whereabouts

_START_PAGE = "The start page"
_STORAGE = (
    "is saved as you type, in this browser only. A browser may clear its storage, and a private "
    "window always does, so download your work before you leave."
)


class OwnWork:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._newer, self._told = Screen(), Screen()
        self._upload = widgets.FileUpload(
            accept=".zip", description="Restore from a zip", layout={"width": "auto"}
        )
        self._upload.observe(reporting(self._restore, self._told), "value")
        self._form = Form(
            Choice("lesson", "Lesson", hidden=True),
            Button("reset", "Start afresh", action=self._reset, hidden=True),
            screen=self._told,
        )
        # The page's own script answers this button.
        download = Screen(h.tag("button", "Download my work", class_="fmk-download"))
        row = {"flex_flow": "row wrap", "align_items": "center", "grid_gap": "4px 12px"}
        buttons = widgets.HBox([download, self._upload], layout=row)
        about = Screen(h.paragraph(h.strong("Your work "), _STORAGE))
        self.widget: Any = widgets.VBox([about, buttons, self._newer, self._form, self._told])

    def refresh(self, entries: Sequence[Entry], found: Whereabouts, overlay: Overlay) -> None:
        tops = {name.partition("/")[0] for name in overlay.stored}

        def is_touched(entry: Entry) -> bool:
            notebook = found.place_for(entry.family).relative_to(self._folder).as_posix()
            has_files = notebook in overlay.stored or entry.family.id in tops
            return entry.family.notebook in overlay.served and (
                has_files or entry.progress.state != "new"
            )

        touched = [(f"{e.number}. {e.family.title}", e.family) for e in entries if is_touched(e)]
        newer = [
            (title, family)
            for title, family in (*touched, (_START_PAGE, None))
            if has_newer_version(found, overlay, family)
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

    def _restore(self) -> None:
        for file in self._upload.value:
            self._upload.value = ()  # Or the same zip could not be chosen again.
            self._told.show(h.paragraph(f"Restoring {file.name}…"))
            overlay_of(self._folder)  # The page saves what is open, so that it is backed up too.
            self._tell(*restore(bytes(file.content), file.name, self._folder))

    def _tell(self, *lines: str) -> None:
        self._told.show(h.box(h.BLUE, *map(h.paragraph, lines)))


def newer_version_notice(folder: Path, family: Family) -> h.Static | None:
    overlay = overlay_of(folder)
    if not (overlay and has_newer_version(Whereabouts(folder), overlay, family)):
        return None
    told = (
        "This lesson has a newer version. You had edited yours, so it was kept. "
        f"{how_to_reset(family.id)} gives the newer one, and keeps a backup."
    )
    return h.Static(h.box(h.AMBER, h.paragraph(told)), told)


def _newer_versions(titles: list[str]) -> Markup:
    if not titles:
        return h.EMPTY
    advice = (
        "Your edited copies were kept. To take a newer version, choose it below and press Start "
        "afresh; yours then goes to backups/."
    )
    listed = h.paragraph(h.strong("There is a newer version of: "), " · ".join(titles))
    return h.box(h.AMBER, listed, h.paragraph(advice))
