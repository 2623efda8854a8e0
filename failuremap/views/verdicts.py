"""A verdict, with the code that it is about."""

from markupsafe import Markup

from failuremap.model import Verdict, wording
from failuremap.views import html as h
from failuremap.views import results
from failuremap.views.code import changes_to

_HEADLINES = {
    "passed": (True, "Passed."),
    "failed": (False, "Not yet."),
    "not attempted": (None, "Repair not attempted."),
}


def verdict(found: Verdict) -> Markup:
    body = [h.paragraph(wording.lead(found))]
    if proof := found.counterexample:
        fault = proof.outcome.fault
        is_plain = proof.check.args is not None and not proof.outcome.gives(proof.check.expected)
        if is_plain and proof.outcome.value != proof.check.expected:
            body.append(h.paragraph(f"The code {fault.message}" if fault else ""))
        else:  # The table alone would not show what is wrong.
            body.append(h.paragraph(wording.explain_failure(proof)))
        remarks = (h.join([results.sentence(text), " "]) for text in wording.remarks(found))
        body += [results.evidence(proof, "Yours"), h.paragraph(*remarks)]
    if not found.passed:
        body.append(results.changes(found.changes, "Your repair"))
    body += [
        results.output("Your code printed", found.printed),
        results.output("Its log", "" if found.passed else found.logged),
        results.output("Error", found.traceback),
        _judged_code(found),
    ]
    return h.join(
        [results.answer(*_HEADLINES[found.status], *body), results.warnings(*found.notes)]
    )


def as_text(found: Verdict) -> str:
    return f"{found.status}: {found.reason}"


def _judged_code(found: Verdict) -> Markup:
    if not (found.program and found.starter):
        return h.EMPTY
    when = "as it was last run" if found.program.is_cell else "as they were saved"
    what = "this code" if found.program.is_cell else "your files"
    title = h.paragraph(h.strong(f"This verdict is about {what}"), f", {when}:")
    return h.join([title, changes_to(found.starter, found.program)])
