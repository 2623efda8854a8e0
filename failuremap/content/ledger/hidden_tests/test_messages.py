"""What the package says: in its log, and in its errors."""

import importlib
import io
import logging
import sys
from contextlib import redirect_stderr, redirect_stdout

import ledger
import pytest

JOURNAL = """# The spring

@crew = members:bow*2 members:stroke*2
@pair = members:bow members:stroke members:bow members:stroke  # in the same proportions
@crew = @pair members:cox
2025-03-01 rate CHF 1.05

2025-03-02 500.00 income > bank
2025-03-01 20.00 CHF bank > @crew
2025-03-02 0.00 bank > costs
2025-03-02 reverse 2
2025-03-31 close"""


def ordinary_use(package):
    books = package.Books()
    package.read_journal(books, JOURNAL)
    package.read_journal(books, "")
    for account in ("bank", "members:unknown"):
        books.balance(account)
        books.holdings(account)
        package.account_statement(books, account)
    package.income_statement(books)
    package.balance_sheet(books)


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
def test_the_package_prints_nothing_and_leaves_the_setting_up_of_logging_to_its_caller(monkeypatch):
    root, printed, modules = logging.getLogger(), io.StringIO(), sys.modules.copy()
    ours = [name for name in modules if name.partition(".")[0] == "ledger"]
    with monkeypatch.context() as patch, redirect_stdout(printed), redirect_stderr(printed):
        patch.setattr(root, "handlers", [])
        patch.setattr(root, "level", logging.ERROR)
        for name in ours:
            patch.delitem(sys.modules, name)
        ordinary_use(importlib.import_module("ledger"))
        assert (root.handlers, root.level) == ([], logging.ERROR)
    assert printed.getvalue() == ""
    for logger in map(logging.getLogger, ours):
        assert logger.propagate and logger.level == logging.NOTSET
        assert all(isinstance(handler, logging.NullHandler) for handler in logger.handlers)


def logged(caplog):
    """The messages of ordinary use, at INFO and at DEBUG. There are no others."""
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.DEBUG, logger="ledger")
    ordinary_use(ledger)
    told = {logging.INFO: [], logging.DEBUG: []}
    for record in caplog.records:
        assert record.name.partition(".")[0] == "ledger", record.getMessage()
        assert record.levelno in told, record.getMessage()
        told[record.levelno].append(record.getMessage())
    return told.values()


def test_each_step_is_logged_at_its_level(caplog):
    info, debug = logged(caplog)
    expected = [
        "@crew has 2 accounts",
        "@pair has 2 accounts",
        "@crew has 3 accounts",
        "CHF is worth 1.05 EUR from 2025-03-01",
        "entry 1 (line 8): 500.00 EUR, income to ['bank']",
        "entry 2 (line 9): 20.00 CHF, bank to ['members:bow', 'members:stroke', 'members:cox']",
        "entry 3 (line 10): 0.00 EUR, bank to ['costs']",
        "entry 4 (line 11): reverses entry 2 (line 9)",
        "entry 5 (line 12): closes the books to 2025-03-31",
        "income statement: earned 0.00 EUR, spent 0.00 EUR",
        "balance sheet: 500.00 EUR in the bank, 0.00 EUR owed",
    ]
    assert [line for line in info if line in expected] == expected
    assert "-500.00 EUR goes to funds" in debug
    assert any(line.startswith("added up") and "500.00 EUR" in line for line in debug)


def refusal(*texts):
    books = ledger.Books()
    with pytest.raises(ledger.JournalError) as caught:
        for text in texts:
            ledger.read_journal(books, text)
    return caught.value


@pytest.mark.parametrize(
    ("line", "kind", "facts"),
    [
        ("2025-04-01 reverse 2", "EntryError", ["entry 2 (line 6)", "2025-04-09"]),
        ("2025-04-10 reverse 1", "EntryError", ["entry 1"]),
        ("2025-04-10 reverse 0", "FormatError", ["'0'"]),
        ("2025-01-09 1 bank > costs", "EntryError", ["2025-01-09", "closed"]),
        ("2025-01-09 close", "ClosingError", ["2025-01-31"]),
        ("2025-04-10 1 bank > costs @nobody", "EntryError", ["@nobody"]),
        ("@all = costs @nobody", "EntryError", ["@nobody"]),
        ("@all = @all", "EntryError", ["@all"]),
        ("@all =", "FormatError", ["no account"]),
        ("all = costs", "FormatError", ["'all'"]),
        ("@all = costs*0", "FormatError", ["'0'"]),
        ("2025-04-10 1 GBP bank > costs", "RateError", ["GBP", "2025-04-10"]),
        ("2025-04-10 1 CHF bank > costs", "RateError", ["CHF", "2025-01-01", "2025-04-10"]),
        ("2025-04-10 1 USD bank > costs", "FormatError", ["USD", "CHF"]),
        ("2025-04-10 0.5 JPY bank > costs", "FormatError", ["0.5", "JPY"]),
        ("2025-04-10 ten bank > costs", "FormatError", ["ten"]),
        ("2025-04-10 1 purse > costs", "FormatError", ["purse", "members"]),
        ("2025-04-10 1 bank > costs:Hall", "FormatError", ["Hall"]),
        ("2025-04-10 rate CHF -2", "FormatError", ["CHF", "-2"]),
        ("2025-02-30 close", "FormatError", ["2025-02-30"]),
        ("today close", "FormatError", ["today"]),
        ("pay the cox", "FormatError", ["pay the cox"]),
    ],
)
def test_a_refusal_gives_its_reason(line, kind, facts):
    first = "# a note\n2025-01-01 rate CHF 1\n\n2025-01-31 close\n\n2025-04-09 1 bank > costs"
    error = refusal(first, f"\n{line}")
    assert (error.line, str(error)) == (2, f"line 2: {line}")
    assert type(error.__cause__) is getattr(ledger, kind)
    assert isinstance(error, ledger.LedgerError) and isinstance(error.__cause__, ledger.LedgerError)
    for fact in facts:
        assert fact in str(error.__cause__)


def test_an_entry_knows_its_line_in_the_whole_journal():
    line = "2025-04-09 1 bank > costs"
    error = refusal(f"{line}\n{line}", line, f"# a note\n{line}\n2025-04-01 reverse 4")
    assert "entry 4 (line 5)" in str(error.__cause__)
