"""The roster again with the marks filled in, in the form that its platform takes back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from failuremap.classroom.gradebook import BOM
from failuremap.classroom.platforms import CANVAS, MOODLE
from failuremap.classroom.roster import Member, Roster, as_number
from failuremap.classroom.sheets import as_csv
from failuremap.core.errors import InputError

NEW_COLUMN = "Debugging workshop"

_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")
_EXEMPT = ("EX", "N/A")


@dataclass(frozen=True)
class Target:
    """Where marks go. Without `points`, each lesson is worth one."""

    column: int
    title: str
    points: float | None = None
    decimal: str = "."


def target_in(roster: Roster, wanted: str | None) -> Target:
    rows = roster.sheet.rows
    header = [title.strip() for title in rows[roster.header]] if roster.header >= 0 else []
    if roster.platform == MOODLE:
        if wanted:
            raise InputError("A Moodle worksheet has one column for marks. Leave --column out.")
        return _grade_column(roster, header)
    is_canvas = roster.platform == CANVAS
    choices = [c for c, title in enumerate(header) if not is_canvas or _ASSIGNMENT.fullmatch(title)]
    if wanted:
        column = _chosen(roster, wanted, {column: header[column] for column in choices})
    elif is_canvas and len(choices) == 1 and _is_unmarked(roster, choices[0]):
        column = choices[0]
    elif NEW_COLUMN in header:
        return Target(header.index(NEW_COLUMN), NEW_COLUMN)
    else:
        return Target(max(map(len, rows[max(roster.header, 0) :])), NEW_COLUMN)
    most = "" if roster.points is None else roster.cell(roster.points, column)
    return _worth(most, column, header[column], roster)


def marked(roster: Roster, target: Target, passed: Mapping[Member, int], out_of: int) -> str:
    """Rows that are not in `passed` stay as they were, and so do marks that are locked."""
    first = max(roster.header, 0)
    width = max(target.column + 1, *map(len, roster.sheet.rows[first:]))
    rows = [row + [""] * (width - len(row)) for row in roster.sheet.rows]
    if roster.header >= 0:
        rows[first][target.column] = rows[first][target.column] or target.title
    if roster.platform == CANVAS and roster.points is not None and target.title == NEW_COLUMN:
        rows[roster.points][target.column] = str(out_of)
    for member, count in passed.items():
        if not is_locked(roster, target, member):
            mark = f"{count * (target.points or out_of) / out_of:.2f}".rstrip("0").rstrip(".")
            rows[member.row][target.column] = mark.replace(".", target.decimal)
    sheet = roster.sheet
    if not roster.platform:
        return BOM + as_csv(rows, sheet.separator)
    # Moodle expects commas, and Canvas commas or semicolons. Both want their headings first.
    separator = ";" if (roster.platform, sheet.separator) == (CANVAS, ";") else ","
    return BOM * (sheet.encoding != "utf-8") + as_csv(rows[first:], separator)


def is_locked(roster: Roster, target: Target, member: Member) -> bool:
    if "grade can be changed" in (titles := roster.titles):
        return roster.cell(member.row, titles.index("grade can be changed")).lower() == "no"
    return roster.cell(member.row, target.column).upper() in _EXEMPT


def _grade_column(roster: Roster, header: list[str]) -> Target:
    if roster.points is None:
        raise InputError(
            f"{roster.path} gives no maximum grade. Set the assignment's grade type to points."
        )
    most = {roster.cell(member.row, roster.points): member.row for member in roster.members}
    usual = next(iter(most))
    for text, row in most.items():
        if not as_number(text) or as_number(text) != as_number(usual):
            raise roster.error(row, f"the maximum grade must be one number for all, not {text!r}.")
    column = roster.titles.index("grade") if "grade" in roster.titles else roster.points - 1
    return _worth(usual, column, header[column], roster)


def _worth(points: str, column: int, title: str, roster: Roster) -> Target:
    if points and as_number(points) is None:
        raise InputError(f"{roster.path}: {title} is worth {points!r}, which is not a number.")
    return Target(column, title, as_number(points), "," if re.search(r",\d*$", points) else ".")


def _is_unmarked(roster: Roster, column: int) -> bool:
    return all(roster.cell(member.row, column) in ("", *_EXEMPT) for member in roster.members)


def _chosen(roster: Roster, wanted: str, titles: dict[int, str]) -> int:
    def names(title: str) -> tuple[str, ...]:
        found = _ASSIGNMENT.fullmatch(title)
        return title, *(found.groups() if found else ())

    word = wanted.strip().casefold()
    found = [column for column, title in titles.items() if word in names(title.casefold())]
    if len(found) != 1:
        raise InputError(
            f"{roster.path} has {len(found)} columns named {wanted!r}. "
            f"Give --column one of: {'; '.join(titles.values())}."
            if titles
            else f"{roster.path} has no column to choose. Leave --column out."
        )
    return found[0]
