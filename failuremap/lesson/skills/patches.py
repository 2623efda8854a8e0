"""Review several patches, of which any number may be right."""

from collections.abc import Iterator

from failuremap.judging.judge import Judge
from failuremap.lesson.answers import Feedback
from failuremap.lesson.exposing import check_of_input
from failuremap.lesson.skills.step import SkillStep, index_of, letter
from failuremap.values import Args


class PatchesStep(SkillStep):
    name = "patches"

    def __init__(self, judge: Judge) -> None:
        super().__init__(judge)
        self.patches = self.family.skill_steps.patches

    def index(self, given: str) -> int:
        return index_of(given, len(self.patches), "a patch")

    def assess(self, index: int, args: Args, approve: bool) -> Feedback:
        patch, name = self.patches[index], f"patch {letter(index)}"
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
            detail = "The broken code gets it right too. Give an input that the patch mends."
            return said("not proved", f"That input says nothing for {name}.", detail)
        if patch.right:
            return said("proved", f"Approved {name}, rightly.", patch.why)
        detail = "One good result cannot show that code is right. Find an input that it gets wrong."
        return said("wrongly approved", f"Your input is mended, but {name} is wrong.", detail)

    def complaints(self) -> Iterator[str]:
        for index, patch in enumerate(self.patches):
            verdict = self.judge.verdict(patch.program, self.judge.own_limits)
            if verdict.passed != patch.right or verdict.fault:
                yield (
                    f"patches: {letter(index)} has `right = {str(patch.right).lower()}`, and its "
                    f"verdict is: {verdict.reason} Correct the patch, or `right`."
                )

    def solution(self) -> str:
        return "\n".join(
            f"{'Approve' if patch.right else 'Reject'} {letter(index)}. {patch.why}"
            for index, patch in enumerate(self.patches)
        )
