"""Judging the inputs and lines that a learner offers as evidence."""

from typing import Any

from failuremap.judging.judge import Judge, changes_between
from failuremap.judging.shrink import size
from failuremap.lesson.answers import Feedback
from failuremap.model import Check, Outcome, Place, Result, Trace
from failuremap.values import Args, same, shorten


def check_of_input(judge: Judge, args: Args) -> Check | Feedback:
    """The input with the reference's answer to it, or why it cannot be used."""
    if objection := judge.objection(args):
        return Feedback("outside contract", False, "That input is outside the contract.", objection)
    outcome = _run(judge, "fixed", judge.check_of("your input", args)).outcome
    if outcome.fault:
        detail = f"Even the reference {outcome.fault.message} Try something smaller."
        return Feedback("outside contract", False, "That input is beyond this lesson.", detail)
    return judge.check_of("your input", args, outcome.value)


def check_of_case(judge: Judge, args: Args, expected: Any) -> Check | Feedback:
    check = check_of_input(judge, args)
    if isinstance(check, Feedback) or judge.result(check, Outcome(expected)).passed:
        return check
    right = check.expected
    detail = f"By the contract, {shorten(check.call, 300)} does not give {expected!r}."
    if type(right) is not type(expected):
        detail += f" The result is of type {type(right).__name__}."
    headline = "The input is valid, but that is not its right result."
    return Feedback("wrong expectation", False, headline, detail + " Go through the rules again.")


def break_it(judge: Judge, args: Args, expected: Any, reported: Check) -> Feedback:
    check = check_of_case(judge, args, expected)
    if isinstance(check, Feedback):
        return check
    result = _run(judge, "broken", check)
    if result.passed:
        headline = "Your result is right, but the broken code gets it right too."
        detail = "What does the reported input have that yours lacks?"
        return Feedback("not exposed", False, headline, detail)
    if _is_reported(args, reported):
        detail = (
            "Your result is right, and the code does fail on it. Now change the input into one "
            "of your own: what can go, or be different, while it still fails?"
        )
        return Feedback("exposed", None, "That is the input from the report.", detail, result)
    smallest = judge.smallest_failure(judge.family.starter, result)
    detail = f"On your input the code {result.outcome.told.rstrip('.')}. "
    if size(smallest.check.args or ()) < size(args):
        detail += "Cut down as far as the workbook can, it still fails:"
    else:
        detail += "The workbook could not make it any smaller."
    return Feedback("exposed", True, "You broke it.", detail, smallest)


def review(judge: Judge, approve: bool, args: Args, reported: Check) -> Feedback:
    check = check_of_input(judge, args)
    if isinstance(check, Feedback):
        return check
    result = _run(judge, "attempt", check)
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
    if _is_reported(args, reported):
        detail = (
            "A reviewer brings evidence of their own. Read the changed lines, ask what they "
            "assume, and type an input that breaks that assumption."
        )
        return Feedback("proved", None, "That is the input from the report.", detail)
    detail = (
        "The broken code got this input right, so the patch has made something worse."
        if _run(judge, "broken", check).passed
        else "The broken code fails on this input as well."
    )
    return Feedback("proved", True, "Rejected, with proof.", detail, result, "attempt", changes)


def steer(trace: Trace, picked: Place, faulty: tuple[Place, ...]) -> str:
    """What to say to someone who has picked a line that is not at fault."""
    has_run = False
    waiting_at: int | None = None  # The depth of the outermost call that stands at the line.
    for depth, lines in trace.statements():
        is_faulty = not lines.isdisjoint(faulty)
        if waiting_at is None or depth <= waiting_at:
            waiting_at = depth if picked in lines else None
        if picked in lines and is_faulty:
            return "Close: it is the right statement. Look at its other lines."
        if waiting_at is not None and is_faulty:
            return "Close: it goes wrong while that line runs. Look inside the function it calls."
        has_run |= picked in lines
    if has_run:
        return (
            "Step on to the first value or turn that the contract would not lead you to expect. "
            "If a wrong value arrives on this line, look at where it was made."
        )
    return "No step of the reported run stops there. Pick a line that the trace marks."


def _is_reported(args: Args, reported: Check) -> bool:
    return reported.args is not None and same(list(args), list(reported.args))


def _run(judge: Judge, role: str, check: Check) -> Result:
    return judge.run(judge.family.versions[role], [check])[0]
