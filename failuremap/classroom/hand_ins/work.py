"""What a hand-in holds, as data."""

from collections import defaultdict
from dataclasses import dataclass, field

from failuremap.classroom.syllabus import Syllabus
from failuremap.judge.unchanged import is_unchanged
from failuremap.model import Program
from failuremap.workbook.progress import LessonProgress


@dataclass(frozen=True)
class SavedRepair:
    """`cell` is 0 for a script or a folder. `note` is told if this repair decides the result.

    One that is `as_given` was never edited, though the lesson may have changed since. A
    `last_resort` counts only if it passes.
    """

    file: str
    cell: int
    program: Program
    note: str = ""
    as_given: bool = False
    last_resort: bool = False

    @property
    def place(self) -> str:
        return f"cell {self.cell} of {self.file}" if self.cell else self.file


@dataclass
class Work:
    """All that a hand-in has on one lesson.

    In each file, the last repair comes first. `cases` is the code of each guard cell.
    """

    files: list[str] = field(default_factory=list)
    repairs: list[SavedRepair] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    cases: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Learner:
    """`apart` tells namesakes apart. `late` is None if nothing says, and `time` is as it came."""

    name: str
    id: str = ""
    late: bool | None = None
    time: str = ""
    apart: str = ""
    absent: bool = False
    is_draft: bool = False
    matched_by: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.apart})" if self.apart else self.name


@dataclass(frozen=True)
class Account:
    """What the learner's progress file says of one lesson."""

    standing: LessonProgress
    fix_seen: bool

    @property
    def fix_seen_first(self) -> bool:
        standing = self.standing
        return standing.aid == "after seeing the fix" if standing.solved else self.fix_seen


@dataclass
class HandIn:
    """`problems` belong to no lesson. `remarks` are about progress, and affect no verdict.

    `recorded` has the repairs that last passed in the notebook, and `listed` the lessons that
    its workshop folder names.
    """

    learner: Learner
    work: dict[str, Work] = field(default_factory=lambda: defaultdict(Work))
    accounts: dict[str, Account] = field(default_factory=dict)
    recorded: dict[str, Program] = field(default_factory=dict)
    listed: tuple[str, ...] = ()
    problems: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def attempts(self, lesson: str, syllabus: Syllabus) -> list[SavedRepair]:
        """The different repairs that are not the code as it was given."""
        repairs = self.work[lesson].repairs if lesson in self.work else []
        distinct: dict[Program, SavedRepair] = {}
        for repair in sorted(repairs, key=lambda repair: repair.last_resort):
            is_wanted = not repair.as_given and (distinct or not repair.last_resort)
            if is_wanted and not is_unchanged(repair.program, syllabus.families[lesson].starter):
                distinct.setdefault(repair.program, repair)
        return list(distinct.values())
