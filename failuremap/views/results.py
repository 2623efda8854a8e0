"""Results of runs: values with their differences marked, and feedback."""

from collections.abc import Iterable

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.text import shorten
from failuremap.model import Changes, Check, Markdown, Result, TestResult
from failuremap.steps.answers import Feedback
from failuremap.steps.guard.strength import Guard
from failuremap.views import shown
from failuremap.views.charts import charts
from failuremap.views.grids import picture

_SIGNS = {True: ("✓ ", h.GREEN), False: ("✗ ", h.RED), None: ("", h.GREY)}


def sentence(text: str) -> Markup:
    """An author's backticks mark code. A record's text is only ever text."""
    return h.with_code(text) if isinstance(text, Markdown) else h.join([text])


def prose(text: str) -> Markup:
    return h.markdown(text) if isinstance(text, Markdown) else h.paragraph(text)


def heading(text: str) -> Markup:
    return h.tag("div", h.strong(text), style="margin-top:12px")


def value(item: object) -> Markup:
    return shown.value(item)


def actual(result: Result, *, in_a_list: bool = False) -> Markup:
    """What the program gave, with what differs from the expected value marked; ‸ is a gap."""
    if result.outcome.fault:
        return h.mono(result.outcome.brief)
    is_right = result.passed or result.right_value
    against = None if is_right else shown.Against(result.check.expected)
    given = shown.value(result.outcome.value, against, in_a_list=in_a_list)
    return h.join([given, h.mono(" (changed its input)") if result.right_value else h.EMPTY])


def expected(result: Result, *, in_a_list: bool = False) -> Markup:
    """A long one is shown, and marked, where the program's result departs from it."""
    right, outcome = result.check.expected, result.outcome
    is_plain = result.passed or outcome.fault or shown.is_brief(right)
    against = None if is_plain else shown.Against(outcome.value, is_wrong=False)
    return shown.value(right, against, in_a_list=in_a_list)


def sign(result: Result) -> Markup:
    mark, colour = _SIGNS[result.passed]
    return h.tag("b", mark.strip(), style=f"color:rgb({colour})")


def given(check: Check, *, in_a_list: bool = False) -> Markup:
    """The call, with its picture beside it where there is room."""
    grid = check.picture
    words = shown.call(check, in_a_list=in_a_list)
    if grid is None:
        return words
    parts = (h.tag("div", words, style="flex:1 1 12em"), picture(grid, small=in_a_list))
    return h.tag("div", *parts, style="display:flex;flex-wrap:wrap;gap:0 12px;max-width:34em")


def evidence(result: Result, who: str, *, with_input: bool = True) -> Markup:
    if result.check.test:
        return _failed_test(result)
    rows = (
        *[("Input", given(result.check))] * with_input,
        ("Expected", expected(result)),
        (h.join([who, " ", sign(result)]), actual(result)),
    )
    cells = ([h.cell(name, name="th", style="width:7em"), h.cell(part)] for name, part in rows)
    return h.join([charts(result, who), h.table(cells)])


def _failed_test(result: Result) -> Markup:
    """pytest's explanation quotes code, so it is marked as a listing."""
    fault = result.outcome.fault
    explanation = h.tag("div", block(fault.traceback if fault else ""), class_="highlight")
    return h.join([h.paragraph(sign(result), " ", h.mono(result.check.test)), explanation])


def changes(found: Changes, subject: str) -> Markup:
    groups = (
        ("fixes", found.fixed),
        ("leaves failing", found.still_failing),
        ("newly breaks", found.newly_broken),
    )
    told = [h.join([h.strong(f"{verb}: "), "; ".join(labels)]) for verb, labels in groups if labels]
    if not told:
        return h.EMPTY
    return h.paragraph(*(h.tag("div", f"{subject} ", line) for line in told))


def output(title: str, text: str) -> Markup:
    if not text:
        return h.EMPTY
    style = f"{h.MONO};max-height:14em;overflow:auto;border:{h.RULE};padding:4px 8px"
    if len(text) > 5_000:  # The end of a log is where things went wrong.
        text = f"{text[:2_000]}\n⋯\n{text[-3_000:]}"
    return h.paragraph(h.strong(title), h.tag("div", text, style=style))


def warnings(*notes: str) -> Markup:
    return h.join(h.box(h.AMBER, h.paragraph("⚠ ", note)) for note in notes if note)


def answer(right: bool | None, headline: str, *body: str) -> Markup:
    mark, colour = _SIGNS[right]
    return h.box(colour, h.paragraph(h.strong(mark + headline)), *body)


def feedback(found: Feedback) -> Markup:
    body = [h.tag("div", h.paragraph(sentence(found.detail)), style="white-space:pre-wrap")]
    if found.evidence:
        body.append(evidence(found.evidence, found.evidence_of.title()))
    if found.changes:
        body.append(changes(found.changes, "The patch"))
    return h.join([answer(found.right, found.headline, *body), warnings(*found.notes)])


def guard(found: Guard) -> Markup:
    parts = [feedback(found.feedback), _tests(found.tests)]
    if found.mutants:
        score = (
            f"They catch {found.caught} of {found.mutants} small wrong changes to the fixed code."
        )
        parts.append(h.paragraph(score))
    return h.join(parts)


def _tests(runs: dict[str, tuple[TestResult, ...]]) -> Markup:
    def ending(tests: tuple[TestResult, ...], name: str) -> Markup:
        test = next((test for test in tests if test.name == name), None)
        if test is None or test.passed is None:
            return h.cell(h.faint("skipped" if test else "not run"))
        if test.passed:
            return h.cell("✓ passes")
        why = h.tag("div", h.mono(shorten(test.message.partition("\n")[0], 160)))
        return h.cell(h.strong("✗ fails"), why, style=h.tint(h.RED, 0.1))

    names = dict.fromkeys(test.name for tests in runs.values() for test in tests)
    head = [h.cell(title.title(), name="th") for title in ("test", *runs)]
    rows = ([h.cell(h.mono(n)), *(ending(tests, n) for tests in runs.values())] for n in names)
    return h.table([head, *rows]) if names else h.EMPTY


def block(text: str, *, from_the_end: bool = False) -> Markup:
    """A reversed column starts out scrolled to its end."""
    style = f"max-height:26em;overflow:auto;border:{h.RULE};padding:4px 8px;margin:6px 0"
    style += ";display:flex;flex-direction:column-reverse" * from_the_end
    return h.tag("div", h.tag("div", text, style=h.MONO), style=style) if text else h.EMPTY


def headed(titles: Iterable[str], rows: Iterable[Iterable[Markup]]) -> Markup:
    head = [h.cell(title, name="th") for title in titles]
    return h.table([head, *rows], style="width:auto;table-layout:auto")
