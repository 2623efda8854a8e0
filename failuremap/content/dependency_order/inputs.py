"""Packages that need only later ones, with now and then a need that points back."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from random import Random
from string import ascii_lowercase

from failuremap import awkward
from failuremap.awkward import Bound, pick

Needs = dict[str, list[str]]

MOST_PACKAGES, DEEPEST = 1_000, 200
NAMES = [*ascii_lowercase, "A", "ab", "app", "cycle"]
# Names that are one package to a program that tidies them, or cuts them short.
LOOKALIKES = [
    ["a-b", "a_b", "a.b", "a b", "ab", "a", "b", "A-B"],
    ["a", "a>=1", "a==1", "a@1", "a[b]", "@a/b", "a:b", "a#b"],
    ["cycle", "Cycle", "cycles", "done", "visiting", "root", "__root__", "target"],
    ["a", "b", "a,b", "a/b", "a|b", "a->b", "a\0b", "a>b"],
    ["1", *awkward.NEAR_NUMBERS, *awkward.DIGITS],
    [*awkward.COMBINING, *awkward.CASE_TRAPS, "e", "ss", "fi", "k"],
    ["a", *awkward.SPACES, *("a" + end for end in awkward.SPACES + awkward.LINE_ENDS)],
    [*awkward.WORDS, *awkward.INVISIBLE],
    list(awkward.TEXT),
]
LONG_NAMES = ["n" * 256 + end for end in "abc"]


def packages(needs: Needs, target: str) -> int:
    return len({target, *needs}.union(*needs.values()))


def depth(needs: Needs, target: str) -> int:
    """The most packages that rule 1 has begun and not finished, until it ends or meets a cycle."""
    begun, done, deepest = {target: iter(needs.get(target, []))}, set[str](), 1
    while begun:
        name = next((other for other in next(reversed(begun.values())) if other not in done), None)
        if name is None:
            done.add(begun.popitem()[0])
        elif name in begun:
            break
        else:
            begun[name] = iter(needs.get(name, []))
            deepest = max(deepest, len(begun))
    return deepest


BOUNDS = [Bound("packages", packages, most=MOST_PACKAGES), Bound("depth", depth, most=DEEPEST)]


def ladder(length: int, reach: int) -> Needs:
    """Each package needs the next few, so with more than one the routes are beyond counting."""
    return {
        f"p{n}": [f"p{later}" for later in range(n + 1, min(n + 1 + reach, length))]
        for n in range(length)
    }


@cache
def large_needs() -> list[Needs]:
    shapes = []
    for length, reach in [(61, 1), (DEEPEST, 1), (60, 2), (DEEPEST, 2)]:
        needs, last = ladder(length, reach), f"p{length - 1}"
        shapes += [
            needs,
            needs | {last: ["p0" if reach == 1 else "p1"]},
            needs | {"p0": ["p1", "loop"], "loop": ["loop"]},
        ]
    tree = {f"p{n}": [f"p{3 * n + 3}", f"p{3 * n + 1}", f"p{3 * n + 2}"] for n in range(333)}
    wide = {"p0": [f"p{n}" for n in range(300, 0, -1)], "p2": ["p300"]}
    chain = ["p0", *awkward.JOINED, *awkward.ENCLOSED, "a", "b"]
    joined = {name: [other] for name, other in pairwise(chain)}
    return [*shapes, ladder(60, 60), wide, joined, tree | {"p332": [*tree["p332"], "p1"]}]


def generate(rng: Random) -> tuple[Needs, str]:
    roll = rng.random()
    if roll < 0.035:
        return pick(rng, large_needs()), "p0"
    deep = roll < 0.05
    pool = NAMES if roll < 0.75 else pick(rng, LOOKALIKES) if roll < 0.997 else LONG_NAMES
    count = pick(rng, range(14, 25) if deep else (1, 3, 3, 4, 4, 5, 6, 8))
    names = rng.sample(pool, min(count, len(pool)))
    needs: Needs = {}
    for place, name in enumerate(names):
        later = names[place + 1 : place + (3 if deep else 8)]
        count = pick(rng, (0, 1, 1, 2, 2, 3) if place and not deep else (1, 1, 2, 2, 3, 6))
        needs[name] = [
            later.pop(int(rng.random() * len(later))) for _ in range(min(count, len(later)))
        ]
    if rng.random() < 0.35:
        early, late = sorted(rng.choices(range(len(names)), k=2))
        wanted = needs[names[late]]
        wanted.insert(rng.randint(0, len(wanted)), names[early])
    keys = [name for name in names if needs[name] or rng.random() < 0.3]
    keys.sort(key=lambda _: rng.random())
    target = names[0] if rng.random() < 0.8 else pick(rng, names)
    return {name: needs[name] for name in keys}, target


def simpler(needs: Needs, target: str) -> Iterator[tuple[Needs, str]]:
    """Start further down, or cut out a package and hand its needs to those that needed it."""
    for gone, inherited in needs.items():
        yield needs, gone
        rest = {
            name: [item for other in wanted for item in (inherited if other == gone else [other])]
            for name, wanted in needs.items()
            if name != gone
        }
        yield rest, target


def validate(needs: object, target: object) -> str | None:
    if not isinstance(needs, dict) or not all(isinstance(item, list) for item in needs.values()):
        return "Give a dictionary of lists and then a name, such as {'app': ['web']}, 'app'."
    names = [target, *needs, *(name for wanted in needs.values() for name in wanted)]
    if not all(isinstance(name, str) and name for name in names):
        return "The name of a package is text of at least one character."
    if len(set(names)) > MOST_PACKAGES:
        return f"Use at most {MOST_PACKAGES:,} packages."
    if depth(needs, str(target)) > DEEPEST:
        return f"The needs go more than {DEEPEST} packages deep. Shorten the chain."
    for name, wanted in needs.items():
        if len(set(wanted)) < len(wanted):
            return f"{name!r} lists the same package twice. List it once."
    return None
