import re
from random import Random
from string import ascii_uppercase

from failuremap.awkward import Bound

WORDS = ("a", "no", "42", "F#", "open", "B", "0", "a#b", "C##", "Gate", "export")
COMMENTS = ("# note", "#x", "# a # b", "#", "## a ", '# "a"', "# it's", "# B=1", "# a\\")
MOST_CHARACTERS = 300
BOUNDS = [Bound("characters", len, most=MOST_CHARACTERS)]

_WORD = "[A-Za-z0-9][A-Za-z0-9#]*"
_VALUE = f"{_WORD}( +{_WORD})*"
_LINE = re.compile(f'[A-Z]+=({_VALUE}|"{_VALUE}")( +(#[ -~]*)?)?')


def validate(text: object) -> str | None:
    if not isinstance(text, str) or len(text) > MOST_CHARACTERS:
        return f"Give text of at most {MOST_CHARACTERS} characters."
    if not all(map(_LINE.fullmatch, text.rstrip("\n").split("\n"))):
        return "Each line is NAME=value, perhaps with a comment, as the contract describes."
    names = [line.partition("=")[0] for line in text.split("\n") if line]
    return None if len(set(names)) == len(names) else "No name is set twice."


def set_pieces() -> list[tuple[str]]:
    texts = [
        "A=" + "a  b " * 55 + "# note",
        "A=a" + "b".rjust(110) + "# note".rjust(110) + "\nB=a" + " " * 60,
        "\n".join(f"{name}=a  b #c" for name in ascii_uppercase) + "\nSIGN=a",
    ]
    return [(text,) for text in (*texts, texts[-1].ljust(MOST_CHARACTERS, "a"))]


def generate(rng: Random) -> tuple[str]:
    names = rng.sample(["A", "B", "AB", "SIGN"], rng.randint(1, 3))
    lines = [f"{name}={_value(rng)}{_ending(rng)}" for name in names]
    return ("\n".join(lines) + rng.choice(["", "\n"]),)


def _value(rng: Random) -> str:
    words = rng.choices(WORDS, k=rng.randint(1, 4))
    value = "".join(word + _gap(rng) for word in words).rstrip()
    return f'"{value}"' if rng.random() < 0.15 else value


def _ending(rng: Random) -> str:
    return rng.choice(["", _gap(rng), _gap(rng) + rng.choice(COMMENTS)])


def _gap(rng: Random) -> str:
    return " " * rng.choice([1, 1, 2, 2, 3, 4])
