"""Judge every hand-in's saved repairs afresh, with no kernel."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from failuremap.classroom.hand_ins.work import Account, HandIn, SavedRepair, Work
from failuremap.classroom.syllabus import Syllabus
from failuremap.core.errors import InputError
from failuremap.judge.judge import Judge
from failuremap.judge.unchanged import is_unchanged, repair_key
from failuremap.model import Program, Verdict
from failuremap.runner.parallel import in_parallel
from failuremap.workbook.folder import judge_for

MOST_REPAIRS = 20
_MOST_NAMED = 10

Status = Literal["passed", "failed", "differs", "not attempted", "missing", "problem"]


@dataclass(frozen=True)
class Grade:
    """One learner on one lesson. `account` is the learner's own, and decides nothing.

    `recorded` is a fresh verdict on a repair that passed in the notebook, but was not handed in.
    """

    learner: str
    lesson: str | None
    status: Status
    notes: tuple[str, ...] = ()
    verdict: Verdict | None = None
    repair: SavedRepair | None = None
    account: Account | None = None
    recorded: Verdict | None = None

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def reason(self) -> str:
        return " ".join([self.verdict.reason, *self.notes] if self.verdict else self.notes)


@dataclass(frozen=True)
class Grading:
    """`lessons` are those that count, in order. `judges` also has those tried beside them."""

    grades: dict[str, dict[str | None, Grade]]
    hand_ins: dict[str, HandIn]
    lessons: tuple[str, ...] = ()
    judges: dict[str, Judge] = field(default_factory=dict)
    assigned: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[Grade]:
        return (grade for row in self.grades.values() for grade in row.values())

    def on(self, lesson: str) -> list[Grade]:
        return [row[lesson] for row in self.grades.values() if lesson in row]

    def status(self, learner: str, lesson: str) -> Status:
        row = self.grades[learner]
        return row[lesson].status if lesson in row else "missing"

    def passed_by(self, learner: str) -> int:
        return sum(self.status(learner, lesson) == "passed" for lesson in self.lessons)

    def is_extra(self, grade: Grade) -> bool:
        return bool(self.assigned and grade.lesson and grade.lesson not in self.assigned)

    def extras_of(self, learner: str) -> list[Grade]:
        """What was tried without being assigned."""
        return [g for g in self.grades[learner].values() if self.is_extra(g) and g.repair]

    @property
    def untouched(self) -> int:
        """How many more lessons were handed in, but by no one who had begun them."""
        idle = {grade.lesson for grade in self if grade.status == "not attempted"}
        return len(idle - self.judges.keys())


class Grader:
    """It remembers its verdicts, so grading the same work under other names runs nothing."""

    def __init__(self, syllabus: Syllabus, seconds: float | None) -> None:
        self._syllabus, self._seconds = syllabus, seconds
        self._judges: dict[str, Judge] = {}
        self._verdicts: dict[tuple[str, Program], Verdict] = {}
        self._passes: dict[object, Verdict] = {}

    def grade(self, hand_ins: Sequence[HandIn]) -> Grading:
        families = self._syllabus.families
        assigned = self._syllabus.assigned or _handed_out(hand_ins)
        jobs = dict.fromkeys(
            (lesson, programs)
            for hand_in in hand_ins
            for lesson in (*hand_in.work, *hand_in.recorded)
            if (programs := self._to_judge(hand_in, lesson))
        )
        opened = (hand_in.accounts.keys() & hand_in.work for hand_in in hand_ins)
        wanted = {lesson for lesson, _ in jobs}.union(assigned, *opened)
        for lesson in wanted - self._judges.keys():
            self._judges[lesson] = judge_for(families[lesson])
        # An endless loop takes the whole time limit, so the likely ones start first.
        ordered = sorted(jobs, key=lambda job: -sum(one.text.count("while ") for one in job[1]))
        list(in_parallel(lambda job: self._until_one_passes(*job), ordered))
        place = {name: number for number, name in enumerate(dict.fromkeys((*assigned, *families)))}
        grades: dict[str, dict[str | None, Grade]] = {}
        for hand_in in hand_ins:
            learner = hand_in.learner.label
            lessons = {*hand_in.work, *hand_in.recorded, *assigned}
            row = grades[learner] = {
                lesson: self._with_record(self._grade(hand_in, lesson), hand_in)
                for lesson in sorted(lessons, key=lambda name: (place.get(name, -1), name))
            }
            if hand_in.problems:
                row[None] = Grade(learner, None, "problem", tuple(hand_in.problems))
        judges = {name: self._judges[name] for name in place if name in wanted}
        by_label = {hand_in.learner.label: hand_in for hand_in in hand_ins}
        return Grading(grades, by_label, assigned or tuple(judges), judges, assigned)

    def _to_judge(self, hand_in: HandIn, lesson: str) -> tuple[Program, ...]:
        saved = (one.program for one in hand_in.attempts(lesson, self._syllabus)[:MOST_REPAIRS])
        return (*saved, *filter(None, [hand_in.recorded.get(lesson)]))

    def _until_one_passes(self, lesson: str, programs: Sequence[Program]) -> None:
        for program in programs:
            if self._verdict(lesson, program).passed:
                return

    def _verdict(self, lesson: str, program: Program) -> Verdict:
        if (lesson, program) not in self._verdicts:
            judge = self._judges[lesson]
            alike = lesson, repair_key(program, judge.family.starter)
            verdict = self._passes.get(alike) or _judge(judge, program, self._seconds)
            if verdict.passed and not verdict.notes:  # Any other may name a line or a file.
                self._passes[alike] = verdict = replace(verdict, program=program)
            self._verdicts.setdefault((lesson, program), verdict)
        return self._verdicts[lesson, program]

    def _grade(self, hand_in: HandIn, lesson: str) -> Grade:
        blank = Grade(
            hand_in.learner.label, lesson, "problem", account=hand_in.accounts.get(lesson)
        )
        if (work := hand_in.work.get(lesson)) is None:
            told = "No readable work on this lesson was handed in."
            return replace(blank, status="missing", notes=(told,))
        if lesson not in self._syllabus.families:
            told = f"{_named(work.files)}: the lesson is unknown here. Give it with --lessons."
            return replace(blank, notes=(told,))
        repairs, notes = hand_in.attempts(lesson, self._syllabus), work.notes[:_MOST_NAMED]
        if notes and not work.repairs:
            return replace(blank, notes=tuple(notes))
        if not (choice := self._best(lesson, repairs[:MOST_REPAIRS])):
            told = f"Not attempted: the repair is still the broken code in {_named(work.files)}."
            if not work.files:
                told = "Not attempted: the lesson was not edited."
            elif not work.repairs:
                told = f"Not attempted: {_named(work.files)} came without the folder {lesson}."
            verdict = Verdict("not attempted", told)
            return replace(blank, status=verdict.status, notes=tuple(notes), verdict=verdict)
        verdict, repair = choice
        notes += [*filter(None, [repair.note]), *verdict.notes[:_MOST_NAMED]]
        notes += _on_choice(work, repair, len(repairs), verdict.passed)
        return replace(
            blank, status=verdict.status, notes=tuple(notes), verdict=verdict, repair=repair
        )

    def _best(self, lesson: str, repairs: list[SavedRepair]) -> tuple[Verdict, SavedRepair] | None:
        starter, failed = self._syllabus.families[lesson].starter, []
        for repair in repairs:
            verdict = self._verdict(lesson, repair.program)
            if verdict.passed:
                return verdict, repair
            is_idle = verdict.resembles == "broken" and is_unchanged(
                repair.program, starter, ignore_names=True
            )
            if not (is_idle or repair.last_resort):
                failed.append((verdict, repair))
        return failed[0] if failed else None

    def _with_record(self, grade: Grade, hand_in: HandIn) -> Grade:
        if grade.passed or not (grade.lesson and grade.account and grade.account.standing.solved):
            return grade
        told = "The progress file records a pass, but no saved repair passes: was it saved?"
        recorded = None
        if program := hand_in.recorded.get(grade.lesson):
            recorded = self._verdict(grade.lesson, program)
            ending = "passes, but is not counted" if recorded.passed else "fails too"
            told += f" Judged afresh, the recorded repair {ending}."
        return replace(grade, notes=(*grade.notes, told), recorded=recorded)


def _handed_out(hand_ins: Sequence[HandIn]) -> tuple[str, ...]:
    """The lessons of the workshop folder that most of the class has handed back, if any."""
    present = [hand_in for hand_in in hand_ins if not hand_in.learner.absent]
    lists = Counter(hand_in.listed for hand_in in present if hand_in.listed)
    return next((listed for listed, count in lists.items() if 2 * count > len(present)), ())


def _judge(judge: Judge, program: Program, seconds: float | None) -> Verdict:
    try:
        return judge.verdict(program, judge.family.contract.limits.with_seconds(seconds))
    except InputError:  # The lesson or the machine is at fault, and no result can be trusted.
        raise
    except Exception as error:  # One learner's oddity must not cost the others their results.
        told = f"The code could not be judged: it made the judge raise {type(error).__name__}."
        return Verdict("failed", told, behaviour="not judged")


def _on_choice(work: Work, used: SavedRepair, distinct: int, passed: bool) -> list[str]:
    count = len({repair.program for repair in work.repairs if not repair.last_resort})
    if count == 1:
        return []
    found = f"Found {count} repairs in {_named(work.files)}."
    if distinct > MOST_REPAIRS:
        found += f" Only {MOST_REPAIRS} of the {distinct} different ones were judged."
    which = "One that passes counts, so this" if passed else "None passes, and this"
    return [f"{found} {which} result is for {used.place}."]


def _named(files: Sequence[str]) -> str:
    more = len(files) - _MOST_NAMED
    return ", ".join(files[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
