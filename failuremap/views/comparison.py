"""The versions side by side."""

from markupsafe import Markup

from failuremap.diffs import faulty_lines
from failuremap.judging.judge import changes_between
from failuremap.lesson.answers import Comparison
from failuremap.model import Program, Result
from failuremap.views import html as h
from failuremap.views import results
from failuremap.views.code import file_title, listing


def programs(versions: dict[str, Program], fixed_instead: Markup | None = None) -> Markup:
    """While the fix is hidden, so is which files and lines it changes."""
    open_ones = {n: p.shown for n, p in versions.items() if n != "fixed" or fixed_instead is None}

    def column(name: str) -> Markup:
        code = _files_of(name, open_ones) if name in open_ones else fixed_instead or h.EMPTY
        return h.join([h.strong(name.title()), _release(versions[name]), code])

    return h.columns(*map(column, versions))


def fixed_behind_a_click(versions: dict[str, Program]) -> Markup:
    pair = {role: versions[role].shown for role in ("broken", "fixed")}
    return h.folded("Show the fixed code", _files_of("fixed", pair))


def _release(program: Program) -> Markup:
    return h.faint(f" {program.release}") if program.release else h.EMPTY


def _files_of(name: str, versions: dict[str, Program]) -> Markup:
    """The files in which versions differ. Broken and the rest are marked against each other."""
    program, broken = versions[name], versions["broken"]
    others = [p for n, p in versions.items() if n != "yours"] if name == "broken" else [broken]
    parts = []
    for file in sorted({file for one in versions.values() for file in one.files_unlike(broken)}):
        source = program.files.get(file)
        if source is None:
            parts.append(file_title(program, file, " is not there"))
            continue
        compared = others if program.is_cell or name != "broken" else versions.values()
        marked = {n for other in compared for n in faulty_lines(source, other.files.get(file, ""))}
        if marked or program.is_cell:
            parts += [file_title(program, file), listing(source, marked, narrow=True)]
        else:
            parts.append(file_title(program, file, " is unchanged"))
    return h.join(parts)


def outcomes(comparison: Comparison) -> Markup:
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
        described = results.given(check, in_a_list=True)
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
            label, logged = result.check.label, result.outcome.logged
            told = h.paragraph(f"On “{label}”, your code {fault.message}") if fault else h.EMPTY
            prints = results.output(f"On “{label}”, your code printed", printed)
            return h.join([told, prints, results.output("Its log", logged)])
    return h.EMPTY


def as_text(comparison: Comparison) -> str:
    lines = []
    for name, column in comparison.results.items():
        lines.append(f"{name}: passes {sum(result.passed for result in column)} of {len(column)}")
        lines += [f"  {r.check.label}: {r.outcome.brief[:200]}" for r in column if not r.passed]
    return "\n".join(lines)
