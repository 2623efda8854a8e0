"""All that is known of learning platforms. To add one, add a row to `PLATFORMS` below."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from os.path import commonprefix

from failuremap.classroom.marks.roster import Column, Member, Roster, members_in, plain_list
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
    other_reading: "Tag | None" = None


# Of Moodle's states, only "Draft (not submitted)" has brackets, in the languages that we know.
_MOODLE_DRAFT = r"[^-(（\d]+[(（][^)）\d]+[)）]( - |$)"
_NO = {"no", "nein", "non", "não", "nee", "nej", "nei", "nie", "ne", "ei", "нет", "否", "いいえ"}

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
        found = {node: tag for node in waiting if (tag := _tag(node.name, platform))}
        tags |= platform.refine(found)
        waiting = [node for node in waiting if node not in found]
    return tags


def _tag(label: str, platform: Platform) -> Tag | None:
    if not (found := re.fullmatch(platform.pattern, label)):
        return None
    parts = found.groupdict("")
    late = bool(parts["late"]) if "late" in parts else None
    name, time = parts.get("name") or parts["id"], parts.get("time", "")
    return Tag(name, parts["id"], platform, parts["file"], late, time)


def _canvas_tags(tags: Tags) -> Tags:
    tags = {n: _likelier(n.name, tag) for n, tag in tags.items() if n.is_zip or not n.is_folder}
    people = {(tag.id, tag.name) for tag in tags.values()}
    return tags if len(dict(people)) == len(people) else {}  # Or else the numbers are no ids.


def _likelier(label: str, tag: Tag) -> Tag:
    """In team_1_102_9002_a.py, either the name ends in a number or the file begins with one."""
    if not (
        found := re.match(rf"{re.escape(tag.name)}_{tag.id}_(\d+)_(\d+_|text\.|link\.)", label)
    ):
        return tag
    rest = label[found.end(2) :] if found[2].endswith("_") else ""
    other = replace(tag, name=f"{tag.name}_{tag.id}", id=found[1], file=rest)
    # Groups have small numbers, and files are more numerous than people.
    is_group = len(tag.id) < 3 and (not rest or int(found[2][:-1]) > int(found[1]))
    return replace(other, other_reading=tag) if is_group else replace(tag, other_reading=other)


def _canvas_gradebook(sheet: Sheet) -> Roster | None:
    names = sheet.columns("^(student|lastname|firstname)$")
    if not (names and {"id", "section"} <= set(sheet.titles)):
        return None
    ids = [*sheet.columns("^id$"), *sheet.columns("^(sis user|sis login|integration) id$")]
    people = [row for row in sheet.body if sheet.cell(row, ids[0])]
    above = range(sheet.header + 1, people[0] if people else 0)
    points = next((row for row in above if sheet.cell(row, names[0])), None)
    if points is None and not ids[1:]:
        return None
    members = tuple(
        # In any language, the account behind "Student view" has a hash for a login.
        replace(member, is_learner=False)
        if re.fullmatch("[0-9a-f]{40}", sheet.record(member.row).get("sis login id", ""))
        else member
        for member in members_in(sheet, people, names, ids)
    )
    columns = tuple(
        Column(index, title, "" if points is None else sheet.cell(points, index), found.groups())
        for index, title in enumerate(sheet.headings)
        if (found := re.fullmatch(r"(.*) \((\d+)\)", title))
    )
    roster = Roster(sheet, members, columns, names, ids, platform="Canvas", serial_column=ids[0])
    return replace(roster, points_row=points, separator=";" if sheet.separator == ";" else ",")


def _moodle_worksheet(sheet: Sheet) -> Roster | None:
    titles = sheet.titles
    in_english = {"identifier", "grade", "status"} <= set(titles)
    first = sheet.columns("^identifier$" if in_english else ".")[0]
    people = [row for row in sheet.body if re.fullmatch(r"\D+\d+", sheet.cell(row, first))]
    maxima = sheet.columns("^maximum grade$") if in_english else _moodle_maxima(sheet, first)
    if not (people and (in_english or maxima)):
        return None
    if not maxima:
        raise InputError(f"{sheet.path} gives no maximum grade. Set the grade type to points.")
    most = sheet.cell(people[0], maxima[0])
    for row in people:
        if not as_number(text := sheet.cell(row, maxima[0])) or as_number(text) != as_number(most):
            raise sheet.error(row, f"the maximum grade must be one number for all, not {text!r}.")
    if in_english:
        index, names = titles.index("grade"), sheet.columns("^full name$")
        states, groups = sheet.columns("^status$"), sheet.columns("^group$")
        locks = sheet.columns("^grade can be changed$")
    else:  # Between the name and the grade stand any ids, the status, and perhaps the group.
        index, locks = maxima[0] - 1, [maxima[0] + 1, maxima[0] + 2]
        names = [first + 1] * (index > first + 2 and sheet.is_varied(first + 1))
        between = range(first + 1 + len(names), index)
        states, groups = list(between), [c for c in between[1:] if not sheet.holds_ids(c, "@")]

    def participant(member: Member) -> Member:
        status = [sheet.cell(member.row, column) for column in states]
        return replace(
            member,
            id=re.findall(r"\d+", member.id)[-1],
            late=bool(re.search(r"\b(late|overdue)\b", status[0])) if in_english else None,
            is_draft=any(re.match(_MOODLE_DRAFT, text, re.IGNORECASE) for text in status),
            is_locked=any(sheet.cell(member.row, column).casefold() in _NO for column in locks),
        )

    ids = [first, *sheet.columns("mail|user.?name|id number")]
    members = tuple(map(participant, members_in(sheet, people, names, ids)))
    grade = Column(index, sheet.headings[index], most)
    return Roster(sheet, members, (grade,), names, ids, groups, "Moodle", first, grade)


def _moodle_maxima(sheet: Sheet, first: int) -> list[int]:
    """In any language, rows begin with one word and a number. The maximum is one number for all,
    and is followed by the yes or no of "Grade can be changed", and "Last modified (submission)"."""
    words = {re.sub(r"\d+$", "#", cell) for cell in sheet.filled(first)}
    if len(words) != 1 or not re.fullmatch(r"\D{2,}#", words.pop()):
        return []
    dated = [
        column
        for column in sheet.columns(r"[)）]$")
        if (cells := sheet.filled(column)) and all(re.search(r"^-$|\d{4}", one) for one in cells)
    ]
    return [
        column
        for column in reversed(range(first + 3, min(dated, default=0) - 1))
        if len(values := set(map(as_number, sheet.filled(column)))) == 1 and all(values)
        if any(_is_yes_or_no(sheet.filled(column + step)) for step in (1, 2))
    ]


def _is_yes_or_no(cells: list[str]) -> bool:
    return 0 < len(set(cells)) <= 2 and not re.search(r"[\d-]", "".join(cells))


def _gradebook(sheet: Sheet, platform: str, heading: str) -> Roster:
    """A list in which a column's heading gives its name and its points."""
    columns = tuple(
        Column(index, title, found["points"] or "", (found["name"],))
        for index, title in enumerate(sheet.headings)
        if (found := re.match(heading, title))
    )
    return replace(plain_list(sheet), platform=platform, columns=columns)


def _blackboard_gradebook(sheet: Sheet) -> Roster | None:
    heading = r"(?P<name>.+?) \[[^:\]]+: \D*(?P<points>\d[\d.,]*).*\] ?\|\d+$"
    return _gradebook(sheet, "Blackboard", heading) if sheet.columns(r"\] ?\|\d+$") else None


def _brightspace_gradebook(sheet: Sheet) -> Roster | None:
    if sheet.titles[-1] != "end-of-line indicator":
        return None
    heading = r"(?P<name>.+?) Points Grade(?:.*?MaxPoints:(?P<points>[\d.]+))?"
    roster = _gradebook(sheet, "Brightspace", heading)
    return replace(roster, new_title="{} Points Grade", has_end_column=True)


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


_ATTEMPT = r"(?P<id>.+?)_%s_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
_BLACKBOARD = Platform(
    "Blackboard",
    _ATTEMPT % "attempt",
    refine=_blackboard_tags,
    roster=_blackboard_gradebook,
    has_serial_ids=False,
)

PLATFORMS = (
    _BLACKBOARD,
    replace(_BLACKBOARD, pattern=_ATTEMPT % r"[^_\d]+", is_loose=True),  # In other languages.
    Platform(
        "Canvas",
        # A date, as in notes_2026_12_25_a.zip, is not a pair of ids.
        r"(?:(?P<name>[-0-9A-Z_a-z\x80-\U0010ffff]+?)(?<!_20\d\d)_)??(?P<late>LATE_|late_)?(?!20\d\d_\d\d?_)"
        r"(?P<id>[1-9]\d*|anon_[^\W_]+)_(?:[1-9]\d*_(?P<file>.+)|text\.html|link\.html)",
        refine=_canvas_tags,
        roster=_canvas_gradebook,
        is_loose=True,
    ),
    Platform(
        "Moodle",
        # The default group has no number.
        r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>.*)|\.zip)?",
        roster=_moodle_worksheet,
        has_new_ids_each_time=True,
    ),
    Platform(
        "Brightspace",
        r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>[^-]*\d{4}[^-]*?)(?: ?- (?P<file>.+)|\.zip)?",
        roster=_brightspace_gradebook,
    ),
)
