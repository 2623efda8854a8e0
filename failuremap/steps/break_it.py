"""Break it: find a failing input of your own."""

from typing import Any

from failuremap.core.values import Args
from failuremap.judge.judge import Judge
from failuremap.judge.shrink import size
from failuremap.model import Check
from failuremap.steps.answers import Feedback
from failuremap.steps.evidence import check_of_case, is_reported, run_version
from failuremap.steps.step import CodeCell, Step


class BreakStep(Step[None]):
    name = "break"
    heading = "Break it"
    actions = ("break_it",)
    events = ("break",)
    guidance = {
        "snippet": (
            "Change the report's lines into others that show the fault. What can go, or be "
            "different? They run on the broken code, and the fixed code says what is right."
        ),
        "first": (
            "One report is an anecdote. If you can make the failure happen yourself, you know "
            "what triggers it. Change the input below into one of your own that you expect to "
            "fail, and type the result that the contract asks for. The workbook then cuts your "
            "input down, because a small failure has few places to hide."
        ),
        "easy": (
            "Change the input into one of your own on which the code fails, and give its right "
            "result."
        ),
        "default": ("Find a failing input of your own."),
    }

    def cells(self) -> list[CodeCell]:
        return [self._showing("lesson.show.break_it()")]

    def break_it(self, *args: Any, expected: Any = None) -> Feedback:
        """Offer an input on which the broken code fails, with its right result, or a snippet."""
        feedback = _assess(self.judge, args, expected, self.lesson.example.check)
        call = self.judge.check_of("", args).call
        return self.lesson.answered("break", feedback, call, expected=repr(expected))


def _assess(judge: Judge, args: Args, expected: Any, reported: Check) -> Feedback:
    check = check_of_case(judge, args, expected)
    if isinstance(check, Feedback):
        return check
    result = run_version(judge, "broken", check)
    if result.passed:
        headline = "The broken code gets it right too."
        detail = "What does the reported input have that yours lacks?"
        return Feedback("not exposed", False, headline, detail)
    if is_reported(judge, check, reported):
        detail = (
            "The code does fail on it. Now change the input into one of your own: what can go, "
            "or be different, while it still fails?"
        )
        return Feedback("exposed", None, "That is the input from the report.", detail, result)
    if check.snippet is not None or not judge.search:
        return Feedback("exposed", True, "You broke it.", "", result)
    smallest = judge.search.smallest_failure(judge.family.starter, result)
    detail = f"On your input the code {result.outcome.told.rstrip('.')}. "
    if size(smallest.check.args or ()) < size(args):
        detail += "Cut down as far as the workbook can, it still fails:"
    else:
        detail += "The workbook could not make it any smaller."
    return Feedback("exposed", True, "You broke it.", detail, smallest)
