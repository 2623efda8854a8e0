"""Which inputs the contract covers. A repair must agree with reference.py on all that are made."""

from random import Random

from failuremap.awkward import Bound, magnitudes, pick

# The audit checks that contract.md states each bound, and that generate reaches it.
BOUNDS = [Bound("the place", lambda place: place, least=1, most=999_999)]


def generate(rng: Random) -> tuple[int]:
    """One valid input, as a tuple of solve's arguments. Take all chance from `rng`.

    Aim at the edges of every rule, and be able to make 1,000 different inputs or more.
    """
    hundreds = rng.randrange(rng.choice([1, 10, 100, 10_000]))
    ending = rng.choice([rng.randrange(25), rng.randrange(100)])
    if rng.random() < 0.1:  # failuremap.awkward also has text, sizes and dates.
        hundreds, ending = divmod(pick(rng, magnitudes(999_999)), 100)
    return (max(1, hundreds * 100 + ending),)


def validate(place: object) -> str | None:
    """None for a valid input; otherwise a sentence that tells a learner what to change."""
    if type(place) is not int or not 1 <= place <= 999_999:
        return "The place must be a whole number from 1 to 999,999."
    return None
