"""A list of the class: a platform's export, or a plain list."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from failuremap.classroom.marks.sheets import Sheet, read_sheet
from failuremap.core.errors import InputError

# Headings only say what to show and where to look first. The values decide a match.
_ID = r"(\b|net|student|user|defined)id\b|\b(identifier|user.?name|login|e[- ]?mail|number|no\.)"
_NAME = r"^(?!user)((\w+ )?|sur|first|last|full)names?$|^(student|learner)s?$"
_NAME += "|^(participant|attendee|first|last)s?$"
OF_OTHERS = r"\b(course|section|class|group|team|partner|tutor|instructor|teacher|advis[eo]r|ta)\b"
_GROUP = r"^(\w+ )?(groups?|team|gruppe|groupe|grupo|gruppo|groep)( name)?$"
_ROUNDED = re.compile(r"\d[.,]?\d*E\+\d+")
_LOWEST_HEADER = 10


@dataclass(frozen=True)
class Member:
    """`row` counts the sheet's rows, and `line` the file's lines."""

    row: int
    line: int
    name: str
    id: str
    late: bool | None = None
    is_draft: bool = False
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
    sheet: Sheet
    members: tuple[Member, ...]
    columns: tuple[Column, ...]
    name_columns: Sequence[int]
    id_columns: Sequence[int]
    group_columns: Sequence[int] = ()
    platform: str = ""
    # The ids that the platform also puts in the names of hand-ins.
    serial_column: int | None = None
    # The column that the platform keeps for this assignment's marks.
    marks_column: Column | None = None
    # The row that says what each column is worth.
    points_row: int | None = None
    # What an upload must have: its separator, a new column's title, and a column that stays last.
    separator: str = ","
    new_title: str = "{}"
    has_end_column: bool = False


def read_roster(path: Path, readers: Sequence[Callable[[Sheet], Roster | None]]) -> Roster:
    sheet = read_sheet(path)
    tries = [replace(sheet, header=row) for row in range(len(sheet.rows))[:_LOWEST_HEADER]]
    roster = next(filter(None, (read(one) for one in tries for read in readers)), None)
    roster = roster or plain_list(replace(sheet, header=_header_of_list(tries)))
    if not roster.members:
        raise InputError(f"{path} lists no one.")
    for member in roster.members:
        if _ROUNDED.fullmatch(member.id):
            told = f"a spreadsheet has rounded the id to {member.id}. Use the file as it was."
            raise sheet.error(member.row, told)
    return roster


def plain_list(sheet: Sheet) -> Roster:
    columns = [column for column in range(sheet.width) if sheet.is_varied(column)]
    others, mail = sheet.columns(OF_OTHERS), sheet.columns("mail")
    ids = [column for column in sheet.columns(_ID) if column in columns and column not in others]
    names = [column for column in sheet.columns(_NAME) if column not in (*ids, *others)]
    if not (names or ids):
        names = [column for column in columns if not sheet.holds_ids(column)][:2]
    shown = sorted(ids, key=mail.__contains__) or [c for c in columns if sheet.holds_ids(c)]
    header = sheet.rows[sheet.header] if sheet.titles else None
    rows = [row for row in sheet.body if sheet.rows[row] != header]
    members = members_in(sheet, rows, names, shown)
    choices = tuple(Column(index, title) for index, title in enumerate(sheet.headings))
    ids += [c for c in columns if c not in others and sheet.holds_ids(c, "@")]
    return Roster(sheet, members, choices, names, ids, sheet.columns(_GROUP))


def members_in(
    sheet: Sheet, rows: Iterable[int], names: Sequence[int], ids: Sequence[int]
) -> tuple[Member, ...]:
    members = []
    for row in rows:
        name = " ".join(filter(None, (sheet.cell(row, column) for column in names)))
        own_id = next(filter(None, (sheet.cell(row, column) for column in ids)), "")
        is_test = sorted(re.findall(r"\w+", name.casefold())) == ["student", "test"]
        if own_id or re.search(r"\w", name):
            line = sheet.lines[row]
            members.append(Member(row, line, name or own_id, own_id, is_learner=not is_test))
    return tuple(members)


def _header_of_list(tries: Sequence[Sheet]) -> int:
    """A title may stand above it. A row whose ids look like those beside it is a person's."""
    shapes = [{(c, _shape(title)) for c, title in enumerate(one.titles)} for one in tries]
    shapes = [{cell for cell in row if re.search("[9@]", cell[1])} for row in shapes]
    beside = zip([set(), *shapes], shapes, [*shapes[1:], set()], strict=False)
    data = [len(row & (above | below)) for above, row, below in beside]
    known = [len(one.columns(rf"^(?=[^@]{{,29}}$)(.*({_ID})|{_NAME})")) for one in tries]
    scores = [headings - ids for headings, ids in zip(known, data, strict=True)]
    if max(scores, default=0) > 0:
        return scores.index(max(scores))
    # Under headings in another language, the people begin where the ids do.
    first = next((row for row, ids in enumerate(data) if ids), 0)
    is_filled = first and all(tries[0].cell(first - 1, column) for column, _ in shapes[first])
    return first - 1 if is_filled else -1


def _shape(cell: str) -> str:
    return "@" if "@" in cell else re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", cell))
