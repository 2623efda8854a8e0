"""A verdict, with the code that it is about."""

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.diffs import hunks
from failuremap.model import Program, Result, Verdict, wording
from failuremap.views import results
from failuremap.views.code import changes_to

_HEADLINES = {
    "passed": (True, "Passed."),
    "failed": (False, "Not yet."),
    "differs": (None, "It differs from the fixed code."),
    "not attempted": (None, "Repair not attempted."),
}


def verdict(found: Verdict) -> Markup:
    """The answer and its proof stand in colour; what else there is to know follows, plainly."""
    body = [h.paragraph(wording.lead(found))]
    if proof := found.counterexample:
        remarks = (h.join([results.sentence(text), " "]) for text in wording.remarks(found))
        body += [h.paragraph(_beyond_the_table(proof)), results.evidence(proof, "Yours")]
        body.append(h.paragraph(*remarks))
    return h.join(
        [
            results.answer(*_HEADLINES[found.status], *body),
            results.warnings(*found.notes),
            results.output("Error", "" if proof and proof.check.test else found.traceback),
            results.output("Your code printed", found.printed),
            results.output("Its log", "" if found.passed else found.logged),
            h.EMPTY if found.passed else results.changes(found.changes, "Your repair"),
            _judged_code(found),
        ]
    )


def as_text(found: Verdict) -> str:
    return f"{found.status}: {found.reason}"


def _beyond_the_table(proof: Result) -> str:
    """What is wrong, where the input and the two results would not show it."""
    check, outcome = proof.check, proof.outcome
    if check.test:
        return f"The code {outcome.told}"
    if check.args is None or outcome.gives(check.expected) or outcome.value == check.expected:
        return wording.explain_failure(proof)
    return f"The code {outcome.fault.message}" if outcome.fault else ""


def _judged_code(found: Verdict) -> Markup:
    program, starter = found.program, found.starter
    if not (program and starter):
        return h.EMPTY
    if program.is_cell:
        what = "this code, as it was last run"
    else:
        what = f"your files, as they were saved: {', '.join(program.files_unlike(starter))}"
    summary = h.faint(f"This verdict is about {what} ({_extent(starter, program)})")
    return h.paragraph(h.folded(summary, changes_to(starter, program, brief=True)))


def _extent(old: Program, new: Program) -> str:
    count = sum(
        max(old_end - old_start, new_end - new_start)
        for name in new.files_unlike(old)
        for kind, old_start, old_end, new_start, new_end in hunks(
            old.files.get(name, ""), new.files.get(name, "")
        )
        if kind != "equal"
    )
    return f"{count} line{'s' * (count != 1)} changed"
