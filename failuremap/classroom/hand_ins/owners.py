"""Where no platform names a learner, only the file's own name can say whose it is."""

import re
from collections import Counter
from collections.abc import Sequence

from failuremap.classroom.syllabus import Syllabus
from failuremap.classroom.tree import Node

_ENDING = re.compile(r"(\.ipynb)?\.[a-z0-9]+$", re.IGNORECASE)
_NUMBERED = re.compile(r"\s*\(\d+\)$")
# What people and programs call a copy, or a part of their own work.
NOT_A_PERSON = re.compile(
    r"(?<![^\W_])(?:copy(?: of)?|kopie|copie|copia|cópia|old|new|backup|bak|final|draft|fixed|"
    r"original|version|v|try|attempt|solution|solved|untitled|my|work|workbook|workshop|attendees|"
    r"notebooks?|lessons?|failuremap|00-start|week|day|lab|ps|hw|homework|assignment|part)"
    r"[ _-]?\d*(?![^\W_])",
    re.IGNORECASE,
)


def owners_of(nodes: Sequence[Node], syllabus: Syllabus) -> dict[Node, str]:
    """An owner is empty if the name has no more than a lesson and words such as "copy"."""
    titles = {node: _NUMBERED.sub("", title_of(node)) for node in nodes}
    sides = Counter(side for title in set(titles.values()) for side in title.split(" - "))
    owners = {}
    for node, title in titles.items():
        # Google Classroom puts a person and a title on either side of a dash.
        named = [side for side in title.split(" - ") if _without_lesson(side, syllabus)]
        owners[node] = _without_lesson(min(named, key=sides.__getitem__, default=""), syllabus)
    return owners


def title_of(node: Node) -> str:
    return node.stem if node.is_folder else _ENDING.sub("", node.name)


def numbered_twins(nodes: Sequence[Node]) -> list[Node]:
    """Two files that had one name, until a download from Google Drive numbered the second."""
    titles = {title_of(node): node for node in nodes}
    for title, node in titles.items():
        if (found := re.fullmatch(r"(.*\S)\(\d+\)", title)) and found[1] in titles:
            return [titles[found[1]], node]
    return []


def _without_lesson(title: str, syllabus: Syllabus) -> str:
    if lesson := syllabus.lesson_in_name(title):
        spelt = r"[\W_]+".join(map(re.escape, lesson.split("-")))
        title = re.sub(rf"{spelt}(-\d\b)?", "", title, flags=re.IGNORECASE)
    return title.strip(" _-.") if re.search(r"[^\W_]", NOT_A_PERSON.sub("", title)) else ""
