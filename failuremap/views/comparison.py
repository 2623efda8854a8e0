"""The versions side by side: their code, and what they do on the same checks."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.judge.judge import changes_between
from failuremap.model import Program, Result
from failuremap.steps.compare import Comparison
from failuremap.views import results, shown
from failuremap.views.code import changes_to, file_title
from failuremap.views.merged_code import Rest, merged_code

_SUBJECTS = {"attempt": "The attempt", "yours": "Your repair"}


def programs(versions: Mapping[str, Program], rest: Rest, file: str = "") -> Markup:
    """One file, or those in which the versions differ. No other version has a say in the marks."""
    if not versions:
        return h.EMPTY
    first, *others = (program.shown for program in versions.values())
    differing = sorted({name for other in others for name in other.files_unlike(first)})
    files = [file] if file else list(first.files) if first.is_cell else differing
    if not files:
        return h.paragraph(h.faint("No file differs here. Choose another version, or a file."))
    return h.join(_file(versions, name, rest) for name in files)


def scores(comparison: Comparison, names: Collection[str]) -> Markup:
    """How many of the checks each version passes."""
    chips = []
    for name in names if comparison.judged else ():
        column, release = comparison.results[name], comparison.versions[name].release
        passed = sum(result.passed for result in column)
        sign, colour = ("✓", h.GREEN) if passed == len(column) else ("✗", h.RED)
        title = h.strong(f"{sign} {name.title()} {passed}/{len(column)}")
        style = f"{h.tint(colour)};border-radius:6px;padding:2px 10px"
        chips.append(h.tag("div", title, h.faint(f" {release}" * bool(release)), style=style))
    return h.tag("div", *chips, style="display:flex;flex-wrap:wrap;gap:6px;margin:6px 0")


def _file(versions: Mapping[str, Program], name: str, rest: Rest) -> Markup:
    sources = {role.title(): program.shown.files.get(name) for role, program in versions.items()}
    return h.join([file_title(next(iter(versions.values())), name), merged_code(sources, rest)])


def fixed_behind_a_click(versions: Mapping[str, Program]) -> Markup:
    fix = changes_to(versions["broken"], versions["fixed"].shown, brief=True)
    return h.folded("Show the fixed code", fix)


def outcomes(
    comparison: Comparison, names: Collection[str] | None = None, *, brief: bool = False
) -> Markup:
    """The results of the versions named, or of all. `brief` leaves out what would be folded."""
    found = {n: column for n, column in comparison.results.items() if names is None or n in names}
    summaries = [
        results.changes(changes_between(comparison.results["broken"], found[name]), subject)
        for name, subject in _SUBJECTS.items()
        if len(found.get(name, ())) > 1
    ]
    table = _tables(found, comparison.judged, brief) if found else h.EMPTY
    return h.join([results.warnings(comparison.note), table, *summaries, _own_output(found)])


def _tables(found: Mapping[str, tuple[Result, ...]], judged: bool, brief: bool) -> Markup:
    """Where checks take much room, those on which no version fails are folded away."""
    names, rows = [name.title() for name in found], list(zip(*found.values(), strict=True))
    quiet = [row for row in rows if all(result.passed for result in row)]
    checks = [row[0].check for row in rows]
    are_brief = all(shown.is_brief([check.args, check.expected]) for check in checks)
    if are_brief or not 1 < len(quiet) < len(rows):
        return _table(names, rows, judged)
    telling = [row for row in rows if not all(result.passed for result in row)]
    more: str = f"{len(quiet)} more checks, which every version here passes"
    if not brief:
        more = h.folded(more, _table(names, quiet, judged))
    return h.join([_table(names, telling, judged), h.paragraph(more)])


def _table(names: list[str], rows: list[tuple[Result, ...]], judged: bool) -> Markup:
    """A version's column holds only a sign. The values stand beneath, with the whole width."""
    head = [h.cell(name, name="th", style="width:4.2em;text-align:center") for name in names]
    body = [[h.cell("Check", name="th"), *head]]
    for row in rows:
        signs = (_sign(result) if judged else h.cell(style="border:none") for result in row)
        body.append([h.cell(h.strong(row[0].check.label), style="border:none"), *signs])
        given = results.given(row[0].check, in_a_list=True)
        values = _in_a_row(given, _in_a_row(*_results(names, row, judged)))
        body.append([h.cell(values, style="padding-top:0", span=1 + len(names))])
    return h.table(body)


def _sign(result: Result) -> Markup:
    tint = "" if result.passed else h.tint(h.RED, 0.1)
    return h.cell(results.sign(result), style=f"text-align:center;border:none;{tint}")


def _results(names: list[str], row: tuple[Result, ...], judged: bool) -> Iterator[Markup]:
    """The right result, and each other one once, with the versions that gave it."""
    if judged:
        wrong = (result for result in row if not result.passed and not result.outcome.fault)
        yield _labelled("Expected", results.expected(next(wrong, row[0]), in_a_list=True))
    givers = defaultdict(list)
    for name, result in zip(names, row, strict=True):
        if not (judged and result.passed and result.outcome.gives(result.check.expected)):
            unmarked = result if judged else replace(result, passed=True)
            givers[results.actual(unmarked, in_a_list=True)].append(name)
    for value, alike in givers.items():
        yield _labelled(", ".join(alike), value)


def _labelled(label: str, value: Markup) -> Markup:
    return _in_a_row(h.faint(label), value, gap=".5em")


def _in_a_row(*parts: Markup, gap: str = "1.5em") -> Markup:
    """What does not fit goes to the next line."""
    items = (h.tag("div", part, style="min-width:0") for part in parts)
    return h.tag("div", *items, style=f"display:flex;flex-wrap:wrap;gap:0 {gap}")


def _own_output(found: Mapping[str, tuple[Result, ...]]) -> Markup:
    """Why the learner's code gave no result, and what it printed, on the first such check."""
    for result in found.get("yours", ()):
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
