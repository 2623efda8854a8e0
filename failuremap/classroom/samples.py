"""A learner's code on a page: as a change to the broken code, and never of unbounded size."""

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.diffs import changed_lines, lines_of
from failuremap.core.text import shorten
from failuremap.model import Program
from failuremap.views.code import file_title, listing, patch

_MOST_MORE_LINES, _LONGEST_LINE, _MOST_FILES = 400, 400, 10


def sample(starter: Program, program: Program) -> Markup:
    names = sorted(program.files_unlike(starter), key=lambda name: name not in starter.files)
    parts = []
    for name in names[:_MOST_FILES]:
        if name not in program.files:
            parts.append(file_title(program, name, " is missing"))
            continue
        old = starter.files.get(name, "")
        most = len(lines_of(old)) + _MOST_MORE_LINES
        old, new = _cut(old, most), _cut(program.files[name], most)
        if name not in starter.files:
            parts += [file_title(program, name, " is new"), h.folded("Show it", listing(new))]
        elif 2 * len(changed_lines(old, new)) > len(lines_of(old)):  # A patch would be mostly red.
            parts += [file_title(program, name, " is rewritten"), listing(new)]
        else:
            parts += [file_title(program, name), patch(old, new)]
    if more := len(names[_MOST_FILES:]):
        parts.append(h.paragraph(f"{more} more files differ."))
    return h.join(parts)


def _cut(code: str, most: int) -> str:
    lines = [shorten(line, _LONGEST_LINE) for line in lines_of(code)]
    more = [f"# … and {len(lines) - most:,} more lines"] * (len(lines) > most)
    return "\n".join(lines[:most] + more)
