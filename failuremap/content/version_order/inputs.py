"""Pairs of versions that are alike up to some point, so that every rule gets to decide."""

import re
from collections.abc import Iterator
from random import Random

from failuremap.awkward import Bound, magnitudes, pick

MOST_DIGITS, LONGEST = 40, 1_000


def most_digits(*versions: str) -> int:
    parts = (part for v in versions for part in v.split("+")[0].replace("-", ".", 1).split("."))
    return max(len(part) for part in parts if part.isdigit())


BOUNDS = [
    Bound("a number's digits", most_digits, most=MOST_DIGITS),
    Bound("a version's length", lambda a, b: max(len(a), len(b)), most=LONGEST),
]

NUMBERS = ["0", "0", "1", "1", "2", "3", "9", "10", "11", "20", "99", "100", "101", "1000"]
LARGE = (20250314, *magnitudes(10**MOST_DIGITS - 1), 10**39 - 1, 10**39)
WORDS = [
    "alpha", "beta", "rc", "RC", "Beta", "a", "b", "Z", "rc2", "rc10", "release", "snapshot", "z",
    "zzzzzzzzzzzz", "-", "--", "-1", "-2", "0-a", "0a", "00a", "1a", "1e2", "1-1", "9x", "a-",
    "a-1", "a-2", "a-10", "a-b-c", "inf", "nan", "dev", "pre", "post", "final", "None", "v1", "x",
]  # fmt: skip
# Tags that a repair might read as numbers, tidy up, pad or join into one text.
LOOKALIKES = (
    ("0", "-0", "0-", "-", "00a", "0a", "0e0", "0x0"),
    ("10", "9", "1e1", "1E1", "0x1", "0b1", "1j", "-1", "Infinity", "NaN", "inf"),
    ("a", "a.0", "a.0.0", "a.-", "a-", "a0", "a.a", "a-a", "aa", "A", "a--a"),
    ("rc1", "rc01", "rc2", "rc10", "rc.1", "rc.2", "rc.10", "rc-1", "rc", "RC1"),
    ("alpha", "a", "Alpha", "beta", "b", "dev", "pre", "preview", "rc", "c", "SNAPSHOT"),
    ("9" * MOST_DIGITS, "9" * 50 + "a", "1" + "0" * 50 + "a", "0" * 50 + "-", "-", "A"),
)
BUILDS = ["1", "2", "007", "linux", "b-1", "b-2", "-", "ci.5", "x-y.z-0", "1.2.3-rc.1", "9" * 41]

NUMBER = "(?:0|[1-9][0-9]*)"
FIELD = "[0-9A-Za-z-]+"
VERSION = re.compile(
    rf"{NUMBER}\.{NUMBER}\.{NUMBER}(?:-(?P<tag>{FIELD}(?:\.{FIELD})*))?(?:\+{FIELD}(?:\.{FIELD})*)?"
)


def number(rng: Random) -> str:
    return str(pick(rng, LARGE)) if rng.random() < 0.06 else pick(rng, NUMBERS)


def field(rng: Random) -> str:
    return number(rng) if rng.random() < 0.45 else pick(rng, WORDS)


def written(core: list[str], tag: list[str], rng: Random) -> str:
    text = ".".join(core) + ("-" + ".".join(tag) if tag else "")
    return text + "+" + pick(rng, BUILDS) if rng.random() < 0.25 else text


def alike(rng: Random) -> tuple[str, str]:
    core = [number(rng) for _ in range(3)]
    tag = [field(rng) for _ in range(pick(rng, (0, 0, 1, 1, 1, 2, 2, 3, 6, 12)))]
    other_core, other_tag = list(core), list(tag)
    roll = rng.random()
    if roll < 0.25:
        for place in rng.sample(range(3), rng.randint(1, 3)):
            other_core[place] = number(rng)
        other_tag = pick(rng, (tag, [], [field(rng)]))
    elif roll < 0.39:
        other_tag = []
    elif roll < 0.49:
        other_tag.append(field(rng))
    elif roll < 0.9 and tag:
        place = rng.randrange(len(tag))
        other_tag[place] = field(rng)
        if rng.random() < 0.3:
            other_tag[place + 1 :] = [field(rng) for _ in range(rng.randint(0, 2))]
    return written(core, tag, rng), written(other_core, other_tag, rng)


def large_numbers(rng: Random) -> tuple[str, str]:
    """Neighbours that a float cannot tell apart, or a number that spills into the one before."""
    large = pick(rng, (pick(rng, LARGE), 10**39, 10**MOST_DIGITS - 1))
    if rng.random() < 0.35:
        a, b = pick(rng, (("1.0.{}", "1.1.0"), ("1.{}.0", "2.0.0"), ("1.0.0-1.{}", "1.0.0-2")))
        return a.format(large), b
    shape = pick(rng, ("{}.0.0", "1.{}.0", "1.0.{}", "1.0.0-{}", "1.0.0-rc.{}"))
    return shape.format(large), shape.format(large - 1)


def longest(rng: Random) -> tuple[str, str]:
    """Alike to the very end of many fields, of one long field or of a build."""
    start, filling = pick(rng, (("1.0.0-ab", ".1"), ("1.0.0-", "z"), ("1.0.0-a+", "1")))
    stem = (start + filling * LONGEST)[: LONGEST - 1]
    return stem + "2", pick(rng, (stem + "1", stem + "3", stem[:-1], "1.0.0"))


def generate(rng: Random) -> tuple[str, str]:
    roll = rng.random()
    if roll < 0.012:
        a, b = longest(rng)
    elif roll < 0.09:
        a, b = large_numbers(rng)
    elif roll < 0.25:
        tags = pick(rng, LOOKALIKES)
        a, b = (written(["1", "0", "0"], [pick(rng, tags)], rng) for _ in range(2))
    else:
        a, b = alike(rng)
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
        if len(version) > LONGEST:
            return f"Keep each version to {LONGEST:,} characters."
        match = VERSION.fullmatch(version)
        if not match:
            return (
                f"{version!r} is not a version. Write three numbers with no leading zeros, "
                "then perhaps a tag and a build, as in '1.4.2-rc.1+linux'."
            )
        if any(re.fullmatch("0[0-9]+", part) for part in (match["tag"] or "").split(".")):
            return f"A number in the tag of {version!r} has a leading zero. Take the zero away."
        if most_digits(version) > MOST_DIGITS:
            return f"Keep each number in the core and the tag to {MOST_DIGITS} digits."
    return None
