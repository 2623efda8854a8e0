"""Address lines that sit on, and just beside, every rule."""

from random import Random

from failuremap import awkward
from failuremap.awkward import Bound, pick

LONGEST = 1_000
BOUNDS = [Bound("characters", len, most=LONGEST, least=0)]

PHRASES = ["RURAL ROUTE", "RURAL RTE", "HIGHWAY CONTRACT"]
KEYWORDS = ["RURAL", "ROUTE", "RTE", "HIGHWAY", "CONTRACT", "HWY", "HC", "RR", "BOX", "BX"]
NEAR_MISSES = [
    "HWY CONTRACT", "HIGHWAY ROUTE", "RURAL CONTRACT", "ROUTE RURAL", "RURAL RT", "R R",
    "RURAL ROUTES", "RURAL RURAL ROUTE", "HIGHWAY HIGHWAY CONTRACT", "RURALROUTE", "HIGHWAYMAN",
    "SUPERHIGHWAY", "HIGHWAY CONTRACTOR", "BXS", "ABX", "CARR", "RRR", "SEMIRURAL ROUTE",
]  # fmt: skip
ORDINARY = ["FAKE", "RD", "ST", "PO", "N", "APT", "#4", "1/2", "O'HARA", "CAFÉ", "A-1", ".", "..."]
# Words that other address standards abbreviate, and this one leaves alone.
TEMPTING = ["ROAD", "STREET", "AVENUE", "NORTH", "POST OFFICE", "STAR ROUTE", "RFD", "HIWAY", "NO"]
NOT_A_ROUTE = ["R", "RRR", "HC", "BOX", "BX", "HWY", "ARR", "RR-", "RR#", "RR+", "RRA", "-RR", "RD"]
# Upper-casing makes keywords of the first two. The rest are a keyword only to a careless program.
DISGUISED = [
    "h\u0131ghway", "h\u0131ghway contract", "H\u0130GHWAY", "\uff22\uff38", "RURAL_ROUTE",
    "RURAL-ROUTE", "RURAL.ROUTE", "HIGHWAY_CONTRACT", "RURAL\u200bROUTE", "B\u3002X", "BX\u2026",
    "RR½", "RR2½", "RR\u2163", "RR\u4e09", "RR1_0", "RR1,000", "RR0X1",
]  # fmt: skip
WHITESPACE = awkward.SPACES + awkward.LINE_ENDS + awkward.LINE_SEPARATORS


def has_foreign_digit(text: str) -> bool:
    return any(character.isdigit() and not character.isascii() for character in text)


FOREIGN_DIGITS = "".join(filter(has_foreign_digit, awkward.TEXT))
# Whichever character a repair borrows as a placeholder, or deletes, is data here.
EVERY_CHARACTER = "".join(
    text for text in (*map(chr, range(256)), *awkward.TEXT) if not has_foreign_digit(text)
)
LARGE = [
    EVERY_CHARACTER + " rural route 1",
    *("A " * count + "HIGHWAY CONTRACT 1 BX 2" for count in (31, 63, 127, 255)),
    "A " * (LONGEST // 2 - 1) + "BX",
    *((word + " ") * (LONGEST // (len(word) + 1)) for word in [*PHRASES, "HIGHWAY", "BX", "RR1"]),
    "RR" + "0" * (LONGEST - 2),
    "RURAL" + " " * 300 + "ROUTE",
    "B" + "." * 300 + "X",
]


def number(rng: Random) -> str:
    length = pick(rng, (1, 1, 2, 2, 3, 4, 5, 7, 12, 25))
    return "".join(rng.choices("00123456789", k=length))


def piece(rng: Random) -> str:
    roll = rng.random()
    if roll < 0.14:
        return "RR" + number(rng)
    if roll < 0.2:
        return pick(rng, NOT_A_ROUTE) + number(rng)
    if roll < 0.25:
        return "RR" + number(rng) + pick(rng, ("A", ",", "-1", "RR", "RR2", "_0", "E3", "BOX4"))
    if roll < 0.29:
        word = pick(rng, KEYWORDS + PHRASES)
        marked = (word + pick(rng, ",,;:/#'"), word + "-A", f"({word})", word + number(rng))
        return pick(rng, marked)
    if roll < 0.37:
        return number(rng)
    if roll < 0.44:
        word = pick(rng, ("", "BX", "HIGHWAY", "RR1", "RR12", *PHRASES))
        return awkward.spoil(rng, word, without=FOREIGN_DIGITS)
    if roll < 0.48:
        return pick(rng, DISGUISED)
    return pick(rng, pick(rng, (PHRASES, KEYWORDS, KEYWORDS, NEAR_MISSES, ORDINARY, TEMPTING)))


def gap(rng: Random) -> str:
    roll = rng.random()
    return " " if roll < 0.75 else pick(rng, ("  ", "\t", " . ") if roll < 0.9 else WHITESPACE)


def as_typed(text: str, rng: Random) -> str:
    text = pick(rng, (text, text, text.lower(), text.title()))
    for _ in range(pick(rng, (0, 0, 0, 0, 1, 2))):
        place = int(rng.random() * (len(text) + 1))
        text = text[:place] + "." + text[place:]
    return text.replace(" ", gap(rng))


def generate(rng: Random) -> tuple[str]:
    roll = rng.random()
    if roll < 0.04:
        return (pick(rng, LARGE),)
    if roll < 0.07:  # An everyday address, in which each rule meets the next.
        route = pick(rng, [*PHRASES, "RR", "R.R."]) + " " + str(rng.randint(1, 99))
        return (as_typed(f"{route} {pick(rng, ('BOX', 'BX'))} {rng.randint(1, 999)}", rng),)
    if roll < 0.12:  # One end is in standard form already, and the other may not be.
        standard = f"{pick(rng, ('RR', 'HC'))} {number(rng)} BOX {number(rng)}"
        rest = as_typed(piece(rng), rng)
        return (pick(rng, (f"{standard} {rest}", f"{rest} {standard}")),)
    count = pick(rng, (0, 1, 1, 2, 2, 2, 3, 3, 4, 5, 8)) if roll < 0.995 else 30
    line = gap(rng).join([as_typed(piece(rng), rng) for _ in range(count)])
    roll = rng.random()
    return (line if roll < 0.8 else gap(rng) + line if roll < 0.9 else line + gap(rng),)


def validate(line: object) -> str | None:
    if not isinstance(line, str):
        return "The address must be text."
    if len(line) > LONGEST:
        return f"Use at most {LONGEST:,} characters."
    if has_foreign_digit(line):
        return "The contract leaves out digits other than 0 to 9."
    return None
