"""Review: approve or reject the attempt, with an input as evidence."""

from typing import Any

from failuremap.core.values import Args
from failuremap.judge.judge import Judge, changes_between
from failuremap.model import Check
from failuremap.steps.answers import Feedback
from failuremap.steps.evidence import check_of_input, is_reported, run_version
from failuremap.steps.step import Step


class ReviewStep(Step[None]):
    name = "review"
    heading = "Review the patch"
    actions = ("review",)
    events = ("review",)
    guidance = {
        "snippet": (
            "Someone has proposed a patch, the *attempt*. Write a few lines of Python that support "
            "your decision, then approve or reject it."
        ),
        "first": (
            "Someone has proposed a *patch*: lines marked − go, and lines marked + arrive. This "
            "workbook calls it the **attempt**. Would you accept it? An opinion is not enough. "
            "Put an input in the box that supports your decision, then approve or reject."
        ),
        "easy": (
            "Someone has proposed a patch, the *attempt*. Type an input that supports your "
            "decision, then approve or reject it."
        ),
        "default": ("Approve or reject the attempt, with an input as your evidence."),
    }

    def review(self, *args: Any, approve: bool) -> Feedback:
        """Approve or reject the attempt, with an input as evidence."""
        feedback = _assess(self.judge, approve, args, self.lesson.example.check)
        return self.lesson.answered(
            "review", feedback, answer=self.judge.check_of("", args).call, approve=approve
        )


def _assess(judge: Judge, approve: bool, args: Args, reported: Check) -> Feedback:
    check = check_of_input(judge, args)
    if isinstance(check, Feedback):
        return check
    result = run_version(judge, "attempt", check)
    changes = changes_between(judge.known_results("broken"), judge.known_results("attempt"))
    if result.passed and not approve:
        headline = "That input proves nothing against the patch: it gets it right."
        detail = "Read the changed lines and ask what they assume."
        return Feedback("not proved", False, headline, detail, result, "attempt")
    if result.passed:
        headline = "The patch handles your input, but it should not be merged."
        detail = "One good result cannot show that code is right. Find an input that it gets wrong."
        return Feedback("wrongly approved", False, headline, detail, result, "attempt", changes)
    if approve:
        headline = "You approved the patch, but it fails on your own input."
        return Feedback("wrongly approved", False, headline, "", result, "attempt", changes)
    if is_reported(judge, check, reported):
        detail = (
            "A reviewer brings evidence of their own. Read the changed lines, ask what they "
            "assume, and type an input that breaks that assumption."
        )
        return Feedback("proved", None, "That is the input from the report.", detail)
    detail = (
        "The broken code got this input right, so the patch has made something worse."
        if run_version(judge, "broken", check).passed
        else "The broken code fails on this input as well."
    )
    return Feedback("proved", True, "Rejected, with proof.", detail, result, "attempt", changes)
