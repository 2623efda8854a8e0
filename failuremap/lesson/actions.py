"""The one object that a notebook's cells call."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from failuremap.catalog.fingerprint import fingerprint
from failuremap.diffs import lines_of
from failuremap.errors import InputError
from failuremap.execution import CELL_FILE
from failuremap.files import UnreadableText
from failuremap.host import IN_BROWSER
from failuremap.judging.unchanged import is_unchanged
from failuremap.lesson import drafts, exposing, guarding, saved_tests
from failuremap.lesson.answers import Comparison, Divergence, Feedback, Guard
from failuremap.lesson.cells import RepairCells
from failuremap.lesson.divergence import first_difference
from failuremap.lesson.in_kernel import module_of, observe_here
from failuremap.lesson.live import LivePackage
from failuremap.lesson.memory import Memory
from failuremap.lesson.project_folder import ProjectFolder
from failuremap.lesson.skills.actions import SkillActions
from failuremap.library import judge_for
from failuremap.model import Check, Family, Place, Program, Result, Trace, Verdict
from failuremap.runners.parallel import in_parallel
from failuremap.values import LONGEST_TYPED_TEXT, shorten

# Whatever could be typed must fit in the journal, with the call around it.
_LONGEST = LONGEST_TYPED_TEXT + 10


class Lesson(SkillActions):
    """The learner's work is in `cells` or, if the lesson has files, in a folder of `folder`."""

    def __init__(self, family: Family, folder: Path, cells: RepairCells | None = None) -> None:
        self.family = family
        self.folder = folder
        self.judge = judge_for(family)
        self.memory = Memory(family, folder)
        self.hints_shown = min(self.memory.hints, len(family.hints))
        self.verdict: Verdict | None = None
        self.unsaved = ""
        self.after_check: dict[str, Callable[[], None]] = {}
        self.package: LivePackage | None = None
        self._work: RepairCells | ProjectFolder = cells or RepairCells(family)
        self._how_to_repair = "Edit the repair cell, and run it."
        if family.files:
            self._work = project = ProjectFolder(family, folder)
            self._how_to_repair = f"Edit the files in {family.id}/, save them, and check again."
            if IN_BROWSER or not project.path.exists():  # Elsewhere, `start` updates it.
                project.update()
            self.package = project.live()
        self._seen_broken_in = ""
        self._took_a_draft = False
        self._cases: Sequence[Sequence[Any]] = ()
        self._lay_out_skill_steps()

    def __repr__(self) -> str:
        return f"<lesson {self.family.id}>"

    @cached_property
    def example(self) -> Result:
        """The reported failure of the broken code."""
        results = self.judge.run_checks(self.family.starter, self.judge.variants[0])
        if not results:
            raise InputError(f"{self.family.id}: its scripts report no checks.")
        return min(results, key=lambda r: (r.check.label != self.family.example, r.passed))

    @property
    def question(self) -> Check:
        """The input whose result is to be predicted."""
        checks = self.judge.checks(self.judge.variants[0])
        return min(checks, key=lambda check: check.label != self.family.predict)

    @property
    def repair(self) -> Program | None:
        """The learner's program, once it differs from the broken one."""
        program = self._work.read()
        if program is None or is_unchanged(program, self.family.starter):
            return None
        is_old = isinstance(self._work, ProjectFolder) and self._work.is_earlier_starter(program)
        return None if is_old else program

    @property
    def yours(self) -> str | None:
        """The code of `repair`, as one text."""
        return repair.text if (repair := self.repair) else None

    def run(self, *args: Any) -> Any:
        """Run your code on one input, by default the reported one, here in the kernel."""
        case, driver = args or self.example.check.args or (), self.family.contract.driver
        if self.package:
            with self.package.fresh() as module:
                return observe_here(module, driver, case)
        program = self.repair or self.family.starter
        return observe_here(module_of(program, driven=bool(driver)), driver, case)

    def predict(self, value: Any = None, *, raises: str | None = None) -> Feedback:
        """Say what the broken code returns for `question`, or the name of the error it raises."""
        (result,) = self.judge.run(self.family.starter, [self.question])
        outcome = result.outcome
        if raises is None:
            right = outcome.gives(value, self.family.contract.tolerance)
        else:
            right = outcome.fault is not None and raises in (outcome.fault.error, "Exception")
        detail = f"It {outcome.told.rstrip('.')}, " + (
            "as the contract asks. So the fault needs something that this input lacks."
            if result.passed
            else f"and the contract asks for {result.check.expected!r}. The fault shows here too."
        )
        headline = "Well predicted." if right else "The code does something else."
        feedback = Feedback("right" if right else "wrong", right, headline, detail)
        return self._noted("predict", feedback, answer=raises or repr(value))

    def break_it(self, *args: Any, expected: Any) -> Feedback:
        """Offer an input on which the broken code fails, with its right result."""
        feedback = exposing.break_it(self.judge, args, expected, self.example.check)
        call = self.judge.check_of("", args).call
        return self._noted("break", feedback, call, expected=shorten(repr(expected), _LONGEST))

    def trace(self, *args: Any, version: str = "broken") -> Trace:
        """Run one version line by line, on `args` or else on the reported input."""
        return self.trace_on(Check("", args, None) if args else self.example.check, version)

    def trace_on(self, check: Check, version: str) -> Trace:
        program = self._version(version)
        if version == "fixed":
            self.reveal()
        return self.judge.trace(program, check)

    def pick_line(self, number: int, file: str | None = None) -> Feedback:
        """Name the faulty line of the broken code and, in a project, its file."""
        code, faulty = self.family.starter.code, self.family.faulty
        place = Place((file or CELL_FILE).removeprefix(f"{self.family.id}/"), number)
        if place.file not in code:
            raise InputError(f"Name the line's file too: one of {', '.join(code)}.")
        if not 1 <= number <= (lines := len(lines_of(code[place.file]))):
            raise InputError(f"{file or 'The broken code'} has lines 1 to {lines}.")
        if place in faulty:
            feedback = Feedback("right", True, f"Yes: {place} is a place to repair it.")
        else:
            detail = exposing.steer(self.trace(), place, faulty)
            feedback = Feedback("wrong", False, f"The fault is not on {place}.", detail)
        return self._noted(
            "trace", feedback, answer=f"{place.file}:{number}" if file else str(number)
        )

    def review(self, *args: Any, approve: bool) -> Feedback:
        """Approve or reject the attempt, with an input as evidence."""
        feedback = exposing.review(self.judge, approve, args, self.example.check)
        return self._noted(
            "review", feedback, answer=self.judge.check_of("", args).call, approve=approve
        )

    def check(self, source: str | None = None) -> Verdict:
        """Judge the repair cell as it was last run, the saved files, or a program given as text."""
        if source is not None:
            if not isinstance(source, str):
                raise InputError("Call check() with nothing, or with a program's source as text.")
            self._work.give(source)
        self.verdict = None
        try:
            repair = self.repair
        except UnreadableText as error:
            return Verdict("failed", str(error))
        if repair is None:
            self._seen_broken_in = self._place
            verdict = Verdict("not attempted", self._how_to_repair, notes=self._work.notes)
        else:
            verdict = self.judge.verdict(repair)
            notes = self._record(
                "verdict",
                passed=verdict.passed,
                reason=verdict.reason,
                fingerprint=fingerprint(self.family),
                **({"repeat": True} if verdict.passed and self._repeats(repair) else {}),
                **drafts.for_journal(repair, self.family.starter),
            )
            if verdict.passed:
                self._seen_broken_in = ""
            verdict = replace(verdict, notes=verdict.notes + self._work.notes + notes)
        self.verdict = verdict
        for refresh in self.after_check.values():
            refresh()
        return verdict

    @property
    def _edition_warning(self) -> str:
        if not (isinstance(self._work, ProjectFolder) and self._work.is_of_another_edition):
            return ""
        return (
            "Your files are from an earlier edition of the lesson. The hints and the debrief are "
            "about the current one, whose fault may be elsewhere. A right repair of yours passes."
        )

    def hint(self) -> str:
        """The next hint. After the last, the last again."""
        if self.hints_shown < len(self.family.hints):
            self.hints_shown += 1
            self._record("hint", number=self.hints_shown)
        return self.family.hints[self.hints_shown - 1]

    def take_draft(self) -> None:
        """Passing with an earlier repair in hand is no review."""
        self._took_a_draft = True

    def guard(self, cases: Sequence[Sequence[Any]] | None = None) -> Guard:
        """Try regression cases, each a tuple of the arguments and then the right result.

        Without them, try the pytest tests that you have added to a project.
        """
        if cases is None and isinstance(self._work, ProjectFolder):
            guard = guarding.guard_project(self.family, self._work, repaired=bool(self.repair))
            answer = ", ".join(test.name for test in guard.tests.get("fixed", ()))
        else:
            guard = guarding.guard_with_cases(self.judge, [] if cases is None else cases)
            self._cases, answer = guard.cases, repr(cases)
            guard = replace(guard, pytest_source=self._pytest_source(), on_reveal=self.reveal)
        if guard.feedback.right is None:
            return guard
        return replace(guard, feedback=self._noted("guard", guard.feedback, answer=answer))

    def save_tests(self) -> Path:
        """Write the repair as it is now, and the cases last given to `guard`, as a pytest file."""
        if self.family.files:
            raise InputError(f"Your tests are pytest files already, in {self.family.id}/tests/.")
        if not (source := self._pytest_source()):
            raise InputError("There are no valid cases yet.")
        return saved_tests.save_tests(self.folder, self.family.id, source)

    def compare(self, variant: int | None = None) -> Comparison:
        """Run every version on the checks of one variant."""
        variants = self.judge.variants
        number = variants[0] if variant is None else variant
        if number not in variants:
            raise InputError(f"The variants are {', '.join(map(str, variants))}.")
        versions = self._versions()
        runs = in_parallel(lambda one: self.judge.run_checks(one, number), versions.values())
        results = dict(zip(versions, runs, strict=True))
        return Comparison(versions, results, on_reveal=self.reveal)

    def compare_on(self, *args: Any) -> Comparison:
        """Run every version on one input. The fixed version's answer counts as the right one."""
        versions = self._versions()
        outcomes = {n: self.judge.call(p, args) for n, p in versions.items()}
        check = self.judge.check_of("your input", args, outcomes["fixed"].value)
        results: dict[str, tuple[Result, ...]] = {
            name: (self.judge.result(check, outcome),) for name, outcome in outcomes.items()
        }
        if objection := self.judge.objection(args):
            note = (
                f"This input is outside the contract, so no result is right or wrong. {objection}"
            )
            return Comparison(versions, results, False, note, self.reveal)
        return Comparison(versions, results, outcomes["fixed"].fault is None, "", self.reveal)

    def diverge(self, *args: Any) -> Divergence:
        """Trace broken and fixed, and find the step at which they part."""
        return self.diverge_on(Check("", args, None) if args else self.example.check)

    def diverge_on(self, check: Check) -> Divergence:
        self.reveal()
        fixed = self.judge.trace(self.family.versions["fixed"], check)
        broken = self.judge.trace(self.family.starter, check)
        return Divergence(broken, fixed, first_difference(broken, fixed))

    def reveal(self) -> str:
        """The fixed code."""
        self._record("reveal")
        return self.family.versions["fixed"].shown.text

    def debrief(self) -> str:
        """The cause and the repair, in words."""
        self._record("debrief")
        return f"{self.family.cause} {self.family.repair}"

    def _versions(self) -> dict[str, Program]:
        repair = self.repair
        return {**self.family.versions, **({} if repair is None else {"yours": repair})}

    def _version(self, name: str) -> Program:
        versions = self._versions()
        if name == "yours" and name not in versions:
            raise InputError(f"There is no repair yet. {self._how_to_repair}")
        if name not in versions:
            raise InputError("The versions are broken, attempt, fixed and yours.")
        return versions[name]

    def _pytest_source(self) -> str:
        if not self._cases or self.family.files:
            return ""
        program = self.repair or self.family.starter
        return saved_tests.pytest_source(program, self.family.contract, self._cases)

    @property
    def _place(self) -> str:
        return self._work.place if isinstance(self._work, RepairCells) else self.family.id

    def _repeats(self, repair: Program) -> bool:
        """A repair that has passed before is new work only if it was made from the broken code."""
        was_reset = not self.memory.has_passed
        was_undone = bool(self._place) and self._seen_broken_in == self._place
        if (was_reset or was_undone) and not self._took_a_draft:
            return False
        return drafts.passed_before(repair, self.memory.events, self.family.starter)

    def _record(self, event: str, **details: Any) -> tuple[str, ...]:
        self.unsaved = self.memory.record(event, **details)
        return (self.unsaved,) if self.unsaved else ()

    def _noted(self, event: str, feedback: Feedback, answer: str, **details: Any) -> Feedback:
        answer = shorten(answer, _LONGEST)
        notes = self._record(event, passed=bool(feedback.right), answer=answer, **details)
        return replace(feedback, notes=notes)
