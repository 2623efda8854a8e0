"""A lesson's methods for the steps that teach a skill. Each answer goes into the journal."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from failuremap.errors import InputError
from failuremap.judging.judge import Judge
from failuremap.lesson.answers import Feedback
from failuremap.lesson.memory import Memory
from failuremap.lesson.skills import skill_steps
from failuremap.lesson.skills.bisect import BisectStep
from failuremap.lesson.skills.hypothesis import HypothesisStep
from failuremap.lesson.skills.invariant import InvariantStep, PropertyTrial, source_of
from failuremap.lesson.skills.patches import PatchesStep
from failuremap.lesson.skills.profile import ProfileRow, ProfileStep
from failuremap.lesson.skills.reduce import ReduceStep, as_ranges
from failuremap.lesson.skills.step import SkillStep
from failuremap.model import Family, Program
from failuremap.values import write_args

Kind = TypeVar("Kind", bound=SkillStep)


class SkillActions(ABC):
    family: Family
    folder: Path
    judge: Judge
    memory: Memory

    @property
    @abstractmethod
    def repair(self) -> Program | None: ...

    @abstractmethod
    def _version(self, name: str) -> Program: ...

    @abstractmethod
    def _record(self, event: str, **details: Any) -> tuple[str, ...]: ...

    def reduce(self, keep: str | Path | Iterable[int]) -> Feedback:
        """Try a part of the large file: `"2-40, 97"`, line numbers, or the name of a copy."""
        step = self._skill_step(ReduceStep)
        if not isinstance(keep, str | Path):
            numbers = list(keep) if isinstance(keep, Iterable) else [keep]
            if not all(type(number) is int for number in numbers):
                raise InputError("Give line numbers as whole numbers, or as text: '2-40, 97'.")
            keep = as_ranges(numbers)
        return self._answered("reduce", step.assess(str(keep), self._own_folder), str(keep))

    def probe(self, number: int, prediction: Any) -> Feedback:
        """Say what a probe will give, and run it on the broken code."""
        feedback = self._skill_step(HypothesisStep).probe(number, prediction)
        return self._answered("probe", feedback, repr(prediction), number=number)

    def rule_out(self, explanation: str) -> Feedback:
        """Name, by its letter, an explanation that the probes which you have run contradict."""
        probes_run = {event.number for event in self.memory.answers("probe")}
        feedback = self._skill_step(HypothesisStep).rule_out(explanation, probes_run)
        return self._answered("rule_out", feedback, str(explanation).strip().upper())

    def bisect(self) -> Feedback:
        """Run `git bisect run` with history/check.py as saved. `detail` is what git printed."""
        return self._skill_step(BisectStep).run_saved(self._own_folder)

    def name_commit(self, commit: str) -> Feedback:
        """Name the first bad commit, by the start of its hash."""
        return self._answered("bisect", self._skill_step(BisectStep).assess(commit), str(commit))

    def profile(self, version: str = "broken") -> list[ProfileRow]:
        """Run one version under cProfile at two sizes. The most called function comes first."""
        return self._skill_step(ProfileStep).rows(self._version(version))

    def name_function(self, function: str) -> Feedback:
        """Name the function that makes the work grow, as the profile does."""
        return self._answered("profile", self._skill_step(ProfileStep).assess(function), function)

    def invariant(self, holds: Any) -> PropertyTrial:
        """Try a property, a function or its source, on every version's generated inputs."""
        step, source = self._skill_step(InvariantStep), source_of(holds)
        trial = step.assess(source, self.repair)
        if source.strip() == step.table.starter:
            advice = "As it stands, it catches nothing. Edit the cell above, and run it again."
            return replace(trial, feedback=Feedback("not attempted", None, "Your turn.", advice))
        if (last := self.memory.last("invariant")) and last.answer == source:
            return trial  # Run All is no new answer.
        return replace(trial, feedback=self._answered("invariant", trial.feedback, source))

    def review_patch(self, patch: str, *args: Any, approve: bool) -> Feedback:
        """Approve or reject one of the patches, named by its letter, with an input as evidence."""
        step = self._skill_step(PatchesStep)
        index = step.index(patch)
        feedback = step.assess(index, args, approve)
        details = {"number": index + 1, "approve": bool(approve)}
        return self._answered("patches", feedback, write_args(args), **details)

    @property
    def _own_folder(self) -> Path:
        return self.folder / self.family.id

    @cached_property
    def _skill_steps(self) -> list[SkillStep]:
        return skill_steps(self.judge)

    def _skill_step(self, kind: type[Kind]) -> Kind:
        for step in self._skill_steps:
            if isinstance(step, kind):
                return step
        raise InputError(f"This lesson has no step {kind.name!r}.")

    def _lay_out_skill_steps(self) -> None:
        """The lesson opens whatever goes wrong here: the step itself tries again, and says why."""
        for step in self._skill_steps:
            with suppress(InputError, OSError):
                step.lay_out(self._own_folder)

    def _answered(self, event: str, feedback: Feedback, answer: str, **details: Any) -> Feedback:
        notes = self._record(event, passed=bool(feedback.right), answer=str(answer), **details)
        return replace(feedback, notes=feedback.notes + notes)
