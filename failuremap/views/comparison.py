"""The versions side by side: their code, and what they do on the same checks."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.values import Opaque
from failuremap.judge.judge import changes_between
from failuremap.model import Program, Result
from failuremap.steps.compare import Comparison
from failuremap.views import results, shown
from failuremap.views.code import changes_to, file_title
from failuremap.views.columns import Rest, columns

_SUBJECTS = {"attempt": "The attempt", "yours": "Your repair"}
_AS_EXPECTED = Opaque("as expected")
_UNBROKEN, _WIDEST_TEXT, _WIDEST_TABLE = 16, 30, 60  # In letters.
_EM_A_LETTER = h.EM_A_LETTER * 13 / 14  # Code is a little smaller than the table's words.
_SIGN_EM, _PICTURE_EM = 1.2, 10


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


def _file(versions: Mapping[str, Program], name: str, rest: Rest) -> Markup:
    """In a project, a version that leaves the file alone gives its room to the others."""
    sources = {
        role.title() + f" ({program.release})" * bool(program.release): program.shown.files.get(
            name
        )
        for role, program in versions.items()
    }
    (first, source), *others = sources.items()
    program = next(iter(versions.values()))
    alike = [title for title, other in others if other == source and not program.is_cell]
    remark = f"  (in {' and '.join(alike)} as in {first})" if alike else ""
    kept = {title: text for title, text in sources.items() if title not in alike}
    return h.join([file_title(program, name, remark), columns(kept, rest)])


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
    rows = list(zip(*found.values(), strict=True))
    titles: list[str] = []
    for name, column in found.items():
        score = f" {sum(result.passed for result in column)}/{len(column)}" if judged else ""
        titles.append(h.join([name.title(), h.faint(score)]))
    quiet = [row for row in rows if all(result.passed for result in row)]
    checks = [row[0].check for row in rows]
    are_brief = all(shown.is_brief([check.args, check.expected]) for check in checks)
    if are_brief or not 1 < len(quiet) < len(rows):
        return _table(titles, rows, judged)
    telling = [row for row in rows if not all(result.passed for result in row)]
    more: str = f"{len(quiet)} more checks, which every version here passes"
    if not brief:
        more = h.folded(more, _table([name.title() for name in found], quiet, judged))
    return h.join([_table(titles, telling, judged), h.paragraph(more)])


def _table(titles: list[str], rows: list[tuple[Result, ...]], judged: bool) -> Markup:
    answers = [row[0].check.expected for row in rows] * judged
    spares = any(len(repr(answer)) > _UNBROKEN for answer in answers)

    def is_spared(result: Result) -> bool:
        return spares and result.passed and result.outcome.gives(result.check.expected)

    def outcome(result: Result) -> Markup:
        if is_spared(result):
            return h.cell(results.signed(result, h.faint(_AS_EXPECTED.text)))
        return _outcome(result, judged)

    widths = [max((_given_width(row[0]) for row in rows), default=13), _width(answers)]
    for column in zip(*rows, strict=True) if rows else [()] * len(titles):
        given = [_AS_EXPECTED if is_spared(result) else _given_by(result) for result in column]
        widths.append(_width(given) + _SIGN_EM)
    head = [
        h.cell(title, name="th", style=f"width:{width / sum(widths):.0%}")
        for title, width in zip(["Check and input", "Expected", *titles], widths, strict=True)
    ]
    body = (
        [
            h.cell(results.given(row[0].check, in_a_list=True)),
            h.cell(_expected(row) if judged else h.faint("none")),
            *map(outcome, row),
        ]
        for row in rows
    )
    return h.scrolling(h.table([head, *body]), sum(widths))


def _width(values: list[object]) -> float:
    """In em: enough for a short value on one row and a longer one on two, within reason."""
    longest = max((len(repr(item)) for item in values), default=0)
    table = max(map(shown.table_width, values), default=0)
    wrapped = max(min(longest, _UNBROKEN), min(longest / 2 + 2, _WIDEST_TEXT))
    return max(6.5, 1.3 + (min(table, _WIDEST_TABLE) + 2 if table else wrapped) * _EM_A_LETTER)


def _given_by(result: Result) -> object:
    return Opaque(result.outcome.brief) if result.outcome.fault else result.outcome.value


def _given_width(result: Result) -> float:
    check = result.check
    words = max(13, _width([Opaque(check.call)]), _width([list(check.args or ())]))
    return words + _PICTURE_EM * (check.picture is not None)


def _expected(row: tuple[Result, ...]) -> Markup:
    wrong = (result for result in row if not result.passed and not result.outcome.fault)
    return results.expected(next(wrong, row[0]), in_a_list=True)


def _outcome(result: Result, judged: bool) -> Markup:
    if not judged:
        return h.cell(results.actual(replace(result, passed=True), in_a_list=True))
    style = "" if result.passed else h.tint(h.RED, 0.08)
    return h.cell(results.signed(result, results.actual(result, in_a_list=True)), style=style)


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
