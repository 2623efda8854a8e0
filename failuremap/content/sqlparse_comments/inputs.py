import re
from random import Random

from failuremap.awkward import Bound

HINTS = ("/*+ {} */", "--+ {}\n")
REMARKS = ("net", "old", "to do", "FAST", "SELECT a", "2")
GAPS = (" ", " ", " ", "\n", "  ", " \n  ", "\n\n")
MOST_CHARACTERS = 300
BOUNDS = [Bound("characters", len, most=MOST_CHARACTERS)]

_COMMENT = r"(?:/\* [\w ]+ \*/[ \n]|-- [\w ]+\n)[ \n]*+"
_HINT = r"(?:/\*\+ [\w ]+ \*/[ \n]|--\+ [\w ]+\n)[ \n]*+"
_QUERY = re.compile(
    rf"(?:{_COMMENT})*(?:SELECT[ \n]+(?:{_HINT})?(?:(?:(?!GO\b)\w+,?|,)[ \n]++(?:{_COMMENT})*)+)?",
    re.ASCII,
)


def validate(query: object) -> str | None:
    if not isinstance(query, str) or len(query) > MOST_CHARACTERS:
        return f"A query is text of at most {MOST_CHARACTERS} characters."
    if not _QUERY.fullmatch(query + "\n"):
        return "Write SELECT, perhaps a hint, and then words and comments as the contract allows."
    return None


def set_pieces() -> list[tuple[str]]:
    queries = [
        f"-- net\nSELECT{gap}{hint.format('FAST')}{gap}a /* FAST */{gap}FROM t -- old"
        for hint in HINTS
        for gap in (" ", "\n", " \n\n  ")
    ]
    longest = "SELECT /*+ FULL t */ " + "a, /* net */ b, -- old\n" * 12
    queries += [longest.ljust(MOST_CHARACTERS, "c"), "-- old\n/* net */\n" * 12]
    return [(query,) for query in queries]


def generate(rng: Random) -> tuple[str]:
    while True:
        if rng.random() < 0.35:
            lines = "".join(f"-- {rng.choice(REMARKS)}\n" for _ in range(rng.randint(0, 3)))
            query = lines + _comments(rng, rng.randint(1, 2))
        else:
            query = _comments(rng, rng.randint(0, 3)) + _select(rng)
        if len(query) <= MOST_CHARACTERS:
            return (query.rstrip(rng.choice([" ", " \n"])),)


def _select(rng: Random) -> str:
    hint = rng.choice(["", *HINTS]).format(rng.choice(["FAST", "FULL t", "ROWS 10", "fast"]))
    words = rng.choice(["a", "1", "a FROM t", "a, b FROM t", "a , 20 FROM t", "net AS old FROM t"])
    start = "".join(part + rng.choice(GAPS) for part in ("SELECT", hint) if part)
    return start + "".join(
        word + rng.choice(GAPS) + _comments(rng, rng.choice([0, 0, 0, 1, 2]))
        for word in words.split()
    )


def _comments(rng: Random, count: int) -> str:
    forms = ["-- {}\n", "-- {}\n", "-- {}\n\n  ", "/* {} */ ", "/* {} */\n"]
    return "".join(form.format(rng.choice(REMARKS)) for form in rng.choices(forms, k=count))
