"""Tables that mix the characters CSV cares about with those it only seems to."""

from functools import cache
from random import Random

from failuremap import awkward
from failuremap.awkward import Bound, pick

Table = list[list[str]]

MOST_ROWS, MOST_FIELDS, MOST_CHARACTERS = 10_000, 2_000, 100_000
BOUNDS = [
    Bound("rows", len, most=MOST_ROWS, least=0),
    Bound("fields in a row", lambda rows: max(map(len, rows), default=None), most=MOST_FIELDS),
    Bound(
        "characters in a field",
        lambda rows: max((len(item) for fields in rows for item in fields), default=None),
        most=MOST_CHARACTERS,
        least=0,
    ),
]

SPECIAL = [",", '"', '"', '""', *awkward.LINE_ENDS]
# Syntax to other dialects of CSV, or to a spreadsheet.
HARMLESS = [*"  \t'\\;|#=@+-\x1a\uff0c", "\\n", "\\N", "\\.", "NULL", "sep=", "&quot;"]
WORDS = ["a", "b", "A", "tea", "0", "007", "1.50", "-1", "ID", "é", "雨"]
AWKWARD = [piece for piece in awkward.TEXT if set(piece).isdisjoint(',"\r\n')]
MIXTURES = [
    (WORDS, HARMLESS), (WORDS, AWKWARD), (AWKWARD,), (WORDS, SPECIAL), (WORDS, SPECIAL),
    (WORDS, HARMLESS, SPECIAL), (AWKWARD, SPECIAL),
]  # fmt: skip
# Whichever of these a repair borrows as a placeholder, or takes for a reason to quote, is data.
UNQUOTED = "".join(chr(code) for code in range(256) if chr(code) not in ',"\r\n') + "".join(AWKWARD)


def already_quoted(rng: Random) -> str:
    """A field that looks written already, to a program that tries not to quote twice."""
    inside = pick(rng, WORDS) + pick(rng, ("", ",", *SPECIAL)) + pick(rng, WORDS)
    mark = pick(rng, ('"', '"', '"', "'"))
    return mark + inside.replace(mark, pick(rng, (mark * 2, "\\" + mark))) + mark


def field(rng: Random) -> str:
    if rng.random() < 0.06:
        return already_quoted(rng)
    length = pick(rng, (0, 1, 1, 1, 2, 2, 3, 4)) if rng.random() < 0.995 else 60
    kinds = pick(rng, MIXTURES)
    return "".join([pick(rng, pick(rng, kinds)) for _ in range(length)])


def row(rng: Random) -> list[str]:
    count = pick(rng, (1, 1, 1, 2, 2, 3, 4)) if rng.random() < 0.99 else 20
    if rng.random() < 0.08:
        return [pick(rng, ("", "", "", " ", pick(rng, awkward.SPACES))) for _ in range(count)]
    fields = [field(rng) for _ in range(count)]
    return [*fields, fields[0]] if rng.random() < 0.05 else fields


@cache
def large_tables() -> list[Table]:
    """What needs care comes last, where a program that gives up early does not look."""
    return [
        [[UNQUOTED]],
        [[UNQUOTED + '"' + UNQUOTED]],
        *([["a"]] * (rows - 2) + [['"'], [""]] for rows in (101, 1_001, MOST_ROWS)),
        *([[""] * (fields - 1) + [","]] for fields in (257, MOST_FIELDS)),
        *([["a" * 300 + mark]] for mark in ',"\r\n'),
        [['"' * 1_025]],
        [["a" * (MOST_CHARACTERS - 1) + '"']],
        [["a" * MOST_CHARACTERS]],
    ]


def generate(rng: Random) -> tuple[Table]:
    if rng.random() < 0.03:
        return (pick(rng, large_tables()),)
    count = pick(rng, (0, 1, 1, 1, 1, 1, 2, 2, 3)) if rng.random() < 0.995 else 12
    rows = [row(rng) for _ in range(count)]
    return (rows + rows[-1:] if rng.random() < 0.05 else rows,)


def validate(rows: object) -> str | None:
    if not isinstance(rows, list) or not all(isinstance(fields, list) for fields in rows):
        return "Give a list of rows, each a list of its own, such as [['pear', '3']]."
    if not all(isinstance(item, str) for fields in rows for item in fields):
        return "Every field is a string. Put numbers in quotes."
    if not all(rows):
        return "A row has at least one field. Put a string in each row."
    for bound in BOUNDS:
        if bound.most and (bound.measure(rows) or 0) > bound.most:
            return f"Use at most {bound.most:,} {bound.what}."
    return None
