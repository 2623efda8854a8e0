"""The roster again with the marks filled in, in the form that its platform takes back."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from failuremap.classroom.grading import Grading
from failuremap.classroom.hand_ins.layouts import Submission
from failuremap.classroom.marks.matching import match
from failuremap.classroom.marks.roster import Column, Member, Roster, read_roster
from failuremap.classroom.marks.sheets import BOM, as_csv, as_number
from failuremap.classroom.platforms import PLATFORMS
from failuremap.core.errors import InputError
from failuremap.core.text import counted

NEW_COLUMN = "Debugging workshop"

_EXEMPT = ("EX", "N/A")


class Marks:
    def __init__(self, path: Path, column: str | None, submissions: Sequence[Submission]) -> None:
        self.path = path.with_name(f"{path.stem}-marks.csv")
        self._roster = roster = read_roster(path, [platform.roster for platform in PLATFORMS])
        self._column = _chosen(roster, column) if column else _default_column(roster)
        if (points := self._column.points) and as_number(points) is None:
            raise InputError(f"{path}: {self._column.title} is worth {points!r}, not a number.")
        self.matching = match(roster, submissions)
        learners = (one.learner for one in self.matching.submissions)
        self._absent = [learner.label for learner in learners if learner.absent]
        present = {n: m for n, m in self.matching.members.items() if n not in self._absent}
        self._locked = [name for name, member in present.items() if self._is_locked(member)]
        self._to_mark = {n: m for n, m in present.items() if n not in self._locked}

    def text(self, grading: Grading) -> str:
        if not (out_of := len(grading.lessons)):
            raise InputError("No one began a known lesson. Say with --lessons what was assigned.")
        roster, column, sheet = self._roster, self._column, self._roster.sheet
        first = max(sheet.header, 0)
        width = max(column.index + 1, *map(len, sheet.rows[first:]))
        rows = [row + [""] * (width - len(row)) for row in sheet.rows]
        if sheet.header >= 0:
            rows[first][column.index] = rows[first][column.index] or column.title
        if roster.points_row is not None and column.title == NEW_COLUMN:
            rows[roster.points_row][column.index] = str(out_of)
        worth = (as_number(column.points) or out_of) / out_of
        decimal = "," if re.search(r",\d*$", column.points) else "."
        for name, member in self._to_mark.items():
            mark = f"{grading.passed_by(name) * worth:.2f}".rstrip("0").rstrip(".")
            rows[member.row][column.index] = mark.replace(".", decimal)
        if not roster.platform:
            return BOM + as_csv(rows, sheet.separator)
        return BOM * (sheet.encoding != "utf-8") + as_csv(rows[first:], roster.separator)

    def account(self, hide_names: bool) -> Iterator[str]:
        count = counted(len(self._to_mark), "mark")
        yield f"Wrote {count} to {self.path}, in the column {self._column.title!r}."
        if not (encoding := self._roster.sheet.encoding).startswith("utf"):
            yield f"The roster was read as {encoding}. If names look wrong, save it as CSV UTF-8."
        for told, names in (
            ("Handed in nothing, so left unmarked", self._absent),
            ("Matched no one on the roster", self.matching.strangers),
            ("Matched by name, for want of an id", self.matching.by_name),
            ("Excused or locked, so left as they were", self._locked),
        ):
            if names:
                yield f"{told}: {len(names) if hide_names else '; '.join(names)}"

    def _is_locked(self, member: Member) -> bool:
        mark = self._roster.sheet.cell(member.row, self._column.index)
        return member.is_locked or mark.upper() in _EXEMPT


def _default_column(roster: Roster) -> Column:
    sheet = roster.sheet
    if roster.marks_column:
        return roster.marks_column
    if roster.platform and len(roster.columns) == 1:
        only = roster.columns[0]
        if all(sheet.cell(member.row, only.index) in ("", *_EXEMPT) for member in roster.members):
            return only
    if NEW_COLUMN in sheet.headings:
        return Column(sheet.headings.index(NEW_COLUMN), NEW_COLUMN)
    return Column(max(map(len, sheet.rows[max(sheet.header, 0) :])), NEW_COLUMN)


def _chosen(roster: Roster, wanted: str) -> Column:
    word, path = wanted.strip().casefold(), roster.sheet.path
    found = [c for c in roster.columns if word in map(str.casefold, (c.title, *c.aliases))]
    if len(found) != 1:
        raise InputError(
            f"{path} has {len(found)} columns named {wanted!r}. "
            f"Give --column one of: {'; '.join(column.title for column in roster.columns)}."
            if roster.columns
            else f"{path} has no column to choose. Leave --column out."
        )
    return found[0]
