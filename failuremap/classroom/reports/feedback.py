"""A page for each learner, about their own work alone. It never shows the fix."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from failuremap.classroom.grading import Grade, Grading
from failuremap.classroom.hand_ins.work import Work
from failuremap.classroom.pages import render
from failuremap.core.errors import InputError
from failuremap.core.files import read_bytes
from failuremap.core.source import as_python, parsed
from failuremap.judge.judge import Judge
from failuremap.model import Family
from failuremap.runner.job import RunnerUnavailable
from failuremap.runner.parallel import in_parallel
from failuremap.steps.guard.strength import guard_with_cases, guard_with_tests

_TITLE = "Feedback for"
_LONGEST_NAME, _MOST_CASES = 60, 100
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


@dataclass(frozen=True)
class Tests:
    """What a learner's regression tests catch. `enough` is None if there are none to try."""

    told: str
    enough: bool | None = None


@dataclass(frozen=True)
class Section:
    family: Family
    grade: Grade
    tests: Tests | None
    next_step: str


def pages_in(folder: Path) -> list[Path]:
    """The feedback pages of earlier runs."""
    files = (path for path in sorted(folder.glob("*.html")) if path.is_file())
    return [path for path in files if f"<title>{_TITLE}".encode() in read_bytes(path)]


def feedback_pages(grading: Grading) -> Iterator[tuple[str, str]]:
    """Each page with the name of its file."""
    present = [name for name, one in grading.hand_ins.items() if not one.learner.absent]
    taken: set[str] = set()
    for name, page in zip(present, in_parallel(lambda n: _page(grading, n), present), strict=True):
        learner = grading.hand_ins[name].learner
        words = re.findall(r"[^\W_]+", " ".join(dict.fromkeys([learner.name, learner.id])))
        stem = "-".join(words)[:_LONGEST_NAME] or "learner"
        while stem.casefold() in taken or _RESERVED_ON_WINDOWS.fullmatch(stem):
            stem += "_"
        taken.add(stem.casefold())
        yield f"{stem}.html", page


def _page(grading: Grading, learner: str) -> str:
    row, sections = grading.grades[learner], []
    extras = [grade.lesson for grade in grading.extras_of(learner)]
    for lesson, judge in grading.judges.items():
        if lesson in grading.lessons or lesson in extras:
            grade = row.get(lesson) or Grade(learner, lesson, "missing")
            work = grading.hand_ins[learner].work.get(lesson)
            tests = _tests(judge, grade, work) if work else None
            sections.append(
                Section(judge.family, grade, tests, _next_step(judge.family, grade, tests))
            )
    return render(
        "feedback.html",
        title=f"{_TITLE} {learner}",
        passed=grading.passed_by(learner),
        lessons=grading.lessons,
        sections=sections,
        problems=row[None].notes if None in row else (),
    )


def _tests(judge: Judge, grade: Grade, work: Work) -> Tests | None:
    family = judge.family
    if "guard" not in family.steps or not work.repairs:
        return None
    try:
        if family.files:
            program = (grade.repair or work.repairs[0]).program
            guard = guard_with_tests(judge, program, repaired=False)
        else:
            cases = max(map(_cases_in, work.cases), key=len, default=[])
            guard = guard_with_cases(judge, cases[:_MOST_CASES], repair=None)
    except RunnerUnavailable:
        raise
    except InputError as error:
        return Tests(f"They could not be tried. {error}", False)
    answer = guard.feedback
    if answer.right is None:
        return Tests("None were handed in.")
    # pytest's account of a failure on the fixed code may quote that code.
    told = [answer.headline, "" if guard.tests else answer.detail]
    if guard.mutants:
        told.append(f"They catch {guard.caught} of {guard.mutants} small wrong changes to the fix.")
    return Tests(" ".join(filter(None, told)), answer.right)


def _cases_in(cell: str) -> list[Any]:
    """The list that the cell gives to `guard`. Nothing in the cell is run."""
    tree = parsed(as_python(cell))
    lists: dict[str, ast.expr] = {}
    for node in ast.walk(tree) if tree else ():
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            lists[node.targets[0].id] = node.value
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "guard" and node.args:
            given = lists.get(getattr(node.args[0], "id", ""), node.args[0])
            try:
                return list(ast.literal_eval(given))
            except (ValueError, TypeError, MemoryError, RecursionError):
                break
    if tree and not lists:
        return []
    raise InputError("Only a list of plain values, written out in the cell, can be read here.")


def _next_step(family: Family, grade: Grade, tests: Tests | None) -> str:
    work = f"the files in {family.id}/" if family.files else family.notebook
    verdict = grade.verdict
    if grade.recorded and grade.recorded.passed:
        return f"Put your repair back in {work}, save, and hand it in again."
    if grade.status in ("missing", "problem"):
        return f"Hand in {work}, saved and with your repair."
    if grade.status == "not attempted":
        return (
            f"Open {family.notebook}, and begin by finding a small input on which the code fails."
        )
    if grade.passed and tests and not tests.enough:
        return "At the step Guard it, write tests that would stop both the bug and the attempt."
    if grade.passed:
        return "Read the debrief, and look for the same kind of mistake in code of your own."
    if not (verdict and verdict.counterexample):
        return "Get the code to run, and check it in the notebook again."
    if verdict.changes.newly_broken:
        return (
            "Your change breaks what used to work. Undo it, and find the first wrong value first."
        )
    return (
        "Step through your code on the input above, and stop at the first value that surprises you."
    )
