"""Source code: highlighted, numbered, with lines marked by a sign as well as a colour."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from markupsafe import Markup
from pygments import token
from pygments.lexers.python import PythonLexer

from failuremap.core.diffs import hunks, lines_of, shared_ends
from failuremap.core.html import (
    AMBER,
    GREEN,
    MONO,
    RED,
    RULE,
    faint,
    folded,
    join,
    letters,
    tag,
    tint,
)
from failuremap.model import Program

# JupyterLab colours these classes to suit its theme. Keeping to a few coarse ones also keeps
# saved outputs the same from one Pygments release to the next.
_CLASSES = (
    (token.Keyword, "k"),
    (token.Operator.Word, "k"),
    (token.String, "s"),
    (token.Number, "m"),
    (token.Comment, "c"),
)
# In columns: a line so short is never wrapped, and the rest of a longer one hangs in this far.
_UNBROKEN, _HANG, _DEEPEST_HANG = 24, 2, 16
_WORD = re.compile(r"\w+|.")
_GUTTER = "opacity:.65;user-select:none"
_SHORTEST_FOLD = 4
_LONGEST_FOLD = 60


def _class_of(kind: Any) -> str:
    return next((name for family, name in _CLASSES if token.is_token_subtype(kind, family)), "")


@lru_cache(maxsize=32)
def _tokens(source: str) -> list[list[tuple[str, str]]]:
    """Each line as pairs of a class and a text."""
    lines: list[list[tuple[str, str]]] = [[]]
    tokens = PythonLexer().get_tokens_unprocessed(source + "\n")
    classed = ((_class_of(kind), text) for _, kind, text in tokens)
    for name, run in groupby(classed, key=lambda pair: pair[0]):
        for index, text in enumerate("".join(text for _, text in run).split("\n")):
            if index:
                lines.append([])
            lines[-1].append((name, text))
    return lines[: len(lines_of(source))]


def changed_part(text: str, other: str) -> range:
    """The columns from the first word that differs to the last; none if little else is left."""
    ours, theirs = _WORD.findall(text), _WORD.findall(other)
    start, tail = shared_ends(ours, theirs)
    part = range(len("".join(ours[:start])), len("".join(ours[: len(ours) - tail])))
    return part if len(part) <= 0.75 * len(text.strip()) else range(0)


def line(
    source: str,
    number: int,
    sign: str = "",
    colour: str = "",
    part: Collection[int] = (),
) -> Markup:
    """One numbered line. With a sign it is tinted, and more so in the columns of `part`."""
    lines = _tokens(source)
    characters = [(name, letter) for name, text in lines[number - 1] for letter in text]
    pieces = []
    for (name, is_changed), run in groupby(
        enumerate(characters), lambda x: (x[1][0], x[0] in part)
    ):
        text = "".join(letter for _, (_, letter) in run)
        if len(characters) > _UNBROKEN:
            text = Markup("(<wbr>").join(join([piece]) for piece in text.split("("))
        emphasis = tint(colour, 0.3) if is_changed else ""
        pieces.append(tag("span", text, class_=name, style=emphasis) if name or emphasis else text)
    digits = 1 + max(2, len(str(len(lines))))
    indent = next((at for at, (_, letter) in enumerate(characters) if letter != " "), 0)
    # A line that wraps goes on to the right of its own indentation.
    hang = letters(digits + 2 + min(indent, _DEEPEST_HANG) + _HANG)
    styles = (f"padding-left:{hang};text-indent:-{hang}", sign and tint(colour, 0.16))
    gutter = tag("span", f"{number:>{digits}}{sign or ' '} ", style=_GUTTER)
    return tag("div", gutter, *pieces, style=";".join(filter(None, styles)))


def frame(*children: str) -> Markup:
    edge = f"border:{RULE};border-radius:6px;margin:4px 0;padding:4px 0"
    return tag("div", *children, class_="highlight", style=f"{MONO};line-height:1.5;{edge}")


def runs_of(marked: Sequence[bool], context: int = 3) -> Iterator[tuple[bool, list[int]]]:
    """Runs of rows, and whether each is shown. Long ones far from any mark are not."""
    marks = [index for index, is_marked in enumerate(marked) if is_marked]
    near = {index + step for index in marks for step in range(-context, context + 1)}
    for is_near, run in groupby(range(len(marked)), key=lambda at: at in near or not marks):
        rows = list(run)
        yield is_near or len(rows) < _SHORTEST_FOLD, rows


def more_lines(count: int, content: Markup | None) -> Markup:
    """A fold or, without content, only a note of what is left out."""
    style = "padding:1px .6em;opacity:.75"
    if content is None:
        return tag("div", f"⋯ {count} more lines", style=style)
    summary = tag("summary", f"{count} more lines", style=f"{style};cursor:pointer")
    return tag("details", summary, content)


def _folding(rows: list[tuple[bool, Markup]], longest_fold: int = _LONGEST_FOLD) -> Markup:
    parts = []
    for is_shown, run in runs_of([marked for marked, _ in rows]):
        lines = join(rows[at][1] for at in run)
        kept = lines if len(run) <= longest_fold else None
        parts.append(lines if is_shown else more_lines(len(run), kept))
    return frame(*parts)


def listing(source: str, marked: Collection[int] = ()) -> Markup:
    """A program. If lines are marked, those far from any mark are folded away."""
    numbers = range(1, len(lines_of(source)) + 1)
    return _folding([(n in marked, line(source, n, "≠" * (n in marked), AMBER)) for n in numbers])


def patch(old: str, new: str, *, brief: bool = False) -> Markup:
    """A `brief` one leaves out what it would fold."""
    rows = []
    before, after = lines_of(old), lines_of(new)
    for kind, old_start, old_end, new_start, new_end in hunks(old, new):
        if kind == "equal":
            rows += [(False, line(old, at + 1)) for at in range(old_start, old_end)]
            continue
        is_paired = old_end - old_start == new_end - new_start
        for at in range(old_start, old_end):
            part = changed_part(before[at], after[at - old_start + new_start]) if is_paired else ()
            rows.append((True, line(old, at + 1, "−", RED, part)))
        for at in range(new_start, new_end):
            part = changed_part(after[at], before[at - new_start + old_start]) if is_paired else ()
            rows.append((True, line(new, at + 1, "+", GREEN, part)))
    return _folding(rows, 0 if brief else _LONGEST_FOLD)


def file_title(program: Program, name: str, remark: str = "") -> Markup:
    return Markup() if program.is_cell else tag("div", name, faint(remark), style=MONO)


def changes_to(old: Program, new: Program, *, brief: bool = False) -> Markup:
    """A patch for each file that differs."""
    parts = []
    for name in new.files_unlike(old):
        if name not in new.files:
            parts.append(file_title(new, name, " is missing"))
        elif name not in old.files:
            parts += [file_title(new, name, " is new"), folded("Show it", listing(new.files[name]))]
        else:
            parts += [file_title(new, name), patch(old.files[name], new.files[name], brief=brief)]
    return join(parts)
