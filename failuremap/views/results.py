"""Results of runs: values with their differences marked, feedback and verdicts."""

from difflib import SequenceMatcher

from markupsafe import Markup

from failuremap.judging.bench import Bench, explain_failure
from failuremap.lesson.answers import Feedback, Guard
from failuremap.model import Changes, Check, Family, Result, Verdict
from failuremap.values import shorten
from failuremap.views import html as h
from failuremap.views.code import patch
from failuremap.views.grids import picture

_LONGEST_VALUE = 600
_MARK = f"{h.tint(h.RED, 0.3)};color:inherit;font-weight:bold;text-decoration:underline"
_SIGNS = {True: ("✓ ", h.GREEN), False: ("✗ ", h.RED), None: ("", h.GREY)}


def sentence(family: Family, text: str) -> Markup:
    """An author's backticks mark code. A record's text is only ever text."""
    return h.join([text]) if family.records else h.with_code(text)


def value(item: object) -> Markup:
    return h.mono(shorten(repr(item), _LONGEST_VALUE))


def actual(result: Result) -> Markup:
    """What the program gave, with what differs from the expected value marked; ‸ is a gap."""
    text = shorten(result.outcome.brief, _LONGEST_VALUE)
    if result.passed or result.outcome.fault:
        return h.mono(text)
    if result.outcome.changed_input and result.outcome.gives(result.check.expected):
        return h.mono(text, " (changed its input)")
    expected = shorten(repr(result.check.expected), _LONGEST_VALUE)
    matcher = SequenceMatcher(None, expected, text, autojunk=False)
    if matcher.ratio() < 0.5:
        return h.mono(h.tag("mark", text, style=_MARK))
    return h.mono(
        *(
            text[start:end]
            if kind == "equal"
            else h.tag("mark", text[start:end] or "‸", style=_MARK)
            for kind, _, _, start, end in matcher.get_opcodes()
        )
    )


def given(bench: Bench, check: Check, *, in_a_list: bool = False) -> Markup:
    """The call, with its picture beside it where there is room."""
    grid = None if check.args is None else bench.picture(check.args)
    call = h.mono(shorten(check.call or check.label, 2 * _LONGEST_VALUE))
    words = h.join([h.tag("div", h.strong(check.label)), call]) if in_a_list else call
    if grid is None:
        return words
    parts = (h.tag("div", words, style="flex:1 1 12em"), picture(grid, small=in_a_list))
    return h.tag("div", *parts, style="display:flex;flex-wrap:wrap;gap:0 12px;max-width:46em")


def evidence(bench: Bench, result: Result, who: str) -> Markup:
    rows = (
        ("Input", given(bench, result.check)),
        ("Expected", value(result.check.expected)),
        (who, h.join([_SIGNS[result.passed][0], actual(result)])),
    )
    cells = ([h.cell(name, name="th", style="width:7em"), h.cell(shown)] for name, shown in rows)
    return h.table(cells)


def changes(found: Changes, subject: str) -> Markup:
    groups = (
        ("fixes", found.fixed),
        ("leaves failing", found.still_failing),
        ("newly breaks", found.newly_broken),
    )
    if not any(labels for _, labels in groups):
        return h.EMPTY
    lines = (
        h.tag("div", h.strong(f"{subject} {verb}: "), "; ".join(labels) or h.faint("nothing"))
        for verb, labels in groups
    )
    return h.paragraph(*lines)


def output(title: str, text: str) -> Markup:
    if not text:
        return h.EMPTY
    style = f"{h.MONO};max-height:14em;overflow:auto;border:{h.RULE};padding:4px 8px"
    return h.paragraph(h.strong(title), h.tag("div", shorten(text, 5_000), style=style))


def warnings(*notes: str) -> Markup:
    return h.join(h.box(h.AMBER, h.paragraph("⚠ ", note)) for note in notes if note)


def _answer(right: bool | None, headline: str, *body: str) -> Markup:
    sign, colour = _SIGNS[right]
    return h.box(colour, h.paragraph(h.strong(sign + headline)), *body)


def feedback(bench: Bench, answer: Feedback) -> Markup:
    body = [h.paragraph(answer.detail)]
    if answer.evidence:
        body.append(evidence(bench, answer.evidence, answer.evidence_of.title()))
    if answer.changes:
        body.append(changes(answer.changes, "The patch"))
    return h.join([_answer(answer.right, answer.headline, *body), warnings(*answer.notes)])


def verdict(bench: Bench, found: Verdict) -> Markup:
    right, headline = {
        "passed": (True, "Passed."),
        "failed": (False, "Not yet."),
        "not attempted": (None, "Repair not attempted."),
    }[found.status]
    body = [h.paragraph(found.reason)]
    proof = found.counterexample
    if proof and explain_failure(proof) in found.reason:
        # The table says what that sentence says, so only the words around it remain.
        before, _, after = found.reason.partition(explain_failure(proof))
        fault = proof.outcome.fault
        body = [
            h.paragraph(before, f"The code {fault.message}" if fault else ""),
            evidence(bench, proof, "Yours"),
            h.paragraph(sentence(bench.family, after)),
        ]
    if not found.passed:
        body.append(changes(found.changes, "Your repair"))
    body += [output("Your code printed", found.printed), output("Error", found.traceback)]
    return h.join([_answer(right, headline, *body), warnings(*found.notes)])


def guard(bench: Bench, found: Guard) -> Markup:
    parts = [feedback(bench, found.feedback)]
    if found.mutants:
        score = (
            f"They catch {found.caught} of {found.mutants} small wrong changes to the fixed code."
        )
        parts.append(h.paragraph(score))
    if found.missed:
        missed = patch(bench.family.programs["fixed"], found.missed)
        parts.append(h.folded("One that they miss (this shows the fixed code)", missed))
    return h.join(parts)
