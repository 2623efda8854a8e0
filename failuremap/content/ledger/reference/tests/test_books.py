from datetime import date

import pytest
from ledger import (
    Books,
    ClosingError,
    EntryError,
    FormatError,
    JournalError,
    RateError,
    account_statement,
    balance_sheet,
    income_statement,
    read_journal,
)

MARCH = """
    2025-03-01 500.00 income:grants > bank
    2025-03-04 120.00 bank > costs:hall  # two evenings
    2025-03-09 45.50 bank > costs:boats:oars
"""


def books_of(*texts: str) -> Books:
    books = Books()
    read_journal(books, "\n".join(texts))
    return books


def figures(books: Books, *accounts: str) -> list[str]:
    return [books.balance(account).figure() for account in accounts]


def rows(statement: object) -> list[str]:
    return [" ".join(line.split()) for line in str(statement).splitlines()]


def test_a_balance_includes_the_accounts_beneath() -> None:
    found = figures(books_of(MARCH), "costs", "costs:boats", "costs:boat")
    assert found == ["165.50", "45.50", "0.00"]


def test_a_balance_can_be_asked_for_a_day() -> None:
    assert books_of(MARCH).balance("bank", date(2025, 3, 4)).figure() == "380.00"


def test_a_balance_follows_later_entries() -> None:
    books = books_of(MARCH)
    assert figures(books, "bank", "costs:hall") == ["334.50", "120.00"]
    read_journal(books, "2025-03-11 60.00 bank > costs:hall")
    assert figures(books, "bank", "costs:hall") == ["274.50", "180.00"]


@pytest.mark.parametrize("late", [1, 9, 16, 30])
def test_a_long_account_takes_a_late_receipt(late: int) -> None:
    books = books_of(*(f"2025-03-{day:02} {day}.00 bank > costs" for day in range(2, 22)))
    assert figures(books, "costs") == ["230.00"]
    read_journal(books, f"2025-03-{late:02} 0.50 bank > costs")
    assert figures(books, "costs") == ["230.50"]


def test_a_group_shares_by_weight() -> None:
    books = books_of(
        "@pair = members:bow members:stroke*2",
        "2025-03-04 100.00 bank > @pair members:cox",
    )
    found = figures(books, "members:bow", "members:stroke", "members:cox")
    assert found == ["25.00", "50.00", "25.00"]


def test_a_group_can_grow() -> None:
    books = books_of(
        "@crew = members:bow",
        "2025-03-04 10.00 bank > @crew",
        "@crew = @crew members:stroke",
        "2025-03-05 10.00 bank > @crew",
    )
    assert figures(books, "members:bow", "members:stroke") == ["15.00", "5.00"]


def test_a_refund_cancels_a_charge() -> None:
    books = books_of(
        "@pair = members:bow members:stroke",
        "2025-03-04 90.00 bank > @pair",
        "2025-03-05 -90.00 bank > @pair",
    )
    assert figures(books, "bank", "members:bow", "members:stroke") == ["0.00"] * 3


def test_a_reversal_keeps_the_rate_of_its_entry() -> None:
    books = books_of(
        "2025-03-01 rate CHF 1.05",
        "2025-03-02 100.00 CHF bank > costs:regattas",
        "2025-03-03 rate CHF 1.10",
        "2025-03-04 reverse 1",
    )
    assert books.balance("costs", date(2025, 3, 3)).figure() == "105.00"
    assert figures(books, "costs") == ["0.00"]
    assert books.holdings("bank") == []


def test_closing_moves_the_surplus_to_funds() -> None:
    books = books_of(MARCH, "2025-03-31 close")
    assert figures(books, "income", "costs", "funds") == ["0.00", "0.00", "-334.50"]


def test_closing_revalues_foreign_money() -> None:
    books = books_of(
        "2025-03-01 rate GBP 1.20",
        "2025-03-01 100.00 GBP funds > bank:london",
        "2025-03-31 rate GBP 1.15",
        "2025-03-31 close",
        "2025-04-01 20.00 GBP bank:london > costs",
    )
    assert figures(books, "bank", "funds") == ["92.00", "-115.00"]
    assert str(books.holdings("bank")) == "[80.00 GBP]"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("2025-04-31 5.00 bank > costs", FormatError),
        ("2025-04-01 5.00 bank > sundries", FormatError),
        ("2025-03-31 5.00 bank > costs", EntryError),
        ("2025-04-01 5.00 bank > @nobody", EntryError),
        ("2025-04-01 reverse 9", EntryError),
        ("2025-04-02 5.00 CHF bank > costs", RateError),
        ("2025-04-02 500 JPY bank > costs", RateError),
        ("2025-03-15 close", ClosingError),
    ],
)
def test_a_refused_line_changes_nothing(line: str, reason: type[Exception]) -> None:
    books = books_of(MARCH, "2025-03-01 rate CHF 1.05", "2025-03-31 close")
    with pytest.raises(JournalError, match="line 2") as caught:
        read_journal(books, "# April\n" + line)
    assert isinstance(caught.value.__cause__, reason)
    assert figures(books, "bank") == ["334.50"]


def test_income_statement() -> None:
    assert rows(income_statement(books_of(MARCH))) == [
        "income:grants 500.00",
        "total income 500.00",
        "costs:boats:oars 45.50",
        "costs:hall 120.00",
        "total costs 165.50",
        "surplus 334.50",
    ]


def test_balance_sheet() -> None:
    books = books_of(MARCH, "2025-03-12 30.00 bank > members:cox")
    assert rows(balance_sheet(books)) == [
        "bank 304.50",
        "total bank 304.50",
        "members:cox 30.00",
        "total members 30.00",
        "net assets 334.50",
    ]


def test_account_statement() -> None:
    assert rows(account_statement(books_of(MARCH), "costs")) == [
        "2025-03-04 entry 2 120.00",
        "2025-03-09 entry 3 45.50",
        "balance 165.50",
    ]
