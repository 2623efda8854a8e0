"""Books that are longer than the generated ones, and what a caller sees beside the figures."""

from datetime import date, timedelta
from random import Random

import pytest
from ledger import Books, EntryError, JournalError, account_statement, read_journal

START = date(2025, 1, 1)


def books_of(*texts):
    books = Books()
    for text in texts:
        read_journal(books, text)
    return books


def balances(books, *accounts):
    return [books.balance(account).units for account in accounts]


@pytest.mark.parametrize("filler", ["", "\n", "# a note\n", "\n  \n# a\n# b\n" * 40])
def test_a_journal_in_many_texts_adds_up_on_every_day(filler):
    rng, books, paid = Random(1), Books(), []
    for _ in range(12):
        lines = [(START + timedelta(rng.randrange(6)), rng.randrange(1, 99)) for _ in range(25)]
        text = "".join(f"{filler}{day} {euros}.00 bank > costs:hall\n" for day, euros in lines)
        read_journal(books, text + filler)
        paid += lines
        for last in (START + timedelta(days) for days in range(6)):
            spent = 100 * sum(euros for day, euros in paid if day <= last)
            assert books.balance("costs", last).units == -books.balance("bank", last).units == spent


def test_a_refusal_names_its_line_in_the_text_that_was_given():
    books = books_of("# opening\n\n2025-01-01 5.00 funds > bank\n")
    with pytest.raises(JournalError) as caught:
        read_journal(books, "\n# note\n2025-01-02 1.00 bank > costs\n\n2025-01-03 reverse 9\n")
    assert caught.value.line == 5
    assert str(caught.value) == "line 5: 2025-01-03 reverse 9"
    assert isinstance(caught.value.__cause__, EntryError)
    assert balances(books, "bank") == [400]


def test_the_entries_of_one_day_keep_their_order():
    texts = [f"\n# note\n\n2025-01-01 {euros}.00 funds > bank" for euros in (7, 3, 9, 1)]
    rows = str(account_statement(books_of(*texts, "2025-01-01 5.00 funds > bank"), "bank"))
    assert [row.split()[-1] for row in rows.splitlines() if "2025" in row] == [
        f"{euros}.00" for euros in (7, 3, 9, 1, 5)
    ]


@pytest.mark.parametrize("depth", [1, 3, 12])
def test_a_change_of_value_alone_reaches_every_account_above(depth):
    names = [":".join(["bank", *["x"] * level]) for level in range(depth + 1)]
    books = books_of(f"2025-01-01 rate CHF 1\n2025-01-01 100.00 CHF funds > {names[-1]}")
    assert balances(books, *names) == [10_000] * len(names)
    read_journal(books, "2025-01-02 rate CHF 2\n2025-01-02 close")
    assert balances(books, *names) == [20_000] * len(names)
    assert [str(money) for money in books.holdings("bank")] == ["100.00 CHF"]


def test_a_change_of_currency_alone_reaches_every_account_above():
    books = books_of("2025-01-01 rate CHF 1\n2025-01-01 10.00 funds > bank:a")
    assert [str(money) for money in books.holdings("bank")] == ["10.00 EUR"]
    read_journal(books, "2025-01-01 10.00 bank:a > funds\n2025-01-01 10.00 CHF funds > bank:a")
    assert [str(money) for money in books.holdings("bank")] == ["10.00 CHF"]


@pytest.mark.parametrize("earlier", [(2, 2), (1, 1), (3, 6), (6, 3), (10**20, 10**20)], ids=str)
@pytest.mark.parametrize("weights", [(1, 1), (2, 2), (1, 2), (4, 2)], ids=str)
def test_a_group_keeps_its_own_weights(earlier, weights):
    def group(name, pair):
        return f"@{name} = members:{name}:a*{pair[0]} members:{name}:b*{pair[1]}"

    bill = f"2025-01-01 {sum(weights) + 1}.00 bank > @new members:c"
    books = books_of(group("old", earlier), "2025-01-01 9.00 bank > @old", group("new", weights))
    read_journal(books, bill)
    shares = balances(books, "members:new:a", "members:new:b", "members:c")
    assert shares == [100 * weights[0], 100 * weights[1], 100]


def test_two_sets_of_books_share_nothing():
    one = books_of("@all = members:a*2 members:b*2\n2025-01-01 4.00 bank > @all")
    two = books_of("@all = members:a members:b\n2025-01-01 3.00 bank > @all members:c")
    assert balances(one, "members:a", "members:c") == [200, 0]
    assert balances(two, "members:a", "members:c") == [100, 100]
