"""The roster again with the marks filled in, in the form that its platform takes back."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from failuremap.classroom.grading import Grading
from failuremap.classroom.hand_ins.layouts import Submission
from failuremap.classroom.hand_ins.work import Learner
from failuremap.classroom.marks.matching import as_listed, match
from failuremap.classroom.marks.roster import Column, Member, Roster, read_roster
from failuremap.classroom.marks.sheets import BOM, Cells, as_csv, as_number, workbook_with
from failuremap.classroom.platforms import PLATFORMS
from failuremap.core.errors import InputError
from failuremap.core.shell import quoted
from failuremap.core.text import counted

NEW_COLUMN = "Debugging workshop"

_EXEMPT = ("EX", "N/A")


class Marks:
    """`submissions` is the class as the roster lists it. `doubts` have no known owner."""

    def __init__(
        self,
        path: Path,
        submissions: Sequence[Submission],
        column: str | None = None,
        id_column: str | None = None,
        pairs: Sequence[str] = (),
    ) -> None:
        self._roster = roster = read_roster(path, [platform.roster for platform in PLATFORMS])
        self.path = path.with_name(f"{path.stem}-marks.{'xlsx' if roster.sheet.xlsx else 'csv'}")
        self._column = _chosen(roster, column) if column else _default_column(roster)
        if (points := self._column.points) and as_number(points) is None:
            raise InputError(f"{path}: {self._column.title} is worth {points!r}, not a number.")
        self.matches = matches = match(roster, submissions, id_column, pairs)
        self.doubts = {n: m for n, m in matches.items() if not m.members and m.why != "--match"}
        self._everyone = as_listed(roster, submissions, matches)
        self.submissions = list(self._everyone)

    def content(self, grading: Grading) -> bytes:
        if not (out_of := len(grading.lessons)):
            raise InputError("No one began a known lesson. Say with --lessons what was assigned.")
        roster, column, sheet = self._roster, self._column, self._roster.sheet
        cells = self._new_column(out_of) if column not in roster.columns else {}
        worth = (as_number(column.points) or out_of) / out_of
        for name, member in self._sorted_out(grading).get("", {}).items():
            cells[member.row, column.index] = round(grading.passed_by(name) * worth, 2)
        if sheet.xlsx:
            return workbook_with(sheet, cells)
        width = max([sheet.width, *(index + 1 for _, index in cells)])
        rows = [row + [""] * (width - len(row)) for row in sheet.rows]
        decimal = "," if re.search(r",\d*$", column.points) else "."
        for (row, index), value in cells.items():
            text = value if isinstance(value, str) else f"{value:.10g}".replace(".", decimal)
            rows[row][index] = text
        if not roster.platform:
            return (BOM + as_csv(rows, sheet.separator)).encode()
        # A platform wants its headings first.
        text = as_csv(rows[sheet.header :], roster.separator)
        return (BOM * (sheet.encoding != "utf-8") + text).encode()

    def account(self, grading: Grading, hide_names: bool) -> Iterator[str]:
        matched = {label: found for label, found in self.matches.items() if found.members}
        if hide_names:
            reasons = Counter(found.why for found in matched.values())
            yield from (f"Matched by {why}: {number}" for why, number in reasons.items())
        for label, found in () if hide_names else matched.items():
            yield f"Matched by {found.why}: {label} -> {'; '.join(m.name for m in found.members)}"
        unmarked = self._sorted_out(grading)
        marks = counted(len(unmarked.pop("", ())), "mark")
        for why, names in unmarked.items():
            yield f"{why}, so left unmarked: {len(names) if hide_names else '; '.join(names)}"
        if tab := self._roster.sheet.tab:
            yield f"The roster is the sheet {tab!r}, which was open when the workbook was saved."
        if not (encoding := self._roster.sheet.encoding).startswith("utf"):
            yield f"The roster was read as {encoding}. If names look wrong, save it as CSV UTF-8."
        yield f"Wrote {marks} to {self.path}, in the column {self._column.title!r}."

    def questions(self, hide_names: bool) -> Iterator[str]:
        if hide_names and self.doubts:
            number = counted(len(self.doubts), "hand-in")
            yield f"No mark for {number} of unknown owner. Run without --hide-names to see why."
        for label, doubt in () if hide_names else self.doubts.items():
            flags = quoted("--match", f"{label}=WHO")
            if doubt.column is not None:
                heading = self._roster.sheet.heading(doubt.column)
                flags = f"{quoted('--id-column', heading)} or {flags}"
            yield f"No mark for {label}: {doubt.why}. Settle it with {flags}."
        if self.doubts and not hide_names:
            yield 'WHO is an id, an email address or a line such as "line 7", or empty for no one.'

    def _sorted_out(self, grading: Grading) -> dict[str, dict[str, Member]]:
        """The members by why they get no mark, which is empty for those who get one."""
        found: dict[str, dict[str, Member]] = {}
        for one, member in self._everyone.items():
            if member:
                why = self._why_unmarked(grading, one.learner, member)
                found.setdefault(why, {})[one.learner.label] = member
        return found

    def _why_unmarked(self, grading: Grading, learner: Learner, member: Member) -> str:
        if learner.absent:
            return "No hand-in was matched" if self.doubts else "Handed in nothing"
        if all(g.status in ("missing", "problem") for g in grading.grades[learner.label].values()):
            return "Handed in nothing that could be judged"
        if member.is_draft:
            return "A draft that was never submitted"
        mark = self._roster.sheet.cell(member.row, self._column.index)
        return "Excused or locked" if member.is_locked or mark.upper() in _EXEMPT else ""

    def _new_column(self, out_of: int) -> Cells:
        roster, index, sheet = self._roster, self._column.index, self._roster.sheet
        cells: Cells = {}
        for row in (sheet.header, *sheet.body) if roster.has_end_column else ():
            cells[row, index], cells[row, index + 1] = "", sheet.cell(row, index)
        if sheet.header >= 0:
            cells[sheet.header, index] = self._column.title
        if roster.points_row is not None:
            cells[roster.points_row, index] = out_of
        return cells


def _default_column(roster: Roster) -> Column:
    """No filled cell changes, unless the platform keeps that column for these marks."""
    sheet = roster.sheet
    if roster.marks_column:
        return roster.marks_column
    for column in roster.columns:
        is_meant = NEW_COLUMN in (column.title, *column.aliases)
        is_only = roster.platform and len(roster.columns) == 1
        marks = {sheet.cell(member.row, column.index) for member in roster.members}
        if (is_meant or is_only) and marks <= {"", *_EXEMPT}:
            return column
    taken = {name for column in roster.columns for name in (column.title, *column.aliases)}
    titles = (f"{NEW_COLUMN} {number}" if number > 1 else NEW_COLUMN for number in count(1))
    title = next(title for title in titles if title not in taken)
    return Column(sheet.width - roster.has_end_column, roster.new_title.format(title))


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
