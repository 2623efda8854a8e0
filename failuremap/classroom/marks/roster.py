"""A list of the class: a platform's export, or a plain list."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from failuremap.classroom.marks.sheets import Sheet, read_sheet
from failuremap.core.errors import InputError

_ID = r"(\b|student|user|defined)id\b|identifier|user.?name|login|e.?mail|number|github"
_NAME = r"(?<!user)(?<!user.)name$|^(student|learner|participant|attendee)s?$"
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
    is_locked: bool = False
    is_learner: bool = True


@dataclass(frozen=True)
class Column:
    """One that may take marks. Without `points`, each lesson is worth one."""

    index: int
    title: str
    points: str = ""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Roster:
    """`marks_column` is the one that the platform keeps for this assignment's marks.

    `points_row` says what each column is worth, and `separator` is the one that uploads must have.
    """

    sheet: Sheet
    members: tuple[Member, ...]
    columns: tuple[Column, ...]
    platform: str = ""
    marks_column: Column | None = None
    points_row: int | None = None
    separator: str = ""


def read_roster(path: Path, readers: Sequence[Callable[[Sheet], Roster | None]]) -> Roster:
    sheet = read_sheet(path)
    tries = [replace(sheet, header=row) for row in range(len(sheet.rows))[:_LOWEST_HEADER]]
    roster = next(filter(None, (read(one) for one in tries for read in readers)), None)
    roster = roster or _plain(replace(sheet, header=_header_of_list(tries)))
    if not roster.members:
        raise InputError(f"{path} lists no one.")
    seen: dict[str, Member] = {}
    for member in roster.members:
        if _ROUNDED.fullmatch(member.id):
            told = f"a spreadsheet has rounded the id to {member.id}. Use the file as it was."
            raise sheet.error(member.row, told)
        if (twin := seen.setdefault(as_key(member.id) or member.name, member)) is not member:
            told = f"{member.id or member.name} is on line {sheet.lines[twin.row]} too. Keep one."
            raise sheet.error(member.row, told)
    return roster


def as_key(text: str) -> str:
    """An id, whatever a spreadsheet has done to its zeros, its case and its look."""
    text = text.strip().strip("#'\"=").casefold()
    number = re.fullmatch(r"(\d+|\d{1,3}(?:[ ,.']\d{3})+)(?:[.,]0{1,2})?", text)
    return (re.sub(r"\D", "", number[1]).lstrip("0") or "0") if number else text


def members_in(
    sheet: Sheet, rows: Sequence[int], names: list[int], ids: list[int]
) -> Iterator[Member]:
    for row in rows:
        name = " ".join(filter(None, (sheet.cell(row, column) for column in names)))
        given = [text for column in ids if (text := sheet.cell(row, column))]
        keys = {as_key(key) for text in given for key in (text, text.partition("@")[0])}
        if given or re.search(r"\w", name):
            yield Member(row, name or given[0], given[0] if given else "", frozenset(keys))


def _header_of_list(tries: Sequence[Sheet]) -> int:
    """A title may stand above it, so the row with the most known headings wins."""
    known = [len(one.columns(rf"^(?=[^@]{{,29}}$).*({_ID}|{_NAME})")) for one in tries]
    if any(known):
        return known.index(max(known))
    has_ids = [bool(one.columns(r"[\d@]")) for one in tries]
    return 0 if len(tries) > 1 and not has_ids[0] and all(has_ids[1:]) else -1


def _plain(sheet: Sheet) -> Roster:
    ids = sheet.columns(_ID)
    names = [column for column in sheet.columns(_NAME) if column not in ids]
    if not (names or ids):  # Without headings that we know, digits or an @ make an id.
        cells = [(c, text) for row in sheet.body for c, text in enumerate(sheet.rows[row])]
        votes = Counter(column for column, text in cells if re.search(r"[\d@]", text))
        filled = sorted({column for column, text in cells if text.strip()})
        ids = [column for column in filled if 2 * votes[column] > len(sheet.body)]
        names = [column for column in filled if column not in ids]
    ids.sort(key=lambda column: column in sheet.columns("mail"))
    header = sheet.rows[sheet.header] if sheet.titles else None
    people = [row for row in sheet.body if sheet.rows[row] != header]
    columns = tuple(Column(index, title) for index, title in enumerate(sheet.headings))
    return Roster(sheet, tuple(members_in(sheet, people, names, ids)), columns)
