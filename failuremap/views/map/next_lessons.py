"""Where to go after a lesson."""

from pathlib import Path

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.model import Family
from failuremap.views.links import Links
from failuremap.workbook.folder import Workbook
from failuremap.workbook.progress import next_up, review_for


def next_lessons(family: Family, folder: Path) -> Markup:
    links = Links(folder, family)
    present = [s for s in Workbook(folder).progress()[0] if links.found.notebook_of(s.family)]
    suggestion = next_up([standing for standing in present if standing.family.id != family.id])
    parts = []
    if suggestion:
        parts.append(h.paragraph(h.strong("Next: "), links.to_lesson(suggestion.family)))
    if partner := review_for(family, present):
        times = [s.review_at for s in present if s.review_at and s.family.kind == family.kind]
        when = f"from {times[0].astimezone():%d %B}" if times else "a day after you solve this"
        told = f", the same kind of failure in another domain, {when}."
        parts.append(h.paragraph(h.strong("For review: "), links.to_lesson(partner), told))
    return h.box(h.BLUE, *parts) if parts else h.EMPTY
