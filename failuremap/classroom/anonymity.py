"""Hiding who wrote what, for a report that goes on the projector."""

import random
from collections.abc import Callable, Collection
from dataclasses import replace

from failuremap.classroom.grading import Grade, Grading
from failuremap.classroom.redaction import Redactor, Vocabulary
from failuremap.model import Fault, Program, Result
from failuremap.values import Opaque


def aliases(learners: Collection[str]) -> dict[str, str]:
    """Shuffled, since numbers in alphabetical order would give the names away."""
    width = len(str(len(learners)))
    shuffled = enumerate(random.sample(list(learners), len(learners)), 1)
    return {learner: f"Learner {number:0{width}}" for number, learner in shuffled}


def file_numberer() -> Callable[[str], str]:
    numbers: dict[str, int] = {}
    return lambda name: f"file {numbers.setdefault(name, len(numbers) + 1)}"


def without_names(grading: Grading, names: Collection[str]) -> Grading:
    """Take the learners' own words out of all that they wrote, raised or returned."""
    grades = {alias: dict(row) for alias, row in grading.grades.items()}
    for lesson, judge in grading.judges.items():
        vocabulary = Vocabulary(judge.family, names)
        for grade in grading.on(lesson):
            hidden = _hidden(grade, judge.family.starter, Redactor(vocabulary))
            grades[grade.learner][lesson] = hidden
    return replace(grading, grades=grades)


def _hidden(grade: Grade, starter: Program, redactor: Redactor) -> Grade:
    verdict, repair = grade.verdict, grade.repair
    if not verdict or not repair:
        # A note on a folder that cannot be read may name any file in it.
        return replace(grade, notes=tuple(map(redactor.paths_in, grade.notes)))
    program = redactor.program(repair.program, starter)
    hide = redactor.message
    verdict = replace(
        verdict,
        fault=verdict.fault and _hidden_fault(verdict.fault, hide),
        counterexample=verdict.counterexample and _hidden_result(verdict.counterexample, hide),
        program=program,
    )
    notes = tuple(redactor.paths_in(hide(n) if n in verdict.notes else n) for n in grade.notes)
    return replace(grade, verdict=verdict, repair=replace(repair, program=program), notes=notes)


def _hidden_fault(fault: Fault, hide: Callable[[str], str]) -> Fault:
    return replace(fault, message=hide(fault.message), error=hide(fault.error), traceback="")


def _hidden_result(result: Result, hide: Callable[[str], str]) -> Result:
    outcome = result.outcome
    if fault := outcome.fault:
        outcome = replace(outcome, fault=_hidden_fault(fault, hide))
    elif hide(outcome.brief) != outcome.brief:
        outcome = replace(outcome, value=Opaque(hide(outcome.brief)))
    return replace(result, outcome=outcome)
