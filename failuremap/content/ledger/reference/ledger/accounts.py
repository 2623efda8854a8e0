"""Account names. Colons make a tree of them, as in `costs:boats:oars`."""

import re

from .errors import FormatError

BANK = "bank"
MEMBERS = "members"
INCOME = "income"
COSTS = "costs"
FUNDS = "funds"
ROOTS = (BANK, MEMBERS, INCOME, COSTS, FUNDS)


def parse_account(text: str) -> str:
    root, *branches = text.split(":")
    if root not in ROOTS:
        raise FormatError(f"{text!r} is not under one of {', '.join(ROOTS)}")
    for branch in branches:
        check_name(branch)
    return text


def check_name(text: str) -> None:
    if not re.fullmatch(r"[a-z0-9-]+", text):
        raise FormatError(f"{text!r} is not made of a-z, digits and hyphens")


def covers(first: str, second: str) -> bool:
    """Whether the first account is the second, or stands above it in the tree."""
    return second == first or second.startswith(first + ":")
