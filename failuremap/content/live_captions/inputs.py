"""Characters of one to four bytes, in packets small enough to end at every place in them."""

from random import Random

from failuremap import awkward
from failuremap.awkward import Bound, pick

LONGEST_TEXT, LARGEST_PACKET = 5_000, 4_096
BOUNDS = [
    Bound("the text's length", lambda text, _: len(text), most=LONGEST_TEXT, least=0),
    Bound("the size", lambda _, size: size, most=LARGEST_PACKET, least=1),
]
PIECES = (
    "a", "ok", " ", "\n", "\n", "\n", "\r\n", "\xe9", "\xe0", "\u20ac", "\u6771", "\U0001f600",
    # The lowest and highest of each length, and two that a decoder might take for its own.
    "\x80", "\u07ff", "\u0800", "\U00010000", "\ufffd", "\ufeff",
)  # fmt: skip
LARGE = (
    ("\u20ac" * LONGEST_TEXT, LARGEST_PACKET),
    ("\xe9\n" * 300, 1_000),
    ("".join(f"{piece}a{piece}\n" for piece in awkward.TEXT), 7),
    ("\ufeffa\n", 2),
    ("", 1),
)


def generate(rng: Random) -> tuple[str, int]:
    if rng.random() < 0.05:
        return pick(rng, LARGE)
    pieces = (*PIECES, awkward.text(rng), awkward.text(rng))
    return "".join(rng.choices(pieces, k=rng.randint(1, 9))), pick(rng, (1, 1, 2, 3, 4, 5, 7, 64))


def validate(text: object, size: object) -> str | None:
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        return f"Give a text of up to {LONGEST_TEXT:,} characters."
    if any("\ud800" <= character <= "\udfff" for character in text):
        return "UTF-8 cannot hold a lone surrogate."
    if type(size) is not int or not 1 <= size <= LARGEST_PACKET:
        return f"The size is a whole number from 1 to {LARGEST_PACKET:,}."
    return None
