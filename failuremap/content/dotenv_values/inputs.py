import re
from random import Random

from failuremap.awkward import Bound

MOST_CHARACTERS = 300
BOUNDS = [Bound("characters", len, most=MOST_CHARACTERS)]

_VALUE = r"[^\W_][\w#]*( +[^\W_][\w#]*)*"
_LINE = re.compile(rf'[A-Z]+=({_VALUE}|"{_VALUE}")( +(#[\w #]*)?)?', re.ASCII)


def validate(text: object) -> str | None:
    if not isinstance(text, str) or len(text) > MOST_CHARACTERS:
        return f"Give text of at most {MOST_CHARACTERS} characters."
    if not all(map(_LINE.fullmatch, text.rstrip("\n").split("\n"))):
        return "Each line is NAME=value, perhaps with a comment, as the contract describes."
    return None


def generate(rng: Random) -> tuple[str]:
    lines = [f"{name}={_value(rng)}{_ending(rng)}" for name in "ABC"[: rng.randint(1, 3)]]
    text = "\n".join(lines) + rng.choice(["", "\n"])
    # A rare draw grows into the longest text.
    if text.startswith("A=F#   ") and len(lines) == 3:
        text = f"{text.rstrip()}\nD={'open  42 ' * 20}# note\nE=".ljust(MOST_CHARACTERS, "a")
    return (text,)


def _value(rng: Random) -> str:
    words = rng.choices(["a", "no", "42", "F#", "open"], k=rng.randint(1, 3))
    value = "".join(word + _gap(rng) for word in words).rstrip()
    return f'"{value}"' if rng.random() < 0.15 else value


def _ending(rng: Random) -> str:
    return rng.choice(["", "", _gap(rng), _gap(rng) + rng.choice(["# note", "#x", "# a # b"])])


def _gap(rng: Random) -> str:
    return " " * rng.choice([1, 1, 2, 2, 3, 4])
