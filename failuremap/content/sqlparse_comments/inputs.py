import re
from random import Random

from failuremap.awkward import Bound

MOST_CHARACTERS = 300
BOUNDS = [Bound("characters", len, most=MOST_CHARACTERS)]

_COMMENT = r"(?:/\* [\w ]+ \*/[ \n]|-- [\w ]+\n)[ \n]*+"
_HINT = r"(?:/\*\+ [\w ]+ \*/[ \n]|--\+ [\w ]+\n)[ \n]*+"
_QUERY = re.compile(
    rf"(?:{_COMMENT})*(?:SELECT[ \n]+(?:{_HINT})?(?:\w+,?[ \n]++(?:{_COMMENT})*)+)?", re.ASCII
)


def validate(query: object) -> str | None:
    if not isinstance(query, str) or len(query) > MOST_CHARACTERS:
        return f"A query is text of at most {MOST_CHARACTERS} characters."
    if not _QUERY.fullmatch(query + "\n"):
        return "Write SELECT, perhaps a hint, and words, with comments where the contract has them."
    return None


def generate(rng: Random) -> tuple[str]:
    if rng.random() < 0.3:
        lines = rng.choices(["-- net", "-- old", "-- to do"], k=rng.randint(1, 3))
        return ("\n".join([*lines, rng.choice(["-- end", "-- end\n", "/* end */"])]),)
    hint = rng.choice(["", "/*+ {} */ ", "--+ {}\n"]).format(rng.choice(["FAST", "FULL t"]))
    words = rng.choice([["a"], ["a", "FROM", "t"], ["a,", "b", "FROM", "t"]])
    body = "".join(f"{word} {_comments(rng, rng.choice([0, 0, 0, 1, 2]))}" for word in words)
    query = f"{_comments(rng, rng.randint(0, 3))}SELECT {hint}{body}"
    # A rare draw grows into the longest query.
    if hint == "/*+ FULL t */ " and "b" in words:
        remark = "c /* a remark on this word */ "
        query += remark * ((MOST_CHARACTERS - len(query) - 1) // len(remark))
        query = query.ljust(MOST_CHARACTERS, "d")
    return (query.rstrip(" "),)


def _comments(rng: Random, count: int) -> str:
    forms = rng.choices(["-- {}\n", "-- {}\n", "/* {} */ ", "/* {} */\n"], k=count)
    return "".join(form.format(rng.choice(["net", "old", "to do"])) for form in forms)
