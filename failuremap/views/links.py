"""Links between a workbook's notebooks and files, wherever the learner has put them."""

import os
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

import failuremap
from failuremap.core import html as h
from failuremap.model import Family
from failuremap.workbook.notebook_index import NotebookIndex, workbook_around

# A notebook takes the focus at any key that reaches it, so Tab and Enter would not work on a link.
_KEEP_KEYS = "event.key == 'Escape' || event.ctrlKey || event.metaKey || event.stopPropagation()"


class Links:
    """As seen from the notebook of `reader`, or else from the start page."""

    def __init__(self, folder: Path, reader: Family | None = None) -> None:
        self.found = NotebookIndex(folder)
        here = Path(failuremap._STARTED_IN)
        is_inside = workbook_around(here) == folder
        self._origin = self.found.reader_in(here if is_inside else folder, reader)

    def to_lesson(self, family: Family) -> Markup:
        path = self.found.notebook_of(family)
        return self._to(path, family.title) if path else h.join([family.title])

    def to_map(self) -> Markup:
        return self._to(self.found.start_page, "Back to the map")

    def to_files(self, family: Family) -> Markup:
        """Only for a notebook that has moved: otherwise the links in its text work."""
        if self._origin == self.found.folder or not family.files:
            return h.EMPTY
        links = (
            self._to(self.found.folder / name, name.partition("/")[2]) for name in family.files
        )
        lead = "This notebook has moved, so open the lesson's files from here: "
        return h.box(h.BLUE, h.paragraph(lead, Markup(" · ").join(links)))

    def _to(self, path: Path, text: str) -> Markup:
        target = quote(Path(os.path.relpath(path, self._origin)).as_posix())
        return h.tag("a", text, href=target, onkeydown=_KEEP_KEYS)
