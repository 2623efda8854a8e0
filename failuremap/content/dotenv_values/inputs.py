import re
from random import Random

_VALUE = r"[^\W_][\w#]*( +[^\W_][\w#]*)*"
_LINE = re.compile(rf'[A-Z]+=({_VALUE}|"{_VALUE}")( +(#[\w #]*)?)?', re.ASCII)


def validate(text: object) -> str | None:
    if not isinstance(text, str) or len(text) > 300:
        return "Give text of at most 300 characters."
    if not all(map(_LINE.fullmatch, text.rstrip("\n").split("\n"))):
        return "Each line is NAME=value, perhaps with a comment, as the contract describes."
    return None


def generate(rng: Random) -> tuple[str]:
    lines = [f"{name}={_value(rng)}{_ending(rng)}" for name in "ABC"[: rng.randint(1, 3)]]
    return ("\n".join(lines) + rng.choice(["", "\n"]),)


def _value(rng: Random) -> str:
    words = rng.choices(["a", "no", "42", "F#", "open"], k=rng.randint(1, 3))
    value = "".join(word + _gap(rng) for word in words).rstrip()
    return f'"{value}"' if rng.random() < 0.15 else value


def _ending(rng: Random) -> str:
    return rng.choice(["", "", _gap(rng), _gap(rng) + rng.choice(["# note", "#x", "# a # b"])])


def _gap(rng: Random) -> str:
    return " " * rng.choice([1, 1, 2, 2, 3, 4])
