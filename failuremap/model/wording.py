"""The sentences of a verdict. They are made here, and never parsed back."""

import re
from typing import TYPE_CHECKING

from failuremap.core.text import counted, shorten
from failuremap.model.outcome import Fault, Result

if TYPE_CHECKING:
    from failuremap.model.verdict import Evidence, Verdict

_DEPENDS_ON = {
    "earlier calls": "Called on its own it is right, so the result depends on chance or on earlier "
    "calls: look for a global or a default argument that changes.",
    "hash order": "Under another hash seed it gets this right, so the result depends on chance, "
    "or on the order of a set, which changes each time that Python starts.",
}


def reason(verdict: "Verdict") -> str:
    proof = verdict.counterexample
    parts = (lead(verdict), explain_failure(proof) if proof else "", *remarks(verdict))
    return " ".join(filter(None, parts))


def lead(verdict: "Verdict") -> str:
    """What is said before the counterexample, or in its place."""
    if verdict.remark:
        return verdict.remark
    if verdict.fault:
        return f"The code {verdict.fault.message}"
    if verdict.passed:
        return _how_much_passed(verdict.evidence)
    if verdict.status == "differs":
        return (
            "Every fixture passes, but on an input derived from them the code differs from the "
            "record's fixed code. A record has no rule for valid inputs, so this input may be "
            "outside the contract."
        )
    if verdict.fixes_report and verdict.changes.newly_broken:
        broken = verdict.changes.newly_broken
        others = f" and {len(broken) - 1} more" * (len(broken) > 1)
        return f"This mends the report, but breaks {broken[0]!r}{others}, which passed before."
    if verdict.fixes_report and verdict.counterexample and verdict.counterexample.check.test:
        return "This mends the report, but not the whole fault."
    if verdict.evidence.passed_every_check and not verdict.depends_on:
        return "Every written check passes, but another valid input does not."
    return ""


def remarks(verdict: "Verdict") -> list[str]:
    """What is said after the counterexample."""
    found = [_DEPENDS_ON[verdict.depends_on]] if verdict.depends_on else []
    if verdict.resembles == "attempt":
        found += ["This behaves like the known failed repair.", verdict.attempt_fault]
    elif verdict.resembles == "broken":
        found.append("This still behaves like the broken code on every input tried.")
    if verdict.counterexample and verdict.evidence.inputs == "none":
        found.append("Only the record's fixtures were tried.")
    return found


def explain_failure(result: Result) -> str:
    """One sentence or two on a failed check: the call, what was wanted and what happened."""
    check, outcome = result.check, result.outcome
    if check.test:
        return f"In {shorten(check.test, 300)}, the code {outcome.told}"
    if check.python:
        told = f"{shorten(repr(check.expected), 200)}, but the code {outcome.told.rstrip('.')}."
        return re.sub(r"\n+", " ⏎ ", f"{shorten(check.python, 300)} should give {told}")
    if result.right_value:
        return (
            f"On {shorten(check.call, 300)} the code changed its input, which the contract forbids."
        )
    wanted = shorten(repr(check.expected), 200)
    name = f"The check {shorten(check.label, 80)!r}"
    if check.shown:
        name += f", around {shorten(check.shown, 300)},"
    if outcome.gives(check.expected):
        return f"{name} fails although it ends up with {wanted}. Does the code change shared data?"
    if check.call and not check.indirect:
        text = f"{shorten(check.call, 300)} should give {wanted}, but the code {outcome.told}"
    elif outcome.fault:
        text = f"{name} expects {wanted}, but the code {outcome.told}"
    else:
        text = f"{name} expects {wanted}, but got {shorten(outcome.brief, 200)}"
    if outcome.fault:
        return text
    types = " Types count: True is not 1, and 1.0 is not 1." * (outcome.value == check.expected)
    return f"{text}.{types}"


def _how_much_passed(evidence: "Evidence") -> str:
    if evidence.inputs == "tests":
        return f"Passed {counted(evidence.tests, 'test')}. That is evidence, not proof."
    scope = f"the {evidence.variants} variants" if evidence.variants > 1 else "the one variant"
    checks = f"Passed all {evidence.checks} checks of {scope}"
    checks += f" and {counted(evidence.tests, 'test')}" * bool(evidence.tests)
    if evidence.inputs == "none":
        return (
            f"{checks}. Only the record's fixtures decided: no further inputs could be made, "
            "so a wrong repair can pass."
        )
    if evidence.inputs == "derived":
        return (
            f"{checks}, and agreed with the fixed code on {evidence.generated:,} inputs derived "
            "from them. That is evidence, not proof."
        )
    return (
        f"{checks}, and agreed with the reference on {evidence.generated:,} generated inputs. "
        "That is strong evidence, not proof."
    )


def too_slow(what: str, done: int, total: int, seconds: float, allowed: float) -> Fault:
    needed = seconds * total / max(done, 1)
    return Fault(
        "slow",
        f"is too slow, so the check could not finish. It took {seconds:.0f} s for {done:,} of the "
        f"{total:,} {what}. At that rate all would take {needed:,.0f} s, which is "
        f"{needed / allowed:,.1f} times the limit of {allowed:g} s.",
    )
