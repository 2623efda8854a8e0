"""The class report: who got how far, and which wrong repairs behave alike."""

from collections import defaultdict
from dataclasses import dataclass

from failuremap.classroom.grading import Grade, Grading
from failuremap.classroom.pages import render
from failuremap.model import Program, Verdict

_TITLES = {
    "attempt": "Fell for the tempting patch",
    "broken": "Same as the broken code",
    "timeout": "Never finishes",
    "syntax": "Syntax error",
    "missing": "Lacks what the checks call",
    "slow": "Too slow",
    "memory": "Runs out of memory",
    "input": "Waits for input",
}


@dataclass(frozen=True)
class Group:
    """Wrong repairs that behave alike. The verdict and the sample are one member's."""

    learners: tuple[str, ...]
    verdict: Verdict
    sample: Program

    @property
    def title(self) -> str:
        verdict = self.verdict
        stop = verdict.stopped_by.kind if verdict.stopped_by else ""
        if stop == "missing" and not self.sample.is_cell:
            return "A file is missing"
        if verdict.status == "differs":
            return "Differs from the fix, perhaps outside the contract"
        if title := _TITLES.get(verdict.resembles or stop):
            return title
        if not (proof := verdict.counterexample):
            return "Fails before any check"
        if proof.outcome.fault:
            return f"Stops: {proof.outcome.fault.brief}"
        if verdict.changes.newly_broken:
            return "Breaks what used to work"
        return "Incomplete repair" if verdict.changes.still_failing else "Fails beyond the checks"


def report(grading: Grading, title: str) -> str:
    groups = {lesson: groups_of(grading.on(lesson)) for lesson in grading.lessons}
    group_number = {
        (learner, lesson): number
        for lesson, found in groups.items()
        for number, group in enumerate(found, 1)
        for learner in group.learners
    }
    notices = [
        (grade.learner, grade.lesson, note)
        for grade in grading
        if grade.status != "missing" or len(grade.notes) > 1
        for note in grade.notes
    ]
    notices += [
        (name, None, text) for name, one in grading.hand_ins.items() for text in one.remarks
    ]
    notices += [
        (grade.learner, grade.lesson, f"Not assigned, so not counted: {grade.status}.")
        for learner in grading.grades
        for grade in grading.extras_of(learner)
    ]
    return render(
        "report.html",
        title=title,
        grading=grading,
        groups=groups,
        group_number=group_number,
        notices=notices,
    )


def groups_of(grades: list[Grade]) -> list[Group]:
    """The largest group first. Its sample is the repair with the smallest counterexample."""
    alike = defaultdict(list)
    for grade in grades:
        if grade.status in ("failed", "differs") and grade.verdict and grade.repair:
            key = grade.verdict.resembles or grade.verdict.behaviour
            alike[key].append(Group((grade.learner,), grade.verdict, grade.repair.program))
    groups = []
    for members in alike.values():
        shown = min(members, key=_size)
        learners = tuple(member.learners[0] for member in members)
        groups.append(Group(learners, shown.verdict, shown.sample))
    return sorted(groups, key=lambda g: (-len(g.learners), g.verdict.resembles != "attempt"))


def _size(member: Group) -> tuple[int, int]:
    proof = member.verdict.counterexample
    return len(proof.check.call) if proof else 0, len(member.sample.text)
