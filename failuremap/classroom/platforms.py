"""All that is known of learning platforms. To add one, add a row to `PLATFORMS`, at the end."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from os.path import commonprefix

from failuremap.classroom.marks.roster import Column, Member, Roster, members_in
from failuremap.classroom.marks.sheets import Sheet, as_number
from failuremap.classroom.tree import MB, Node
from failuremap.core.errors import InputError
from failuremap.core.zips import Unreadable


@dataclass(frozen=True)
class Tag:
    """What a hand-in's name says. `file` is the part that the learner chose."""

    name: str
    id: str = ""
    platform: "Platform | None" = None
    file: str = ""
    late: bool | None = None
    time: str = ""


Tags = dict[Node, Tag]


@dataclass(frozen=True)
class Platform:
    name: str
    # A hand-in's name, with a group for `id` and `file`, and perhaps `name`, `late` and `time`.
    pattern: str
    # Corrects the tags of one download, by looking at them together.
    refine: Callable[[Tags], Tags] = dict
    # Reads its export of a class, which also says how the marks go back. None for any other sheet.
    roster: Callable[[Sheet], Roster | None] = lambda _: None
    # Whether ids are its own serial numbers, which mean nothing elsewhere.
    has_serial_ids: bool = True
    has_new_ids_each_time: bool = False
    # Whether a learner's own file may fit the pattern by chance.
    is_loose: bool = False


def tags_of(nodes: Iterable[Node]) -> Tags:
    """The first platform that fits decides."""
    tags: Tags = {}
    waiting = list(nodes)
    for platform in sorted(PLATFORMS, key=lambda platform: platform.is_loose):
        found = {node: tag for node in waiting if (tag := _tag(node, platform))}
        tags |= platform.refine(found)
        waiting = [node for node in waiting if node not in found]
    return tags


def _tag(node: Node, platform: Platform) -> Tag | None:
    if not (found := re.fullmatch(platform.pattern, node.name)):
        return None
    parts = found.groupdict("")
    late = bool(parts["late"]) if "late" in parts else None
    name, time = parts.get("name") or parts["id"], parts.get("time", "")
    return Tag(name, parts["id"], platform, parts["file"], late, time)


def _canvas_tags(tags: Tags) -> Tags:
    tags = {node: tag for node, tag in tags.items() if node.is_zip or not node.is_folder}
    people = {(tag.id, tag.name) for tag in tags.values()}
    return tags if len(dict(people)) == len(people) else {}  # Or else the numbers are no ids.


def _canvas_gradebook(sheet: Sheet) -> Roster | None:
    names = sheet.columns("^(student|lastname|firstname)$")
    if not (names and {"id", "sis login id", "section"} <= set(sheet.titles)):
        return None
    ids = [*sheet.columns("^id$"), *sheet.columns("^(sis user|sis login|integration) id$")]
    rows = (row for row in sheet.body if "points possible" in sheet.cell(row, names[0]).lower())
    points = next(rows, None)
    people = [row for row in sheet.body if row != points and sheet.cell(row, ids[0])]
    members = tuple(
        replace(member, is_learner=member.name != "Student, Test")  # The "Student view" account.
        for member in members_in(sheet, people, names, ids)
    )
    columns = tuple(
        Column(index, title, "" if points is None else sheet.cell(points, index), found.groups())
        for index, title in enumerate(sheet.headings)
        if (found := re.fullmatch(r"(.*) \((\d+)\)", title))
    )
    separator = ";" if sheet.separator == ";" else ","
    return Roster(sheet, members, columns, "Canvas", points_row=points, separator=separator)


def _moodle_worksheet(sheet: Sheet) -> Roster | None:
    titles = sheet.titles
    if in_english := {"identifier", "grade", "status"} <= set(titles):
        first, names = titles.index("identifier"), sheet.columns("^full name$")
    else:
        first = next(column for column, title in enumerate(titles) if title)
        names = [first + 1]
    people = [row for row in sheet.body if re.fullmatch(r"\D+\d+", sheet.cell(row, first))]
    maxima = sheet.columns("^maximum grade$") if in_english else _moodle_maxima(sheet, people)
    if not (people and (in_english or maxima)):
        return None
    if not maxima:
        raise InputError(f"{sheet.path} gives no maximum grade. Set the grade type to points.")
    most = sheet.cell(people[0], maxima[-1])
    for row in people:
        if not as_number(text := sheet.cell(row, maxima[-1])) or as_number(text) != as_number(most):
            raise sheet.error(row, f"the maximum grade must be one number for all, not {text!r}.")

    def participant(member: Member) -> Member:
        number, cells = re.findall(r"\d+", member.id)[-1], sheet.record(member.row)
        late = bool(re.search(r"\blate\b", cells["status"])) if in_english else None
        locked = cells.get("grade can be changed", "").lower() == "no"
        return replace(member, id=number, keys=member.keys | {number}, late=late, is_locked=locked)

    ids = [first, *sheet.columns("mail|user.?name|id number")]
    members = tuple(map(participant, members_in(sheet, people, names, ids)))
    index = titles.index("grade") if "grade" in titles else maxima[-1] - 1
    grade = Column(index, sheet.headings[index], most)
    return Roster(sheet, members, (grade,), "Moodle", marks_column=grade, separator=",")


def _moodle_maxima(sheet: Sheet, people: list[int]) -> list[int]:
    """In any language, the maximum is one number for all, left of "Last modified (grade)"."""
    return [
        column
        for column in range(3, max(sheet.columns(r"[)）]$"), default=0) - 1)
        if len(values := {as_number(sheet.cell(row, column)) for row in people}) == 1
        and all(values)
    ]


def _blackboard_tags(tags: Tags) -> Tags:
    """A title and a username are joined with an underscore, and both may hold more."""
    prefixes = sorted({tag.id for tag in tags.values()})
    title = commonprefix(prefixes).rpartition("_")[0]
    people = {prefix: (prefix.removeprefix(f"{title}_"),) * 2 for prefix in prefixes}
    for node, tag in tags.items():
        with suppress(Unreadable):
            receipt = "" if tag.file else node.read(MB).decode("utf-8-sig", "replace")
            found = re.match(r"(?m)[^:\n]+: *(?P<name>.+) \((?P<id>[^()\n]+)\)\s*$", receipt)
            if found and tag.id.endswith(f"_{found['id']}"):
                people[tag.id] = found["id"], found["name"]
    return {n: replace(t, id=people[t.id][0], name=people[t.id][1]) for n, t in tags.items()}


PLATFORMS = (
    Platform(
        "Canvas",
        # A date, as in notes_2026_12_25_a.zip, is not a pair of ids.
        r"(?:(?P<name>[\w-]+?)(?<!_20\d\d)_)??(?P<late>LATE_|late_)?(?!20\d\d_\d\d?_)"
        r"(?P<id>[1-9]\d*|anon_[^\W_]+)_(?:[1-9]\d*_(?P<file>.+)|text\.html|link\.html)",
        refine=_canvas_tags,
        roster=_canvas_gradebook,
        is_loose=True,
    ),
    Platform(
        "Moodle",
        r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z0-9]+(?:_(?P<file>.*)|\.zip)?",
        roster=_moodle_worksheet,
        has_new_ids_each_time=True,
    ),
    Platform(
        "Blackboard",
        r"(?P<id>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)",
        refine=_blackboard_tags,
        has_serial_ids=False,
    ),
    Platform(
        "Brightspace",
        r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>[^-]*\d{4}[^-]*?)(?: ?- (?P<file>.+)|\.zip)?",
    ),
)
