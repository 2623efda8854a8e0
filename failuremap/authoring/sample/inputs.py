"""Which inputs the contract covers. A repair must agree with reference.py on all that are made."""

from random import Random


def generate(rng: Random) -> tuple[int]:
    """One valid input, as a tuple of solve's arguments. Take all chance from `rng`.

    Aim at the edges of every rule, and be able to make 1,000 different inputs or more.
    """
    hundreds = rng.randrange(rng.choice([1, 10, 100, 10_000]))
    ending = rng.choice([rng.randrange(25), rng.randrange(100)])
    return (max(1, hundreds * 100 + ending),)


def validate(place: object) -> str | None:
    """None for a valid input; otherwise a sentence that tells a learner what to change."""
    if type(place) is not int or not 1 <= place <= 999_999:
        return "The place must be a whole number from 1 to 999,999."
    return None
