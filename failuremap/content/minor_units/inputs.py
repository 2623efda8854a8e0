"""Prices on a minor unit, halfway between two, and a hair to either side of halfway."""

import re
from collections.abc import Iterator
from itertools import product
from random import Random

from failuremap.awkward import Bound, magnitudes, pick

DECIMALS = {"USD": 2, "JPY": 0, "KWD": 3}
# Together they stay inside the 28 digits that `decimal` keeps by default.
MOST_DIGITS, MOST_DECIMALS = 15, 12
BOUNDS = [
    Bound("digits", lambda price, _: len(price.lstrip("-").partition(".")[0]), MOST_DIGITS, 1),
    Bound("decimals", lambda price, _: len(price.partition(".")[2]), most=MOST_DECIMALS, least=0),
]

PRICE = re.compile(rf"-?[0-9]{{1,{MOST_DIGITS}}}(\.[0-9]{{1,{MOST_DECIMALS}}})?")
ALPHABETS = ("0123456789",) * 4 + ("09", "9", "0")


def digits(rng: Random, length: int) -> str:
    return "".join(rng.choices(pick(rng, ALPHABETS), k=length))


def beyond_the_unit(rng: Random, room: int) -> str:
    run = pick(rng, (0, 1, 2, 4, 6, room - 2, room - 2))
    near_half = ("50" + "0" * run, "5" + "0" * run + "1", "49" + "9" * run, "44" + "4" * run)
    odd = ("4" + "4" * run + "5", "0" + "0" * run + "5", digits(rng, run + 1))
    return pick(rng, ("", "", "", "5", "5", "4", "6", near_half[2], *near_half, *odd))


def set_pieces() -> list[tuple[str, str]]:
    """Each way of writing a price, in each currency."""
    forms = product(("", "-"), ("0", "007", "7"), ("", ".5", ".05", ".005", ".0005"), DECIMALS)
    return [(sign + whole + decimals, currency) for sign, whole, decimals, currency in forms]


def generate(rng: Random) -> tuple[str, str]:
    currency = pick(rng, ("USD", "USD", "JPY", "KWD"))
    places = DECIMALS[currency]
    roll = rng.random()
    if roll < 0.1:
        units = pick(rng, magnitudes(10 ** (MOST_DIGITS + places) - 1))
        text = str(units).zfill(places + 1)
        whole, decimals = text[: len(text) - places], text[len(text) - places :]
    else:
        length = pick(rng, (1, 1, 1, 2, 2, 3, 4, 7, 11, MOST_DIGITS))
        whole = pick(rng, "001") if roll < 0.25 else digits(rng, length)
        decimals = digits(rng, places)
    if rng.random() < 0.9:
        whole = whole.lstrip("0") or "0"
    decimals += beyond_the_unit(rng, MOST_DECIMALS - places)
    if rng.random() < 0.15:
        decimals = decimals[: rng.randint(0, places)]
    return pick(rng, ("", "", "-")) + whole + ("." + decimals if decimals else ""), currency


def simpler(price: str, currency: str) -> Iterator[tuple[str, str]]:
    yield from ((price, other) for other in DECIMALS)


def validate(price: object, currency: object) -> str | None:
    if not isinstance(price, str):
        return 'Write the price in quotes, like "4.50".'
    if not PRICE.fullmatch(price):
        return (
            'Write the price like "12", "4.50" or "-0.375", with no symbols, commas or spaces, '
            f"1 to {MOST_DIGITS} digits before any point and 1 to {MOST_DECIMALS} after it."
        )
    if not isinstance(currency, str) or currency not in DECIMALS:
        return 'The currency is "USD", "JPY" or "KWD".'
    return None
