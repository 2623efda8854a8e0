"""Pairs of versions that are alike up to some point, so that every rule gets to decide."""

import re
from collections.abc import Iterator
from random import Random

NUMBERS = ["0", "0", "1", "1", "2", "3", "9", "10", "11", "20", "99", "100", "101", "1000"]
MOST_DIGITS = 40
# Neighbours that a float cannot tell apart, and lengths on both sides of any padding too short.
HUGE = [
    "20250314", "9" * 10, "1" + "0" * 10, str(2**53), str(2**53 + 1),
    "9" * (MOST_DIGITS - 1), "1" + "0" * (MOST_DIGITS - 1), "9" * MOST_DIGITS,
]  # fmt: skip
WORDS = [
    "alpha", "beta", "rc", "RC", "Beta", "a", "b", "Z", "rc2", "rc10", "release", "snapshot", "z",
    "zzzzzzzzzzzz", "-", "--", "-1", "-2", "0-a", "0a", "00a", "1a", "1e2", "1-1", "9x", "a-",
    "a-1", "a-2", "a-10", "a-b-c", "inf", "nan",
]  # fmt: skip
BUILDS = ["1", "2", "007", "linux", "b-1", "b-2", "-", "ci.5", "x-y.z-0"]

NUMBER = "(?:0|[1-9][0-9]*)"
FIELD = "[0-9A-Za-z-]+"
VERSION = re.compile(
    rf"{NUMBER}\.{NUMBER}\.{NUMBER}(?:-(?P<tag>{FIELD}(?:\.{FIELD})*))?(?:\+{FIELD}(?:\.{FIELD})*)?"
)


def number(rng: Random) -> str:
    return rng.choice(HUGE if rng.random() < 0.06 else NUMBERS)


def field(rng: Random) -> str:
    return number(rng) if rng.random() < 0.45 else rng.choice(WORDS)


def written(core: list[str], tag: list[str], rng: Random) -> str:
    text = ".".join(core) + ("-" + ".".join(tag) if tag else "")
    return text + "+" + rng.choice(BUILDS) if rng.random() < 0.25 else text


def generate(rng: Random) -> tuple[str, str]:
    core = [number(rng) for _ in range(3)]
    tag = [field(rng) for _ in range(rng.choice([0, 0, 1, 1, 1, 2, 2, 3, 6, 12]))]
    other_core, other_tag = list(core), list(tag)
    roll = rng.random()
    if roll < 0.25:
        for place in rng.sample(range(3), rng.randint(1, 3)):
            other_core[place] = number(rng)
        other_tag = rng.choice([tag, [], [field(rng)]])
    elif roll < 0.3:
        parts, others = (tag, other_tag) if tag else (core, other_core)
        place = rng.randrange(3, len(HUGE) - 1)
        parts[-1], others[-1] = HUGE[place], HUGE[place + 1]
    elif roll < 0.42:
        other_tag = []
    elif roll < 0.52:
        other_tag.append(field(rng))
    elif roll < 0.9 and tag:
        place = rng.randrange(len(tag))
        other_tag[place] = field(rng)
        if rng.random() < 0.3:
            other_tag[place + 1 :] = [field(rng) for _ in range(rng.randint(0, 2))]
    a, b = written(core, tag, rng), written(other_core, other_tag, rng)
    return (a, b) if rng.random() < 0.5 else (b, a)


def simpler(a: str, b: str) -> Iterator[tuple[str, str]]:
    """Change both at once: a tag matters only while the cores are equal."""
    yield re.sub(r"^[0-9.]+", "1.0.0", a), re.sub(r"^[0-9.]+", "1.0.0", b)
    for part in re.findall(r"[-.][0-9A-Za-z]+", a):
        yield a.replace(part, "", 1), b.replace(part, "", 1)
    for digits in re.findall(r"[0-9]{2,}", a):
        yield a.replace(digits, "1", 1), b.replace(digits, "1", 1)


def validate(a: object, b: object) -> str | None:
    for version in (a, b):
        if not isinstance(version, str):
            return "Give two versions as text, such as '1.4.2' and '1.4.2-rc.1'."
        if len(version) > 1000:
            return "Keep each version to 1,000 characters."
        match = VERSION.fullmatch(version)
        if not match:
            return (
                f"{version!r} is not a version. Write three numbers with no leading zeros, "
                "then perhaps a tag and a build, as in '1.4.2-rc.1+linux'."
            )
        if any(re.fullmatch("0[0-9]+", part) for part in (match["tag"] or "").split(".")):
            return f"A number in the tag of {version!r} has a leading zero. Take the zero away."
        parts = version.split("+")[0].replace("-", ".", 1).split(".")
        if any(part.isdigit() and len(part) > MOST_DIGITS for part in parts):
            return f"Keep each number in the core and the tag to {MOST_DIGITS} digits."
    return None
