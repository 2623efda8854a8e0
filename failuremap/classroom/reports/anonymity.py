"""The results for a projector, built anew from what is known to be safe.

Nothing that a learner wrote, named, raised or returned is copied. Each text in the result is the
course's or our own, so there is nothing to filter.
"""

import builtins
import random
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from failuremap.classroom.grading import Grade, Grading
from failuremap.classroom.hand_ins.work import Account, HandIn, Learner, SavedRepair
from failuremap.core.values import Opaque
from failuremap.judge.judge import Judge
from failuremap.model import Family, Fault, Outcome, Program, Result, Verdict

_HIDDEN = "There is a notice on this hand-in. Grade without --hide-names to read it."
_OWN_CODE = "...  # the learner's own code"
_BUILT_IN = {name for name, value in vars(builtins).items() if isinstance(value, type)}
_MOST_HINTS = 9


def aliases(learners: Collection[str]) -> dict[str, str]:
    """Shuffled, since numbers in alphabetical order would give the names away."""
    width = len(str(len(learners)))
    shuffled = enumerate(random.sample(list(learners), len(learners)), 1)
    return {learner: f"Learner {number:0{width}}" for number, learner in shuffled}


def without_names(grading: Grading, known: Collection[str]) -> Grading:
    """`known` has the ids of the instructor's lessons. Any other id is the learner's text."""
    grades, hand_ins = {}, {}
    for label, alias in aliases(grading.grades).items():
        row: dict[str | None, Grade] = {}
        for grade in grading.grades[label].values():
            lesson = grade.lesson if grade.lesson in known else None
            row[lesson] = _grade(grade, alias, lesson, grading.judges.get(lesson or ""))
        accounts = {n: grade.account for n, grade in row.items() if n and grade.account}
        learner = Learner(alias, absent=grading.hand_ins[label].learner.absent)
        grades[alias], hand_ins[alias] = row, HandIn(learner, accounts=accounts)
    return Grading(grades, hand_ins, grading.lessons, grading.judges, grading.assigned)


def _grade(grade: Grade, alias: str, lesson: str | None, judge: Judge | None) -> Grade:
    notes = (_HIDDEN,) * bool(grade.notes)
    if grade.status == "missing":
        notes = ("No readable work on this lesson was handed in.",)
    shown = Grade(alias, lesson, grade.status, notes, account=_account(grade.account))
    if not (judge and grade.verdict):
        return shown
    repair = grade.repair and SavedRepair("", 0, _outline(grade.repair.program, judge.family))
    recorded = grade.recorded and _verdict(grade.recorded, judge)
    return replace(shown, verdict=_verdict(grade.verdict, judge), repair=repair, recorded=recorded)


def _account(account: Account | None) -> Account | None:
    if not account:
        return None
    hints = min(account.standing.hints, _MOST_HINTS)  # A progress file may hold any number.
    return replace(account, standing=replace(account.standing, hints=hints))


def _verdict(verdict: Verdict, judge: Judge) -> Verdict:
    if verdict.resembles:
        return _verdict_on(judge, verdict.resembles)
    proof = verdict.counterexample
    return Verdict(
        verdict.status,
        remark=""
        if proof or verdict.fault or verdict.passed
        else f"{verdict.status.capitalize()}.",
        fault=verdict.fault and _fault(verdict.fault),
        counterexample=proof and _result(proof),
        depends_on=verdict.depends_on,
        evidence=verdict.evidence,
        changes=verdict.changes,
        behaviour=verdict.behaviour,  # It only sorts repairs into groups.
    )


@lru_cache(maxsize=64)
def _verdict_on(judge: Judge, role: Literal["broken", "attempt"]) -> Verdict:
    """The lesson's own version stands in for every repair that behaves like it."""
    return replace(judge.verdict(judge.family.versions[role]), resembles=role, program=None)


def _fault(fault: Fault) -> Fault:
    error = fault.error if fault.error in _BUILT_IN else "an exception"
    return Fault(fault.kind, f"raised {error}." if fault.error else f"gave {fault.brief}.", error)


def _result(result: Result) -> Result:
    """The check is the lesson's. A value is shown only if it is too small to identify anyone."""
    value, fault = result.outcome.value, result.outcome.fault
    is_small = type(value) in (bool, int) and abs(value) < 1000
    if not (is_small or value is None or value in ("", [], {}, ())):
        kind = type(value).__name__
        value = Opaque(f"another {kind if kind in _BUILT_IN else 'value'}")
    outcome = Outcome(value, fault and _fault(fault), changed_input=result.outcome.changed_input)
    return Result(result.check, outcome, result.passed, result.right_value)


def _outline(program: Program, family: Family) -> Program:
    """The given files, with the lines that some version of the lesson has. The rest is left out."""
    files = {name: text for name, text in family.starter.files.items() if name in program.files}
    for name in files.keys() & family.starter.code.keys() & {*program.files_unlike(family.starter)}:
        texts = (version.files.get(name, "") for version in family.versions.values())
        ours = {line.rstrip(): line for text in texts for line in text.split("\n")}
        lines = [""]
        for line in program.files[name].split("\n"):
            if line.rstrip() in ours:
                lines.append(ours[line.rstrip()])
            elif not lines[-1].endswith(_OWN_CODE):
                lines.append(" " * (len(line) - len(line.lstrip())) + _OWN_CODE)
        files[name] = "\n".join(lines[1:])
    return Program(files, family.starter.module)
