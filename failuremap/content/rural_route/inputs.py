"""Address lines that sit on, and just beside, every rule."""

from random import Random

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


def number(rng: Random) -> str:
    length = rng.choice([1, 1, 2, 2, 3, 4, 5, 7, 12, 25])
    return "".join(rng.choices("00123456789", k=length))


def piece(rng: Random) -> str:
    roll = rng.random()
    if roll < 0.16:
        return "RR" + number(rng)
    if roll < 0.23:
        return rng.choice(NOT_A_ROUTE) + number(rng)
    if roll < 0.29:
        return "RR" + number(rng) + rng.choice(["A", ",", "-1", "RR", "RR2", "_0", "E3", "BOX4"])
    if roll < 0.33:
        word = rng.choice(KEYWORDS + PHRASES)
        return rng.choice(
            [word + rng.choice(",,;:/#'"), word + "-A", "(" + word + ")", word + number(rng)]
        )
    if roll < 0.43:
        return number(rng)
    return rng.choice(rng.choice([PHRASES, KEYWORDS, KEYWORDS, NEAR_MISSES, ORDINARY, TEMPTING]))


def as_typed(text: str, rng: Random) -> str:
    text = rng.choice([text, text, text.lower(), text.title()])
    for _ in range(rng.choice([0, 0, 0, 0, 1, 2])):
        place = rng.randint(0, len(text))
        text = text[:place] + "." + text[place:]
    return text.replace(" ", rng.choice([" "] * 8 + ["  ", "\t", " . "]))


def generate(rng: Random) -> tuple[str]:
    count = rng.choice([0, 1, 1, 2, 2, 2, 3, 3, 4, 5, 8]) if rng.random() < 0.99 else 30
    gap = rng.choice([" "] * 8 + ["  ", "\t", rng.choice(["\n", "\r\n", " \t "])])
    line = gap.join(as_typed(piece(rng), rng) for _ in range(count))
    return (rng.choice([line] * 8 + [" " + line, line + " "]),)


def validate(line: object) -> str | None:
    if not isinstance(line, str):
        return "The address must be text."
    if any(character.isnumeric() and not character.isascii() for character in line):
        return "The contract leaves digits other than 0 to 9 open."
    return None
