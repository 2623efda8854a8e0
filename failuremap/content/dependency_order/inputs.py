"""Packages that need only later ones, with now and then a need that points back."""

from collections.abc import Iterator
from random import Random
from string import ascii_lowercase

Needs = dict[str, list[str]]

NAMES = [*ascii_lowercase, "A", "ab", "app", "cycle"]
MOST_PACKAGES = 100


def generate(rng: Random) -> tuple[Needs, str]:
    deep = rng.random() < 0.02
    names = rng.sample(NAMES, rng.randint(14, 24) if deep else rng.choice([1, 3, 3, 4, 4, 5, 6, 8]))
    needs: Needs = {}
    for place, name in enumerate(names):
        later = names[place + 1 : place + (3 if deep else 8)]
        count = rng.choice([0, 1, 1, 2, 2, 3] if place and not deep else [1, 1, 2, 2, 3, 6])
        needs[name] = rng.sample(later, min(count, len(later)))
    if rng.random() < 0.35:
        early, late = sorted(rng.choices(range(len(names)), k=2))
        wanted = needs[names[late]]
        wanted.insert(rng.randint(0, len(wanted)), names[early])
    keys = [name for name in rng.sample(names, len(names)) if needs[name] or rng.random() < 0.3]
    target = names[0] if rng.random() < 0.8 else rng.choice(names)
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
        return f"Use at most {MOST_PACKAGES} packages."
    for name, wanted in needs.items():
        if len(set(wanted)) < len(wanted):
            return f"{name!r} lists the same package twice. List it once."
    return None
