"""The journal's language, which README.md describes."""

import re
from datetime import date

from .accounts import check_name, parse_account
from .books import Books
from .errors import FormatError, JournalError, LedgerError
from .groups import Target
from .money import HOME, parse_currency, parse_money, parse_number


def read_journal(books: Books, text: str) -> None:
    """Enter each line in turn, and stop at the first that is refused."""
    lines = _lines(text)
    start = books.lines_read
    books.lines_read += max(lines, default=0)
    for number, words in lines.items():
        books.line = start + number
        try:
            _obey(books, words)
        except LedgerError as error:
            raise JournalError(number, " ".join(words)) from error


def _lines(text: str) -> dict[int, list[str]]:
    lines = (line.partition("#")[0].split() for line in text.splitlines())
    return {number: words for number, words in enumerate(lines, start=1) if words}


def _obey(books: Books, words: list[str]) -> None:
    match words:
        case [name, "=", *targets]:
            books.groups.define(_group(name), _targets(targets))
        case [day, "rate", currency, figure]:
            rate = parse_number(figure)
            if parse_currency(currency) == HOME or rate <= 0:
                raise FormatError(f"{currency} cannot have a rate of {figure}")
            books.rates.add(_day(day), currency, rate)
        case [day, "reverse", number]:
            books.reverse(_day(day), _count(number))
        case [day, "close"]:
            books.close(_day(day))
        case [day, figure, source, ">", *targets]:
            amount = parse_money(figure)
            books.transfer(_day(day), amount, parse_account(source), _targets(targets))
        case [day, figure, currency, source, ">", *targets]:
            amount = parse_money(figure, currency)
            books.transfer(_day(day), amount, parse_account(source), _targets(targets))
        case _:
            raise FormatError(f"no kind of line looks like {' '.join(words)!r}")


def _day(text: str) -> date:
    if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        raise FormatError(f"{text!r} is not a date like 2025-03-31")
    try:
        return date.fromisoformat(text)
    except ValueError as error:
        raise FormatError(f"the calendar has no {text}") from error


def _count(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]*", text):
        raise FormatError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _group(text: str) -> str:
    if not text.startswith("@"):
        raise FormatError(f"the name of a group starts with @, unlike {text!r}")
    check_name(text[1:])
    return text


def _targets(words: list[str]) -> list[Target]:
    if not words:
        raise FormatError("no account or group is named")
    return [_target(word) for word in words]


def _target(text: str) -> Target:
    if text.startswith("@"):
        return _group(text)
    account, star, weight = text.partition("*")
    return parse_account(account), _count(weight) if star else 1
