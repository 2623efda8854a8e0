"""Judge every hand-in's saved repairs afresh, with no kernel."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from failuremap.classroom.hand_in import HandIn
from failuremap.classroom.syllabus import Syllabus
from failuremap.classroom.work import SavedRepair, Work
from failuremap.errors import InputError
from failuremap.judging.judge import Judge
from failuremap.judging.unchanged import is_unchanged
from failuremap.library import judge_for
from failuremap.model import Program, Verdict
from failuremap.progress.summary import LessonProgress
from failuremap.runners.parallel import in_parallel

MOST_REPAIRS = 20
_MOST_NAMED = 10

Status = Literal["passed", "failed", "not attempted", "missing", "problem"]


@dataclass(frozen=True)
class Grade:
    """One learner on one lesson. `standing` is the learner's own account, and decides nothing."""

    learner: str
    lesson: str | None
    status: Status
    notes: tuple[str, ...] = ()
    verdict: Verdict | None = None
    repair: SavedRepair | None = None
    standing: LessonProgress | None = None

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def reason(self) -> str:
        return " ".join([self.verdict.reason, *self.notes] if self.verdict else self.notes)

    def as_json(self) -> dict[str, Any]:
        return {
            "learner": self.learner,
            "lesson": self.lesson,
            "passed": self.passed,
            "reason": self.reason,
            "status": self.status,
            "file": self.repair and self.repair.file,
            "resembles": self.verdict and self.verdict.resembles,
            "step": self.standing and self.standing.step or None,
            "hints": self.standing and self.standing.hints,
        }


@dataclass(frozen=True)
class Grading:
    """`judges` has the lessons that were assigned or that someone worked on, in order."""

    grades: dict[str, dict[str | None, Grade]]
    judges: dict[str, Judge]
    remarks: dict[str, list[str]]

    def __iter__(self) -> Iterator[Grade]:
        return (grade for row in self.grades.values() for grade in row.values())

    def on(self, lesson: str) -> list[Grade]:
        return [row[lesson] for row in self.grades.values() if lesson in row]

    def passed_by(self, learner: str) -> int:
        return sum(grade.passed for grade in self.grades[learner].values())

    @property
    def untouched(self) -> int:
        """How many more lessons were handed in, but by no one who had begun them."""
        idle = {grade.lesson for grade in self if grade.status == "not attempted"}
        return len(idle - self.judges.keys())


def grade_class(hand_ins: Sequence[HandIn], syllabus: Syllabus, seconds: float | None) -> Grading:
    families = syllabus.families

    @cache
    def is_changed(lesson: str, program: Program) -> bool:
        return not is_unchanged(program, families[lesson].starter)

    def attempts(lesson: str, work: Work) -> list[SavedRepair]:
        distinct: dict[Program, SavedRepair] = {}
        for repair in sorted(work.repairs, key=lambda repair: repair.last_resort):
            is_wanted = distinct or not repair.last_resort
            if is_wanted and not repair.as_given and is_changed(lesson, repair.program):
                distinct.setdefault(repair.program, repair)
        return list(distinct.values())

    def job(lesson: str, repairs: list[SavedRepair]) -> tuple[str, tuple[Program, ...]]:
        return lesson, tuple(repair.program for repair in repairs[:MOST_REPAIRS])

    jobs = {
        job(lesson, repairs): None
        for hand_in in hand_ins
        for lesson, work in hand_in.work.items()
        if (repairs := attempts(lesson, work))
    }
    begun = {lesson for lesson, _ in jobs}.union(
        syllabus.assigned, *(hand_in.standings.keys() & hand_in.work for hand_in in hand_ins)
    )
    judges = {name: judge_for(family) for name, family in families.items() if name in begun}
    judged = in_parallel(lambda job: _until_one_passes(judges[job[0]], job[1], seconds), jobs)
    verdicts = dict(zip(jobs, judged, strict=True))

    def grade(hand_in: HandIn, lesson: str) -> Grade:
        learner, standing = hand_in.learner, hand_in.standings.get(lesson)
        if (work := hand_in.work.get(lesson)) is None:
            notes = ["No readable work on this lesson was handed in."]
            return Grade(learner, lesson, "missing", tuple(notes), standing=standing)
        if lesson not in families:
            notes = [f"{_named(work.files)}: the lesson is unknown here. Give it with --lessons."]
            return Grade(learner, lesson, "problem", tuple(notes))
        repairs, notes = attempts(lesson, work), work.notes[:_MOST_NAMED]
        if not work.repairs:
            return Grade(learner, lesson, "problem", tuple(notes), standing=standing)
        if not repairs:
            told = f"Not attempted: the repair is still the broken code in {_named(work.files)}."
            verdict = Verdict("not attempted", told)
            return Grade(learner, lesson, verdict.status, tuple(notes), verdict, None, standing)
        tried = zip(verdicts[job(lesson, repairs)], repairs, strict=False)
        verdict, repair = max(tried, key=lambda pair: pair[0].passed)
        notes += [*filter(None, [repair.note]), *verdict.notes[:_MOST_NAMED]]
        notes += _on_choice(work, repair, len(repairs), verdict.passed)
        return Grade(learner, lesson, verdict.status, tuple(notes), verdict, repair, standing)

    place = {name: number for number, name in enumerate(families)}
    grades: dict[str, dict[str | None, Grade]] = {}
    for hand_in in hand_ins:
        lessons = sorted({*hand_in.work, *syllabus.assigned}, key=lambda n: (place.get(n, -1), n))
        row = grades[hand_in.learner] = {lesson: grade(hand_in, lesson) for lesson in lessons}
        if hand_in.problems:
            row[None] = Grade(hand_in.learner, None, "problem", tuple(hand_in.problems))
    return Grading(grades, judges, {one.learner: one.remarks for one in hand_ins})


def _until_one_passes(
    judge: Judge, programs: Sequence[Program], seconds: float | None
) -> list[Verdict]:
    verdicts = []
    for program in programs:
        verdicts.append(_judge(judge, program, seconds))
        if verdicts[-1].passed:
            break
    return verdicts


def _judge(judge: Judge, program: Program, seconds: float | None) -> Verdict:
    try:
        return judge.verdict(program, judge.family.contract.limits.with_seconds(seconds))
    except InputError:  # The lesson or the machine is at fault, and no result can be trusted.
        raise
    except Exception as error:  # One learner's oddity must not cost the others their results.
        told = f"The code could not be judged: it made the judge raise {type(error).__name__}."
        return Verdict("failed", told, behaviour="not judged")


def _on_choice(work: Work, used: SavedRepair, distinct: int, passed: bool) -> list[str]:
    count = sum(not repair.last_resort for repair in work.repairs)
    if len(work.files) == 1 and count == 1:
        return []
    found = f"Found {count} repair{'s' * (count != 1)} in {_named(work.files)}."
    if distinct > MOST_REPAIRS:
        found += f" Only {MOST_REPAIRS} of the {distinct} different ones were judged."
    which = "One that passes counts, so this" if passed else "None passes, and this"
    return [f"{found} {which} result is for {used.place}."]


def _named(files: Sequence[str]) -> str:
    more = len(files) - _MOST_NAMED
    return ", ".join(files[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
