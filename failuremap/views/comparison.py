"""The versions side by side."""

from markupsafe import Markup

from failuremap.diffs import faulty_lines
from failuremap.judging.bench import Bench, changes_between
from failuremap.lesson.answers import Comparison
from failuremap.model import Result
from failuremap.views import html as h
from failuremap.views import results
from failuremap.views.code import listing


def programs(sources: dict[str, str], fixed_instead: Markup | None = None) -> Markup:
    """Broken is marked where it differs from the attempt or the fix; the rest, from broken."""
    broken = sources["broken"]

    def column(name: str, source: str) -> Markup:
        others = [sources["attempt"], sources["fixed"]] if name == "broken" else [broken]
        marked = {line for other in others for line in faulty_lines(source, other)}
        code = listing(source, marked, narrow=True)
        hidden = name == "fixed" and fixed_instead is not None
        return h.join([h.strong(name.title()), fixed_instead or h.EMPTY if hidden else code])

    return h.columns(*(column(name, source) for name, source in sources.items()))


def fixed_behind_a_click(sources: dict[str, str]) -> Markup:
    code = listing(sources["fixed"], faulty_lines(sources["fixed"], sources["broken"]), narrow=True)
    return h.folded("Show the fixed code", code)


def outcomes(bench: Bench, comparison: Comparison) -> Markup:
    found, judged = comparison.results, comparison.judged
    short = all(len(result.outcome.brief) <= 10 for column in found.values() for result in column)
    width = f"width:{46 if short else 30}%"
    head = [h.cell("Check and input", name="th", style=width), h.cell("Expected", name="th")]
    for name, column in found.items():
        score = f" {sum(result.passed for result in column)}/{len(column)}" if judged else ""
        head.append(h.cell(name.title(), h.faint(score), name="th"))
    rows = [head]
    for row in zip(*found.values(), strict=True):
        check = row[0].check
        described = results.given(bench, check, in_a_list=True)
        expected = results.value(check.expected) if judged else h.faint("none")
        rows.append([h.cell(described), h.cell(expected), *(_outcome(r, judged) for r in row)])
    summaries = [
        results.changes(changes_between(found["broken"], found[name]), subject)
        for name, subject in (("attempt", "The attempt"), ("yours", "Your repair"))
        if name in found and len(found[name]) > 1
    ]
    summary = h.columns(*summaries) if summaries else h.EMPTY
    return h.join(
        [results.warnings(comparison.note), summary, h.table(rows), _own_output(comparison)]
    )


def _outcome(result: Result, judged: bool) -> Markup:
    if not judged:
        return h.cell(h.mono(result.outcome.brief[:600]))
    sign, style = ("✓ ", "") if result.passed else ("✗ ", h.tint(h.RED, 0.1))
    return h.cell(h.strong(sign), results.actual(result), style=style)


def _own_output(comparison: Comparison) -> Markup:
    """Why the learner's code gave no result, and what it printed, on the first such check."""
    for result in comparison.results.get("yours", ()):
        fault, printed = result.outcome.fault, result.outcome.printed
        if fault or printed:
            label = result.check.label
            told = h.paragraph(f"On “{label}”, your code {fault.message}") if fault else h.EMPTY
            return h.join([told, results.output(f"On “{label}”, your code printed", printed)])
    return h.EMPTY


def as_text(comparison: Comparison) -> str:
    lines = []
    for name, column in comparison.results.items():
        lines.append(f"{name}: passes {sum(result.passed for result in column)} of {len(column)}")
        lines += [f"  {r.check.label}: {r.outcome.brief[:200]}" for r in column if not r.passed]
    return "\n".join(lines)
