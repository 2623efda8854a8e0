"""Prices on a minor unit, halfway between two, and a hair to either side of halfway."""

import re
from collections.abc import Iterator
from random import Random

DECIMALS = {"USD": 2, "JPY": 0, "KWD": 3}
MOST_DIGITS = 12


def digits(rng: Random, length: int) -> str:
    return "".join(rng.choices(rng.choice(["0123456789"] * 4 + ["09", "9", "0"]), k=length))


def generate(rng: Random) -> tuple[str, str]:
    currency = rng.choice(["USD", "USD", "JPY", "KWD"])
    places = DECIMALS[currency]
    whole = digits(rng, rng.choice([1, 1, 1, 2, 2, 3, 4, 7, MOST_DIGITS]))
    if rng.random() < 0.15:
        whole = rng.choice("01")
    if rng.random() < 0.95:
        whole = whole.lstrip("0") or "0"
    run = rng.choice([1, 2, 5, MOST_DIGITS - places - 2])
    near_half = ["5" + "0" * run, "5" + "0" * run + "1", "4" + "9" * run, "4" * run + "5"]
    beyond = rng.choice(["", "", "5", "5", "4", "6", *near_half, digits(rng, run)])
    decimals = digits(rng, places) + beyond
    if rng.random() < 0.15:
        decimals = decimals[: rng.randint(0, places)]
    sign = rng.choice(["", "", "-"])
    return sign + whole + ("." + decimals if decimals else ""), currency


def simpler(price: str, currency: str) -> Iterator[tuple[str, str]]:
    yield from ((price, other) for other in DECIMALS)


def validate(price: object, currency: object) -> str | None:
    if not isinstance(price, str):
        return 'Write the price in quotes, like "4.50".'
    if not re.fullmatch(r"-?[0-9]{1,12}(\.[0-9]{1,12})?", price):
        return (
            'Write the price like "12", "4.50" or "-0.375", with no symbols, commas or spaces, '
            "and 1 to 12 digits on each side of any point."
        )
    if not isinstance(currency, str) or currency not in DECIMALS:
        return 'The currency is "USD", "JPY" or "KWD".'
    return None
