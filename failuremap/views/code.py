"""Source code: highlighted, numbered, with lines marked by a sign as well as a colour."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any

from markupsafe import Markup
from pygments import token
from pygments.lexers.python import PythonLexer

from failuremap.diffs import hunks, lines_of
from failuremap.model import Program
from failuremap.views.html import AMBER, GREEN, MONO, RED, RULE, faint, folded, join, tag, tint

# JupyterLab colours these classes to suit its theme. Keeping to a few coarse ones also keeps
# saved outputs the same from one Pygments release to the next.
_CLASSES = (
    (token.Keyword, "k"),
    (token.Operator.Word, "k"),
    (token.String, "s"),
    (token.Number, "m"),
    (token.Comment, "c"),
)
_THIN = 0.4
_CONTEXT = 3
_SHORTEST_FOLD = 4
_LONGEST_FOLD = 60


def _class_of(kind: Any) -> str:
    return next((name for family, name in _CLASSES if token.is_token_subtype(kind, family)), "")


@lru_cache(maxsize=32)
def _highlighted(source: str) -> tuple[Markup, ...]:
    lines: list[list[str]] = [[]]
    tokens = PythonLexer().get_tokens_unprocessed(source + "\n")
    classed = ((_class_of(kind), text) for _, kind, text in tokens)
    for name, run in groupby(classed, key=lambda pair: pair[0]):
        for index, text in enumerate("".join(text for _, text in run).split("\n")):
            if index:
                lines.append([])
            lines[-1].append(tag("span", text, class_=name) if name and text else text)
    return tuple(join(line) for line in lines[: len(lines_of(source))])


def _line(
    source: str, number: int, sign: str = "", colour: str = "", narrow: bool = False
) -> Markup:
    code = _highlighted(source)[number - 1]
    indent = len(code) - len(code.lstrip(" "))
    columns = min(indent, 16) + 6.0
    if narrow:  # Thin spaces of indentation leave room for code, and still copy as they were.
        columns = min(indent, 16) * _THIN + 5
        rest = re.sub(r"(?<=[(\[])|(?=\.[a-z])", "<wbr>", code[indent:])
        thin = tag("span", " " * indent, style=f"font-size:{_THIN:.0%}") if indent else ""
        code = join([thin, Markup(rest)])
    # A line that wraps goes on to the right of its own indentation.
    style = f"padding-left:{columns * 0.6:.1f}em;text-indent:-{columns * 0.6:.1f}em"
    digits = max(2, len(str(len(_highlighted(source)))))
    gutter = faint(f"{number:>{digits}}{sign or ' '} ")
    return tag("div", gutter, code, style=f"{style};{tint(colour, 0.22)}" if sign else style)


def _frame(lines: Iterable[Markup], narrow: bool = False) -> Markup:
    style = f"{MONO};line-height:1.4;border:{RULE};padding:4px;margin:4px 0"
    return tag("div", *lines, class_="highlight", style=style + ";font-size:11px" * narrow)


def _folding(rows: list[tuple[bool, Markup]]) -> Iterator[Markup]:
    """Fold long runs of rows that are far from any marked one."""
    marks = [index for index, (marked, _) in enumerate(rows) if marked]
    near = {index + step for index in marks for step in range(-_CONTEXT, _CONTEXT + 1)}
    for shown, run in groupby(enumerate(rows), key=lambda pair: pair[0] in near or not marks):
        lines = [line for _, (_, line) in run]
        if shown or len(lines) < _SHORTEST_FOLD:
            yield from lines
        elif len(lines) > _LONGEST_FOLD:
            yield tag("div", faint(f"⋯ {len(lines)} more lines"))
        else:
            yield folded(faint(f"{len(lines)} more lines"), *lines)


def listing(source: str, marked: Collection[int] = (), *, narrow: bool = False) -> Markup:
    """A program. If lines are marked, those far from any mark are folded away."""
    rows = [
        (number in marked, _line(source, number, "≠" * (number in marked), AMBER, narrow))
        for number in range(1, len(lines_of(source)) + 1)
    ]
    return _frame(_folding(rows), narrow)


def listing_at(source: str, current: int, height: int = 24) -> Markup:
    """A window of fixed height around the current line, so that stepping moves nothing else."""
    count = len(lines_of(source))
    first = max(1, min(current - height // 2, count - height + 1))
    numbers = range(first, min(count, first + height - 1) + 1)
    return _frame(_line(source, number, "►" * (number == current), AMBER) for number in numbers)


def patch(old: str, new: str) -> Markup:
    rows = []
    for kind, old_start, old_end, new_start, new_end in hunks(old, new):
        changed = kind != "equal"
        for index in range(old_start, old_end):
            rows.append((changed, _line(old, index + 1, "−" * changed, RED)))
        for index in range(new_start, new_end) if changed else ():
            rows.append((True, _line(new, index + 1, "+", GREEN)))
    return _frame(_folding(rows))


def file_title(program: Program, name: str, remark: str = "") -> Markup:
    return Markup() if program.is_cell else tag("div", name, faint(remark), style=MONO)


def changes_to(old: Program, new: Program) -> Markup:
    """A patch for each file that differs."""
    parts = []
    for name in new.files_unlike(old):
        if name not in new.files:
            parts.append(file_title(new, name, " is missing"))
        elif name not in old.files:
            parts += [file_title(new, name, " is new"), folded("Show it", listing(new.files[name]))]
        else:
            parts += [file_title(new, name), patch(old.files[name], new.files[name])]
    return join(parts)
