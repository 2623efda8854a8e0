"""Reproduce and reduce: cut a large file down to the few lines that fail."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

from pydantic import AfterValidator, Field

from failuremap.core.errors import InputError
from failuremap.core.files import read_text, write_whole
from failuremap.core.tables import Table
from failuremap.core.text import counted, shorten
from failuremap.judge.cases import blamed_on
from failuremap.model import Program, Result
from failuremap.steps.answers import Feedback
from failuremap.steps.evidence import check_of_input
from failuremap.steps.step import Step

_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")
# Up to this many lines, each is tried for whether it is needed.
_FEW = 12


def _data_file(name: str) -> str:
    if not re.fullmatch(r"\w[\w.-]*", name) or name.endswith(".py"):
        raise ValueError("give a plain name for a data file, such as orders.csv")
    return name


class ReduceTable(Table):
    file: Annotated[str, AfterValidator(_data_file)]
    header: Annotated[int, Field(ge=0)] = 0
    smallest: Annotated[list[int], Field(min_length=1)]


@dataclass(frozen=True)
class Reduce:
    """`source` defines `make` and `case`. `smallest` holds line numbers of the file."""

    file: str
    header: int
    smallest: tuple[int, ...]
    source: str
    path: Path

    @cached_property
    def author(self) -> dict[str, Any]:
        names: dict[str, Any] = {"__name__": "failuremap_reduce", "__file__": str(self.path)}
        with blamed_on(self.path, "loading it"):
            exec(compile(self.source, self.path, "exec"), names)
        if not {"make", "case"} <= names.keys():
            raise InputError(f"{self.path}: must define make and case.")
        return names

    @cached_property
    def files(self) -> dict[str, str]:
        """What the step adds to the lesson's folder, where a snippet may read it."""
        with blamed_on(self.path, "make()"):
            return {self.file: _text(_lines(self.author["make"]()))}


class ReduceStep(Step[Reduce]):
    name = "reduce"
    heading = "Reproduce and reduce"
    skill = "reduce"
    schema = ReduceTable
    actions = ("reduce",)
    events = ("reduce",)
    guidance = {
        "default": (
            "Nobody can tell you which call fails. All you have is [{file}]({id}/{link}). First "
            "make the failure happen with all of it. Then keep half of the lines, and see whether "
            "it still does; if neither half fails, take out a quarter. Go on until every line "
            "that is left is needed. In place of line numbers you can give the name of a copy "
            "that you have cut down, and `lesson.reduce(numbers)` lets a loop do the cutting: the "
            '`status` of its answer is `"exposed"` or `"smallest"` if those lines still fail.'
        ),
    }

    @staticmethod
    def load(table: ReduceTable, broken: Program, path: Path) -> Reduce:
        path, smallest = path.with_name("reduce.py"), tuple(sorted(set(table.smallest)))
        return Reduce(table.file, table.header, smallest, read_text(path), path)

    def introduction(self) -> str:
        return super().introduction().format(file=self.table.file, link=quote(self.table.file))

    def reduce(self, keep: str | Path | Iterable[int]) -> Feedback:
        """Try a part of the large file: `"2-40, 97"`, line numbers, or the name of a copy."""
        if not isinstance(keep, str | Path):
            numbers = list(keep) if isinstance(keep, Iterable) else [keep]
            if not all(type(number) is int for number in numbers):
                raise InputError("Give line numbers as whole numbers, or as text: '2-40, 97'.")
            keep = as_ranges(numbers)
        return self.lesson.answered("reduce", self._assess_lines(str(keep)), str(keep))

    @cached_property
    def lines(self) -> list[str]:
        return _lines(self.table.files[self.table.file])

    @cached_property
    def whole(self) -> Result | Feedback:
        """What the broken code does with the whole file."""
        return self._try(self.lines[self.table.header :])

    def lay_out(self) -> None:
        path = self.lesson.own_folder / self.table.file
        if not (path.exists() or path.is_symlink()):
            write_whole(path, self.table.files[self.table.file])

    def _assess_lines(self, keep: str) -> Feedback:
        """`keep` is line numbers and ranges, or the name of a file in the lesson's folder."""
        folder = self.lesson.own_folder
        name = keep.strip().replace("\\", "/").removeprefix(f"{self.family.id}/")
        if re.search(r"[^\W\d][./]|[./][^\W\d]", name) or os.path.isfile(folder / name):
            return self._assess(self._rows_in(folder / name))
        feedback = self._assess(self._rows(self._numbers(keep)))
        return replace(feedback, notes=self._notes_on(folder / self.table.file))

    def complaints(self) -> Iterator[str]:
        if _lines(self.table.author["make"]()) != self.lines:
            yield "make() in reduce.py differs from run to run. Seed whatever is left to chance."
        if isinstance(self.whole, Feedback):
            yield f"reduce: validate must accept the whole file. {self.whole.detail}"
        elif self.whole.passed:
            yield "reduce: the broken program gets the whole file right. Fix make() in reduce.py."
        rows = self._rows(self._numbers(as_ranges(self.table.smallest)))
        if not self._fails(rows):
            yield "reduce: the lines in `smallest` are not a valid input that fails. Correct them."
        elif self._has_spare_row(rows):
            yield "reduce: `smallest` still fails without one of its lines. Take that line out."

    def solution(self) -> str:
        return f"Keep `{as_ranges(self.table.smallest)}` of `{self.table.file}`."

    def _assess(self, rows: list[str]) -> Feedback:
        result, yours = self._try(rows), _count(len(rows))
        if isinstance(result, Feedback):
            return result
        if result.passed:
            detail = "Something that the failure needs is among the lines that you left out."
            return Feedback("not exposed", False, f"No failure with {yours}.", detail)
        shown = replace(result, check=replace(result.check, draw=None))
        fewest, total = len(self.table.smallest), len(self.lines) - self.table.header
        headline = f"It fails with {yours} of {total:,}."
        if len(rows) <= _FEW and not self._has_spare_row(rows):
            detail = "No single line can go. "
            if len(rows) > fewest:
                detail += f"Another choice gets down to {_count(fewest)}. "
            return Feedback("smallest", True, headline, detail + "What is special here?", shown)
        if len(rows) <= fewest:
            return Feedback("smallest", True, headline, "What is special here?", shown)
        detail = f"It can be cut down to {_count(fewest)}. Take out half, and try again."
        return Feedback("exposed", None, headline, detail, shown if len(rows) <= _FEW else None)

    def _try(self, rows: list[str]) -> Result | Feedback:
        try:
            args = tuple(self.table.author["case"](_text(self.lines[: self.table.header] + rows)))
        except InputError:
            raise
        except Exception as error:  # A learner's own file may hold anything.
            detail = f"{type(error).__name__}: {shorten(str(error), 200)}"
            return Feedback("outside contract", False, "Those lines cannot be read.", detail)
        check = check_of_input(self.judge, args)
        if isinstance(check, Feedback):
            return check
        return self.judge.run(self.family.starter, [check], self.judge.own_limits)[0]

    def _fails(self, rows: list[str]) -> bool:
        result = self._try(rows)
        return isinstance(result, Result) and not result.passed

    def _has_spare_row(self, rows: list[str]) -> bool:
        return any(self._fails(rows[:at] + rows[at + 1 :]) for at in range(len(rows)))

    def _numbers(self, text: str) -> list[int]:
        numbers: set[int] = set()
        parts = re.sub(r"\s*([-–]|\bto\b)\s*", "-", text).replace(",", " ").split()
        for part in parts or [""]:
            found = _RANGE.fullmatch(part)
            first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
            if not 1 <= first <= last <= len(self.lines):
                raise InputError(
                    f"Could not read {shorten(part, 40)!r} as lines of {self.table.file}, which "
                    f"has lines 1 to {len(self.lines)}. Write them like this: 2-40, 97. Or "
                    "give the name of a file."
                )
            numbers.update(range(first, last + 1))
        return sorted(numbers)

    def _rows(self, numbers: Iterable[int]) -> list[str]:
        return [self.lines[number - 1] for number in numbers if number > self.table.header]

    def _rows_in(self, path: Path) -> list[str]:
        lines, header = _lines(read_text(path)), self.lines[: self.table.header]
        return lines[len(header) :] if lines[: len(header)] == header else lines

    def _notes_on(self, path: Path) -> tuple[str, ...]:
        try:
            if _lines(read_text(path)) == self.lines:
                return ()
        except InputError:
            pass
        return (
            f"Line numbers are those of the lesson's {path.name}, and yours differs from it. For a "
            "fresh copy, rename yours and run the notebook's first cell.",
        )


def as_ranges(numbers: Iterable[int]) -> str:
    runs = groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def _count(lines: int) -> str:
    return counted(lines, "line")


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _text(lines: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
