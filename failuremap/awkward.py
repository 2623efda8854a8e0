"""Awkward text, magnitudes, sizes and dates for a contract's inputs.py, and its bounds.

Each source is a tuple in a fixed order. None comes from Python's Unicode tables or from a set,
so one seed gives the same inputs on every version of Python.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from random import Random
from string import punctuation
from typing import TypeVar

_T = TypeVar("_T")

LINE_ENDS = ("\n", "\r", "\r\n")
# `splitlines` breaks at these too.
LINE_SEPARATORS = ("\x0b", "\x0c", "\x1c", "\x1e", "\x85", "\u2028", "\u2029")
# `strip`, `split` and `\s` take all of these for a space.
SPACES = (" ", "\t", "\x1f", "\xa0", "\u2003", "\u3000")
# NUL, other controls, a zero-width space and a byte-order mark: often picked as sentinels.
INVISIBLE = ("\x00", "\x01", "\x7f", "\u200b", "\ufeff", "\ue000", "\uffff")
# Arabic-Indic, Devanagari, full-width and astral: `\d`, `isdecimal` and `int` accept them.
DIGITS = ("\u0660", "\u0661", "\u0967", "\uff11", "\U0001d7cf")
# Superscripts and a circled digit pass `isdigit`, a half passes `isnumeric`; `int` refuses all.
SUPERSCRIPTS = ("\xb9", "\xb2", "\u2460", "\xbd")
# `int` or `float` reads each as a number, though none is a plain numeral.
NEAR_NUMBERS = ("01", "00", "+1", "-1", "-0", " 1", "1 ", "1\n", "0_1", "1_0", "1.0", "1e0")
# Sharp s, dotted I, dotless i, long s, the Kelvin sign, final sigma and the fi ligature: a change
# of case makes each longer, or into another letter.
CASE_TRAPS = ("\xdf", "\u0130", "\u0131", "\u017f", "\u212a", "\u03c2", "\ufb01")
# One accented letter in two spellings, and the accent alone.
COMBINING = ("\xe9", "e\u0301", "\u0301")
ASTRAL = ("\U0001f600", "\U00020000", "\U0010ffff")
QUOTES = ("'", '"', "''", '""', "\\", "\\\\", '\\"', "`", "\u2019", "\u201c")
# Each is plain "a" to a program that takes the quotes or brackets for wrapping.
ENCLOSED = ('"a"', "'a'", "`a`", "[a]", "(a)", "{a}", "<a>")
# Syntax to a regular expression, a replacement, a glob or a format string.
METACHARACTERS = (*".*+?^$|()[]{}%", ".*", "\\1", "\\n", "{}", "{0}", "%s")
# Text that `eval`, `json.loads`, `float` or `str` would confuse with another value.
WORDS = ("None", "none", "null", "True", "False", "true", "nan", "inf", "__class__")

TEXT_KINDS = (
    LINE_ENDS, LINE_SEPARATORS, SPACES, INVISIBLE, DIGITS, SUPERSCRIPTS, NEAR_NUMBERS,
    CASE_TRAPS, COMBINING, ASTRAL, QUOTES, METACHARACTERS, WORDS,
)  # fmt: skip
TEXT = tuple(dict.fromkeys(piece for kind in TEXT_KINDS for piece in kind))

# What a program may put between keys to make one text of a path.
SEPARATORS = (
    *punctuation, *" \t\n\x00\x01\x1e\x1f\xa7\xb7\u2192\uffff",
    "::", "->", " -> ", " > ", ", ", "__", "..", "//", "||", "|||", "][", "\x00\x00",
)  # fmt: skip
# Each is the path "a", "b" to such a program.
JOINED = tuple(f"a{separator}b" for separator in ("", *SEPARATORS))

_ABSENT = (
    "miss", "missing", "absent", "none", "empty", "not found", "not_found", "sentinel", "default",
    "unset",
)  # fmt: skip
# Stored values that look like a home-made "not found". Interned, as typed text is, they fool `is`.
MARKERS = tuple(
    sys.intern(form.format(spelling))
    for word in _ABSENT
    for spelling in (word, word.upper())
    for form in ("{}", "__{}__", "<{}>")
)

_POWERS = (
    *(2**bits for bits in (8, 16, 31, 32, 53, 63, 64)),
    *(10**zeros for zeros in (2, 3, 4, 6, 9, 10, 12, 15, 18, 20, 30)),
)
_USUAL_CAPS = (10, 16, 20, 32, 50, 64, 100, 128, 256, 500, 1_000, 1_024, 4_096, 10_000, 65_536)
_YEARS = (
    1, 4, 99, 100, 400, 999, 1000, 1582, 1600, 1752, 1899, 1900, 1969, 1970, 1999, 2000,
    2038, 2069, 2100, 2200, 2262, 2300, 2400, 2800, 3000, 4000, 9996, 9999,
)  # fmt: skip


@dataclass(frozen=True)
class Bound:
    """A limit that contract.md states and that generated inputs reach, such as the most rows.

    `measure` takes the arguments of `solve`. It returns `None` if there is nothing to measure.
    """

    what: str
    measure: Callable[..., int | None]
    most: int | None = None
    least: int | None = None


def depth(item: object) -> int:
    """How many lists and dictionaries lie around the innermost value, for a `Bound`."""
    if not isinstance(item, dict | list):
        return 0
    return 1 + max(map(depth, item.values() if isinstance(item, dict) else item), default=0)


def pick(rng: Random, options: Sequence[_T]) -> _T:
    """Like `rng.choice`, but quicker."""
    return options[int(rng.random() * len(options))]


def text(rng: Random, without: str = "") -> str:
    """A piece of awkward text with no character of `without`. The kinds are equally likely."""
    return pick(rng, pick(rng, _kinds_without(without)))


@cache
def _kinds_without(characters: str) -> tuple[tuple[str, ...], ...]:
    allowed = set(characters).isdisjoint
    return tuple(filter(None, (tuple(filter(allowed, kind)) for kind in TEXT_KINDS)))


def spoil(rng: Random, plain: str, without: str = "") -> str:
    """`plain` with a piece of awkward text after it, before it or inside it."""
    place = pick(rng, (len(plain), len(plain), 0, int(rng.random() * len(plain))))
    return plain[:place] + text(rng, without) + plain[place:]


@cache
def magnitudes(most: int) -> tuple[int, ...]:
    """Numbers on and beside the powers of two and ten where programs change, and `most`."""
    beside = {power + step for power in (*_POWERS, most) for step in (-1, 0, 1)}
    return tuple(sorted(number for number in beside if 0 <= number <= most))


@cache
def sizes(most: int) -> tuple[int, ...]:
    """Counts just past the usual caps on a loop or a depth, and `most`."""
    return (*(cap + 1 for cap in _USUAL_CAPS if cap + 1 < most), most)


@cache
def years(first: int = 1, last: int = 9999) -> tuple[int, ...]:
    """Centuries that leap and that do not, epochs, years of few digits, `first` and `last`."""
    return tuple(sorted({first, last, *(year for year in _YEARS if first <= year <= last)}))


@cache
def dates(first: int = 1, last: int = 9999) -> tuple[date, ...]:
    """The ends of each of those years and of its months, and the day when 32-bit time runs out."""
    days = {date(2038, 1, 19), date(2038, 1, 20)} if first <= 2038 <= last else set()
    for year in years(first, last):
        days |= {date(year, 1, 1), date(year, 2, 28), date(year, 3, 1), date(year, 12, 31)}
        days |= {date(year, month, 1) - timedelta(days=1) for month in (2, 3, 5)}
    return tuple(sorted(days))
