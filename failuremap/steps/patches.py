"""Review several patches, of which any number may be right."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from failuremap.core.tables import Table
from failuremap.core.values import Args
from failuremap.model import Program
from failuremap.model.edits import Edit, apply_edits
from failuremap.steps.answers import Feedback
from failuremap.steps.evidence import check_of_input
from failuremap.steps.step import Prose, Step, index_of, letter


class PatchTable(Table):
    note: Prose
    right: bool
    why: Prose
    edits: Annotated[list[Edit], Field(min_length=1)]


@dataclass(frozen=True)
class Patch:
    note: str
    program: Program
    right: bool
    why: str


class PatchesStep(Step[tuple[Patch, ...]]):
    name = "patches"
    heading = "Review the patches"
    skill = "review"
    schema = Annotated[list[PatchTable], Field(min_length=2, max_length=8)]
    actions = ("review_patch",)
    events = ("patches",)
    guidance = {
        "default": (
            "Several patches have come in. All may be right, or none. To reject one, give an "
            "input that it gets wrong; to approve one, give an input that it fixes."
        ),
    }

    @staticmethod
    def load(table: list[PatchTable], broken: Program, path: Path) -> tuple[Patch, ...]:
        return tuple(
            Patch(
                one.note, apply_edits(one.edits, broken, f"{path}: patch {n}"), one.right, one.why
            )
            for n, one in enumerate(table, 1)
        )

    def review_patch(self, patch: str, *args: Any, approve: bool) -> Feedback:
        """Approve or reject one of the patches, named by its letter, with an input as evidence."""
        index = index_of(patch, len(self.table), "a patch")
        feedback = self._assess(index, args, approve)
        details = {"number": index + 1, "approve": bool(approve)}
        return self.lesson.answered(
            "patches", feedback, self.judge.check_of("", args).call, **details
        )

    def _assess(self, index: int, args: Args, approve: bool) -> Feedback:
        patch, name = self.table[index], f"patch {letter(index)}"
        check = check_of_input(self.judge, args)
        if isinstance(check, Feedback):
            return check
        (result,) = self.judge.run(patch.program, [check])

        def said(status: str, headline: str, detail: str = "") -> Feedback:
            return Feedback(status, status == "proved", headline, detail, result, "patch")

        if not result.passed:
            if approve:
                return said("wrongly approved", f"You approved {name}, but it fails on your input.")
            return said("proved", f"Rejected {name}, with proof.", patch.why)
        if not approve:
            return said(
                "not proved", f"That input proves nothing against {name}: it gets it right."
            )
        if self.judge.run(self.family.starter, [check])[0].passed:
            detail = "The broken code gets it right too. Give an input that the patch fixes."
            return said("not proved", f"That input says nothing for {name}.", detail)
        if patch.right:
            return said("proved", f"Approved {name}, rightly.", patch.why)
        detail = "One good result cannot show that code is right. Find an input that it gets wrong."
        return said("wrongly approved", f"Your input is fixed, but {name} is wrong.", detail)

    def complaints(self) -> Iterator[str]:
        for index, patch in enumerate(self.table):
            verdict = self.judge.verdict(patch.program, self.judge.own_limits)
            if verdict.passed != patch.right or verdict.fault:
                yield (
                    f"patches: {letter(index)} has `right = {str(patch.right).lower()}`, and its "
                    f"verdict is: {verdict.reason} Correct the patch, or `right`."
                )

    def solution(self) -> str:
        return "\n".join(
            f"{'Approve' if patch.right else 'Reject'} {letter(index)}. {patch.why}"
            for index, patch in enumerate(self.table)
        )
