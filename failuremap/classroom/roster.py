"""A list of the class: a Canvas gradebook export, a Moodle grading worksheet or a plain list."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from failuremap.classroom.platforms import CANVAS, MOODLE
from failuremap.classroom.sheets import Sheet, read_sheet
from failuremap.core.errors import InputError

_ID = re.compile(r"(\b|student|user|defined)id\b|identifier|user.?name|login|e.?mail|number|github")
_NAME = re.compile(r"(?<!user)(?<!user.)name$|^(student|learner|participant|attendee)s?$")
_MOODLE_IDS = r"mail|user.?name|id number"
_PARTICIPANT = re.compile(r"\D+(\d+)")
_ROUNDED = re.compile(r"\d[.,]?\d*E\+\d+")
_LOWEST_HEADER = 10


@dataclass(frozen=True)
class Member:
    """`id` is the roster's own. `keys` has that and the others that it gives, such as a login."""

    row: int
    name: str
    id: str
    keys: frozenset[str]
    late: bool | None = None


@dataclass(frozen=True)
class Roster:
    """`header` is a row's number, or -1 for none. `platform` is empty for a plain list.

    `points` is Canvas's row of points, or Moodle's column of them.
    """

    path: Path
    sheet: Sheet
    header: int
    platform: str = ""
    members: tuple[Member, ...] = ()
    points: int | None = None

    @property
    def titles(self) -> list[str]:
        row = self.sheet.rows[self.header] if self.header >= 0 else []
        return [" ".join(cell.replace("_", " ").casefold().split()) for cell in row]

    @property
    def body(self) -> range:
        return range(self.header + 1, len(self.sheet.rows))

    def cell(self, row: int, column: int) -> str:
        cells = self.sheet.rows[row]
        return " ".join(cells[column].split()) if column < len(cells) else ""

    def error(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.path}, line {self.sheet.lines[row]}: {problem}")


def read_roster(path: Path) -> Roster:
    sheet = read_sheet(path)
    tries = [Roster(path, sheet, row) for row in range(len(sheet.rows))[:_LOWEST_HEADER]]
    roster = next(filter(None, (_canvas(one) or _moodle(one) for one in tries)), None)
    roster = roster or _plain(Roster(path, sheet, _header_of_list(tries)))
    if not roster.members:
        raise InputError(f"{path} lists no one.")
    seen: dict[str, Member] = {}
    for member in roster.members:
        if _ROUNDED.fullmatch(member.id):
            told = f"a spreadsheet has rounded the id to {member.id}. Use the file as it was."
            raise roster.error(member.row, told)
        if (twin := seen.setdefault(as_key(member.id) or member.name, member)) is not member:
            told = f"{member.id or member.name} is on line {sheet.lines[twin.row]} too. Keep one."
            raise roster.error(member.row, told)
    return roster


def as_key(text: str) -> str:
    """An id, whatever a spreadsheet has done to its zeros, its case and its look."""
    text = text.strip().strip("#'\"=").casefold()
    number = re.fullmatch(r"(\d+|\d{1,3}(?:[ ,.']\d{3})+)(?:[.,]0{1,2})?", text)
    return (re.sub(r"\D", "", number[1]).lstrip("0") or "0") if number else text


def as_number(text: str) -> float | None:
    found = re.fullmatch(r"(\d+|\d{1,3}(?:[ ,.']\d{3})+(?=[.,]))(?:[.,](\d{1,2}|0+))?", text)
    return float(re.sub(r"\D", "", found[1]) + f".{found[2] or 0}") if found else None


def _canvas(roster: Roster) -> Roster | None:
    titles = roster.titles
    names = _columns(titles, r"^(student|lastname|firstname)$")
    if not (names and {"id", "sis login id", "section"} <= set(titles)):
        return None
    ids = [titles.index("id"), *_columns(titles, r"^(sis user|sis login|integration) id$")]
    is_points = (
        row for row in roster.body if "points possible" in roster.cell(row, names[0]).lower()
    )
    points = next(is_points, None)
    people = [row for row in roster.body if row != points and roster.cell(row, ids[0])]
    members = tuple(_members(roster, people, names, ids))
    return replace(roster, platform=CANVAS, members=members, points=points)


def _moodle(roster: Roster) -> Roster | None:
    titles = roster.titles
    if in_english := {"identifier", "grade", "status"} <= set(titles):
        first, names = titles.index("identifier"), _columns(titles, "^full name$")
    else:
        first = next(column for column, title in enumerate(titles) if title)
        names = [first + 1]
    people = [row for row in roster.body if _PARTICIPANT.fullmatch(roster.cell(row, first))]
    maxima = _columns(titles, "^maximum grade$") if in_english else _maxima(roster, people)
    if not (people and (in_english or maxima)):
        return None
    members = []
    for one in _members(roster, people, names, [first, *_columns(titles, _MOODLE_IDS)]):
        number, late = re.findall(r"\d+", one.id)[-1], None
        if in_english:
            late = bool(re.search(r"\blate\b", roster.cell(one.row, titles.index("status"))))
        members.append(replace(one, id=number, keys=one.keys | {number}, late=late))
    points = max(maxima, default=None)
    return replace(roster, platform=MOODLE, members=tuple(members), points=points)


def _maxima(roster: Roster, people: list[int]) -> list[int]:
    """In any language, the maximum is one number for all, left of "Last modified (grade)"."""
    dated = _columns(roster.titles, r"[)）]$")
    return [
        column
        for column in range(3, max(dated, default=0) - 1)
        if len(values := {as_number(roster.cell(row, column)) for row in people}) == 1
        and all(values)
    ]


def _header_of_list(tries: Sequence[Roster]) -> int:
    """A title may stand above it, so the row with the most known headings wins."""
    known = [
        sum(
            len(t) < 30 and "@" not in t and bool(_ID.search(t) or _NAME.search(t))
            for t in one.titles
        )
        for one in tries
    ]
    if any(known):
        return known.index(max(known))
    has_ids = [bool(re.search(r"[\d@]", " ".join(one.titles))) for one in tries]
    return 0 if len(tries) > 1 and not has_ids[0] and all(has_ids[1:]) else -1


def _plain(roster: Roster) -> Roster:
    titles = roster.titles
    names, ids = _columns(titles, _NAME), _columns(titles, _ID)
    names = [column for column in names if column not in ids]
    if not (names or ids):  # Without headings that we know, digits or an @ make an id.
        cells = [(c, text) for row in roster.body for c, text in enumerate(roster.sheet.rows[row])]
        votes = Counter(column for column, text in cells if re.search(r"[\d@]", text))
        filled = sorted({column for column, text in cells if text.strip()})
        ids = [column for column in filled if 2 * votes[column] > len(roster.body)]
        names = [column for column in filled if column not in ids]
    ids.sort(key=lambda column: "mail" in "".join(titles[column : column + 1]))
    header = roster.sheet.rows[roster.header] if titles else None
    people = [row for row in roster.body if roster.sheet.rows[row] != header]
    return replace(roster, members=tuple(_members(roster, people, names, ids)))


def _members(
    roster: Roster, rows: Sequence[int], names: list[int], ids: list[int]
) -> Iterator[Member]:
    for row in rows:
        name = " ".join(filter(None, (roster.cell(row, column) for column in names)))
        given = [text for column in ids if (text := roster.cell(row, column))]
        keys = {as_key(key) for text in given for key in (text, text.partition("@")[0])}
        if given or re.search(r"\w", name):
            yield Member(row, name or given[0], given[0] if given else "", frozenset(keys))


def _columns(titles: list[str], pattern: str | re.Pattern[str]) -> list[int]:
    return [column for column, title in enumerate(titles) if re.search(pattern, title)]
