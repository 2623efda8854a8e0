"""Self-contained HTML pages. Text is escaped unless a view has made it `Markup`."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.diffs import changed_lines, lines_of
from failuremap.core.text import shorten
from failuremap.model import Program, wording
from failuremap.steps import STEPS
from failuremap.views import code, results
from failuremap.views.illustrations import illustrated

_MOST_MORE_LINES, _LONGEST_LINE, _MOST_FILES = 400, 400, 10


def render(template: str, **values: Any) -> str:
    page = _environment().get_template(template).render(values)
    # A file name or a repair may hold half a character, which UTF-8 has no form for.
    return page.encode("utf-8", "backslashreplace").decode("utf-8")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        STEPS=STEPS,
        changes=results.changes,
        evidence=results.evidence,
        changes_to=code.changes_to,
        sample=sample,
        sentence=results.sentence,
        lead=wording.lead,
        remarks=wording.remarks,
        explain_failure=wording.explain_failure,
        listing=code.listing,
        illustrated=illustrated,
        file_title=code.file_title,
    )
    return environment


def sample(starter: Program, program: Program) -> Markup:
    """A learner's code as a change to the broken code, and never of unbounded size."""
    names = sorted(program.files_unlike(starter), key=lambda name: name not in starter.files)
    parts = []
    for name in names[:_MOST_FILES]:
        if name not in program.files:
            parts.append(code.file_title(program, name, " is missing"))
            continue
        old = starter.files.get(name, "")
        most = len(lines_of(old)) + _MOST_MORE_LINES
        old, new = _cut(old, most), _cut(program.files[name], most)
        if name not in starter.files:
            parts += [
                code.file_title(program, name, " is new"),
                h.folded("Show it", code.listing(new)),
            ]
        elif 2 * len(changed_lines(old, new)) > len(lines_of(old)):  # A patch would be mostly red.
            parts += [code.file_title(program, name, " is rewritten"), code.listing(new)]
        else:
            parts += [code.file_title(program, name), code.patch(old, new)]
    if more := len(names[_MOST_FILES:]):
        parts.append(h.paragraph(f"{more} more files differ."))
    return h.join(parts)


def _cut(text: str, most: int) -> str:
    lines = [shorten(line, _LONGEST_LINE) for line in lines_of(text)]
    more = [f"# … and {len(lines) - most:,} more lines"] * (len(lines) > most)
    return "\n".join(lines[:most] + more)
