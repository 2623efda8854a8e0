"""Opens new books, enters the lines of a case, and answers those that start with `?`."""

from datetime import date
from itertools import groupby
from typing import Any


def observe(program: Any, lines: list[str]) -> list[str]:
    books = program.Books()
    answers = []
    for asking, run in groupby(lines, lambda line: line.startswith("?")):
        if not asking:
            answers += enter(program, books, list(run))
            continue
        for line in run:
            if line.split() == ["?", "new"]:
                books = program.Books()
            else:
                answers.append(ask(program, books, *line.split()[1:]))
    return answers


def enter(program: Any, books: Any, lines: list[str]) -> list[str]:
    """Read the lines as one text, and go on after any that is refused."""
    refusals = []
    while lines:
        try:
            program.read_journal(books, "\n".join(lines))
            break
        except program.JournalError as error:
            refusals.append(f"{reasons(program, error)}: {lines[error.line - 1]}")
            lines = lines[max(error.line, 1) :]
    return refusals


def reasons(program: Any, error: BaseException) -> str:
    names = []
    while isinstance(error.__cause__, program.LedgerError):
        error = error.__cause__
        names.append(type(error).__name__)
    return " from ".join(names)


def ask(program: Any, books: Any, question: str, *words: str) -> str:
    args = [date.fromisoformat(word) if word[0].isdigit() else word for word in words]
    if question == "balance":
        return str(books.balance(*args))
    if question == "holdings":
        return ", ".join(map(str, books.holdings(*args))) or "nothing"
    statement = {
        "income": program.income_statement,
        "sheet": program.balance_sheet,
        "account": program.account_statement,
    }[question](books, *args)
    return "; ".join(" ".join(row.split()) for row in str(statement).splitlines())
