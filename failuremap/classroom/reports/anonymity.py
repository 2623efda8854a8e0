"""Hiding who wrote what, for a report that goes on the projector."""

import random
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from failuremap.classroom.grading import Grade, Grader, Grading
from failuremap.classroom.hand_ins.layouts import Submission
from failuremap.classroom.hand_ins.reading import read_hand_in
from failuremap.classroom.hand_ins.work import Learner
from failuremap.classroom.reports.redaction import Redactor, Vocabulary
from failuremap.classroom.syllabus import Syllabus
from failuremap.core.values import Opaque
from failuremap.model import Fault, Program, Result, Verdict


def aliases(learners: Collection[str]) -> dict[str, str]:
    """Shuffled, since numbers in alphabetical order would give the names away."""
    width = len(str(len(learners)))
    shuffled = enumerate(random.sample(list(learners), len(learners)), 1)
    return {learner: f"Learner {number:0{width}}" for number, learner in shuffled}


def graded_without_names(
    grader: Grader, submissions: Sequence[Submission], syllabus: Syllabus
) -> Grading:
    """With the learners' own words taken out of all that they wrote, raised or returned."""
    by_label = {one.learner.label: one for one in submissions}
    hand_ins = []
    for label, alias in aliases(by_label).items():
        learner = Learner(alias, absent=by_label[label].learner.absent)
        hand_ins.append(read_hand_in(learner, by_label[label].nodes, syllabus, _file_numberer()))
    grading = grader.grade(hand_ins)
    names = [text for one in submissions for text in (one.learner.name, one.learner.id)]
    troubled = {grade.lesson for grade in grading if grade.status == "problem"}
    for lesson, family in syllabus.families.items():
        if lesson not in grading.judges and lesson not in troubled:
            continue
        vocabulary = Vocabulary(family, names)
        for grade in grading.on(lesson):
            hidden = _hidden(grade, family.starter, Redactor(vocabulary))
            grading.grades[grade.learner][lesson] = hidden
    return grading


def _file_numberer() -> Callable[[str], str]:
    numbers: dict[str, int] = {}
    return lambda name: f"file {numbers.setdefault(name, len(numbers) + 1)}"


def _hidden(grade: Grade, starter: Program, redactor: Redactor) -> Grade:
    def without_names(verdict: Verdict) -> Verdict:
        program = verdict.program and redactor.program(verdict.program, starter)
        hide, proof = redactor.message, verdict.counterexample
        fault = verdict.fault and _hidden_fault(verdict.fault, hide)
        proof = proof and _hidden_result(proof, hide)
        return replace(verdict, fault=fault, counterexample=proof, program=program)

    repair = grade.repair
    return replace(
        grade,
        repair=repair and replace(repair, program=redactor.program(repair.program, starter)),
        verdict=grade.verdict and without_names(grade.verdict),
        recorded=grade.recorded and without_names(grade.recorded),
        notes=tuple(map(redactor.paths_in, grade.notes)),
    )


def _hidden_fault(fault: Fault, hide: Callable[[str], str]) -> Fault:
    return replace(fault, message=hide(fault.message), error=hide(fault.error), traceback="")


def _hidden_result(result: Result, hide: Callable[[str], str]) -> Result:
    outcome = result.outcome
    if fault := outcome.fault:
        outcome = replace(outcome, fault=_hidden_fault(fault, hide))
    elif hide(outcome.brief) != outcome.brief:
        outcome = replace(outcome, value=Opaque(hide(outcome.brief)))
    return replace(result, outcome=outcome)
