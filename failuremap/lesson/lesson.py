"""The one object that a notebook's cells call."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from failuremap.core.errors import InputError
from failuremap.core.files import UnreadableText
from failuremap.core.text import shorten
from failuremap.core.values import LONGEST_TYPED_TEXT
from failuremap.lesson import drafts
from failuremap.lesson.cell_workspace import CellWorkspace
from failuremap.lesson.folder_workspace import FolderWorkspace
from failuremap.lesson.history import LessonHistory
from failuremap.lesson.in_kernel import observe_here
from failuremap.lesson.workspace import Workspace
from failuremap.model import Family, Program, Result, Verdict
from failuremap.model.hashes import checks_hash
from failuremap.steps import STEP_OF_ACTION, STEPS
from failuremap.steps.answers import Feedback
from failuremap.steps.repair import RepairStep
from failuremap.steps.step import Step
from failuremap.workbook.folder import judge_for

Kind = TypeVar("Kind", bound=Step[Any])

# Whatever could be typed must fit in the journal, with the call around it.
_LONGEST = LONGEST_TYPED_TEXT + 10


class Lesson:
    """It has what all steps share. A step's own `actions`, such as `predict`, are passed on."""

    def __init__(self, family: Family, folder: Path) -> None:
        self.family, self.folder, self.own_folder = family, folder, folder / family.id
        self.judge = judge_for(family)
        self.history = LessonHistory(family, folder)
        self.workspace: Workspace = (
            FolderWorkspace(family, folder) if family.files else CellWorkspace(family)
        )
        self.verdict: Verdict | None = None
        self.unsaved = ""
        self.on_change: list[Callable[[], None]] = []
        self.on_close: list[Callable[[], None]] = []
        self._seen_broken_in = ""
        self._took_a_draft = False
        self._steps: dict[str, Any] = {n: step(self.judge, self) for n, step in STEPS.items()}
        for name in family.steps:
            with suppress(InputError, OSError):  # The step's view tries again, and says why.
                self._steps[name].lay_out()

    def __repr__(self) -> str:
        return f"<lesson {self.family.id}>"

    def __getattr__(self, name: str) -> Any:
        if name not in STEP_OF_ACTION:
            raise AttributeError(f"A lesson has no attribute {name!r}.", name=name, obj=self)
        return getattr(self.step(STEP_OF_ACTION[name]), name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *STEP_OF_ACTION]

    def step(self, kind: type[Kind]) -> Kind:
        step: Kind = self._steps[kind.name]
        return step

    @cached_property
    def example(self) -> Result:
        """The reported failure of the broken code."""
        results = self.judge.run_checks(self.family.starter, self.judge.variants[0])
        if not results:
            raise InputError(f"{self.family.id}: its scripts report no checks.")
        return min(results, key=lambda r: (r.check.label != self.family.example, r.passed))

    @cached_property
    def reported(self) -> Result:
        """The same failure as the learner meets it: on the ticket's snippet, if there is one."""
        if not self.family.snippet:
            return self.example
        return self.judge.run(self.family.starter, [self.judge.report])[0]

    @property
    def repair(self) -> Program | None:
        """The learner's program, once it differs from the broken one."""
        return self.workspace.repair()

    @property
    def readable_repair(self) -> Program | None:
        with suppress(InputError):
            return self.repair
        return None

    @property
    def versions(self) -> dict[str, Program]:
        repair = self.repair
        return {**self.family.versions, **({} if repair is None else {"yours": repair})}

    def version(self, name: str) -> Program:
        versions = self.versions
        if name == "yours" and name not in versions:
            raise InputError(f"There is no repair yet. {self.workspace.how_to_repair}")
        if name not in versions:
            raise InputError(f"The versions are {', '.join(self.family.versions)} and yours.")
        return versions[name]

    def run(self, *args: Any) -> Any:
        """Run your code on one input, by default the reported one, here in the kernel."""
        if self.family.contract.has_only_tests:
            raise InputError(
                "This lesson has no driver. Import its package in a cell, and call that."
            )
        case = args or self.example.check.args or ()
        with self.workspace.imported() as module:
            return observe_here(module, self.family.contract.driver, case)

    def check(self, source: str | None = None) -> Verdict:
        """Judge the repair cell as it was last run, the saved files, or a program given as text."""
        if source is not None:
            if not isinstance(source, str):
                raise InputError("Call check() with nothing, or with a program's source as text.")
            self.workspace.give(source)
        self.verdict = None
        self.verdict = self._judge_repair()
        self.announce_change()
        return self.verdict

    def announce_change(self) -> None:
        """The repair or its verdict may be another one now."""
        for observer in self.on_change:
            observer()

    def close(self) -> None:
        """The lesson was opened again, so this object no longer hears of the repair."""
        for observer in self.on_close:
            observer()

    def _judge_repair(self) -> Verdict:
        try:
            repair = self.repair
        except UnreadableText as error:
            return Verdict("failed", str(error))
        if repair is None:
            self._seen_broken_in = self.workspace.place
            verdict = Verdict(
                "not attempted", self.workspace.how_to_repair, notes=self.workspace.notes
            )
        else:
            self.judge.set_aside = self.step(RepairStep).inputs_set_aside
            verdict = self.judge.verdict(repair)
            notes = self.record(
                "verdict",
                passed=verdict.passed,
                reason=verdict.reason,
                fingerprint=checks_hash(self.family),
                **({"repeat": True} if verdict.passed and self._repeats(repair) else {}),
                **drafts.for_journal(repair, self.family.starter),
            )
            if verdict.passed:
                self._seen_broken_in = ""
            verdict = replace(verdict, notes=verdict.notes + self.workspace.notes + notes)
        return verdict

    def reveal(self) -> str:
        """The fixed code."""
        self.record("reveal")
        return self.family.versions["fixed"].shown.text

    def take_draft(self) -> None:
        """Passing with an earlier repair in hand is no review."""
        self._took_a_draft = True

    def record(self, event: str, **details: Any) -> tuple[str, ...]:
        """Add to the learner's progress. The answer is a note, if that could not be saved."""
        self.unsaved = self.history.record(event, **details)
        return (self.unsaved,) if self.unsaved else ()

    def answered(self, event: str, feedback: Feedback, answer: str, **details: Any) -> Feedback:
        """Record an answer to a step."""
        texts = {key: shorten(text, _LONGEST) for key, text in details.items() if type(text) is str}
        details |= texts | {"passed": bool(feedback.right), "answer": shorten(answer, _LONGEST)}
        return replace(feedback, notes=feedback.notes + self.record(event, **details))

    def _repeats(self, repair: Program) -> bool:
        """A repair that has passed before is new work only if it was made from the broken code."""
        was_reset = not self.history.has_passed
        was_undone = bool(self.workspace.place) and self._seen_broken_in == self.workspace.place
        if (was_reset or was_undone) and not self._took_a_draft:
            return False
        return drafts.passed_before(repair, self.history.events, self.family.starter)
