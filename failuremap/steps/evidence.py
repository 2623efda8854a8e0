"""Judging the inputs that a learner offers as evidence."""

from typing import Any

from failuremap.core.source import normalized
from failuremap.core.text import shorten
from failuremap.core.values import Args, same
from failuremap.judge.judge import Judge
from failuremap.model import Check, Outcome, Result
from failuremap.steps.answers import Feedback


def check_of_input(judge: Judge, args: Args) -> Check | Feedback:
    """The input with the reference's answer to it, or why it cannot be used."""
    if objection := judge.objection(args):
        return Feedback("outside contract", False, "That input is outside the contract.", objection)
    check = judge.check_of("your input", args)
    outcome = run_version(judge, "fixed", check).outcome
    if outcome.fault and check.snippet is not None:
        detail = f"It {outcome.fault.message} If you expect an error, catch it and print its type."
        return Feedback("outside contract", False, "That fails on the fixed code too.", detail)
    if outcome.fault:
        detail = f"Even the reference {outcome.fault.message} Try something smaller."
        return Feedback("outside contract", False, "That input is beyond this lesson.", detail)
    return judge.check_of("your input", args, outcome.value)


def check_of_case(judge: Judge, args: Args, expected: Any) -> Check | Feedback:
    check = check_of_input(judge, args)
    if isinstance(check, Feedback) or check.snippet is not None:  # A snippet states no result.
        return check
    if judge.result(check, Outcome(expected)).passed:
        return check
    right = check.expected
    detail = f"By the contract, {shorten(check.call, 300)} does not give {expected!r}."
    if type(right) is not type(expected):
        detail += f" The result is of type {type(right).__name__}."
    headline = "The input is valid, but that is not its right result."
    return Feedback("wrong expectation", False, headline, detail + " Go through the rules again.")


def is_reported(judge: Judge, check: Check, reported: Check) -> bool:
    if check.snippet is not None:
        return normalized(check.snippet) == normalized(judge.family.snippet)
    if check.test:
        return check.test == reported.test
    return reported.args is not None and same(list(check.args or ()), list(reported.args))


def run_version(judge: Judge, role: str, check: Check) -> Result:
    return judge.run(judge.family.versions[role], [check])[0]
