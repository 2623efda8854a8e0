"""The ledger project: its reference against a naive model, and its lessons against repairs."""

import re
from datetime import date
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal, localcontext

import pytest

from tests.content.project_lesson import Refused, repaired, reproduced
from tests.support import answered_inputs, assert_accepted, judge_of

TOTAL, COX, YEAR = LESSONS = "total-falls-short", "cox-pays-double", "year-will-not-close"

DAY = r"([0-9]{4}-[0-9]{2}-[0-9]{2})"
NUMBER = r"([0-9]+(?:\.[0-9]+)?)"
ACCOUNT = r"(?:bank|members|income|costs|funds)(?::[a-z0-9-]+)*"
GROUP = r"@[a-z0-9-]+"
TARGETS = rf"((?: (?:{GROUP}|{ACCOUNT}(?:\*[1-9][0-9]*)?))+)"
CENT, ZERO = Decimal("0.01"), Decimal(0)


def unit(currency):
    return Decimal(1) if currency == "JPY" else CENT


def written(amount, currency="EUR"):
    return f"{(amount + 0).quantize(unit(currency)):f}"


class Model:
    """contract.md, read literally. A row is (day, entry, account, currency, amount, value)."""

    def __init__(self):
        self.rows, self.rates, self.groups, self.kinds, self.closed = [], [], {}, [], ""

    def enter(self, line):
        line = " ".join(line.split("#")[0].split())
        for pattern, action in {
            "": lambda: None,
            rf"({GROUP}) ={TARGETS}": self.group,
            rf"{DAY} rate (CHF|GBP|JPY) {NUMBER}": self.rate,
            rf"{DAY} reverse ([1-9][0-9]*)": self.reverse,
            rf"{DAY} close": self.close,
            rf"{DAY} (-?){NUMBER}(?: (EUR|CHF|GBP|JPY))? ({ACCOUNT}) >{TARGETS}": self.transfer,
        }.items():
            if match := re.fullmatch(pattern, line):
                if pattern.startswith(DAY):
                    try:
                        date.fromisoformat(match[1])
                    except ValueError:
                        break
                return action(*match.groups())
        raise Refused("FormatError")

    def weights(self, targets):
        pairs = []
        for word in targets.split():
            if word[0] == "@" and word not in self.groups:
                raise Refused("EntryError")
            name, _, weight = word.partition("*")
            pairs += self.groups.get(word, [(name, int(weight or 1))])
        names = dict.fromkeys(name for name, _ in pairs)
        return [(name, sum(w for other, w in pairs if other == name)) for name in names]

    def group(self, name, targets):
        self.groups[name] = self.weights(targets)

    def rate(self, day, currency, number):
        if Decimal(number) == 0:
            raise Refused("FormatError")
        self.rates.append((day, len(self.rates), currency, Decimal(number)))

    def value(self, amount, currency, day, refusal):
        if currency == "EUR" or amount == 0:
            return amount
        for since, _, quoted, rate in sorted(self.rates, reverse=True):
            age = date.fromisoformat(day) - date.fromisoformat(since)
            if quoted == currency and 0 <= age.days <= 31:
                return (amount * rate).quantize(CENT, ROUND_HALF_UP)
        raise Refused(refusal)

    def post(self, kind, day, rows):
        self.kinds.append(kind)
        self.rows += [(day, len(self.kinds), *row) for row in rows]

    def transfer(self, day, sign, number, currency, source, targets):
        amount, currency = Decimal(sign + number), currency or "EUR"
        if amount % unit(currency):
            raise Refused("FormatError")
        if day <= self.closed:
            raise Refused("EntryError")
        names, weights = zip(*self.weights(targets), strict=True)
        value = self.value(amount, currency, day, "RateError")

        def part(whole, step, place):
            before, after = (
                (whole * sum(weights[:count]) / sum(weights)).quantize(step, ROUND_DOWN)
                for count in (place, place + 1)
            )
            return after - before

        rows = [
            (name, currency, part(amount, unit(currency), place), part(value, CENT, place))
            for place, name in enumerate(names)
        ]
        self.post("transfer", day, [(source, currency, -amount, -value), *rows])

    def reverse(self, day, number):
        index = int(number) - 1
        rows = [row for row in self.rows if row[1] == index + 1]
        if day <= self.closed or self.kinds[index : index + 1] != ["transfer"] or day < rows[0][0]:
            raise Refused("EntryError")
        self.kinds[index] = "reversed"
        self.post("reversal", day, [(a, c, -amount, -value) for _, _, a, c, amount, value in rows])

    def close(self, day):
        if day <= self.closed:
            raise Refused("ClosingError")
        rows = []
        for account, currency in {row[2:4] for row in self.rows}:
            alike = [r for r in self.rows if r[2:4] == (account, currency) and r[0] <= day]
            amount, value = (sum((row[column] for row in alike), ZERO) for column in (4, 5))
            if account.startswith(("income", "costs")):
                rows.append((account, currency, -amount, -value))
            elif not account.startswith("funds"):
                now = self.value(amount, currency, day, "ClosingError from RateError")
                rows.append((account, currency, ZERO, now - value))
        rest = -sum((row[3] for row in rows), ZERO)
        self.post("closing", day, [*rows, ("funds", "EUR", rest, rest)])
        self.closed = day

    def under(self, account, day="9999-12-31"):
        return [r for r in self.rows if f"{r[2]}:".startswith(f"{account}:") and r[0] <= day]

    def answer(self, question, *words):
        if question in ("income", "sheet"):
            return self.statement(question, *words)
        rows = self.under(*words)
        balance = written(sum((row[5] for row in rows), ZERO))
        if question == "balance":
            return f"{balance} EUR"
        if question == "holdings":
            held = sums((row[3], row[4]) for row in rows)
            return ", ".join(f"{written(amount, c)} {c}" for c, amount in held) or "nothing"
        changes = sums((row[:2], row[5]) for row in rows)
        lines = [f"{day} entry {number} {written(value)}" for (day, number), value in changes]
        return "; ".join([*lines, f"balance {balance}"])

    def statement(self, question, *day):
        lines, raw = [], ZERO
        for root in ("income", "costs") if question == "income" else ("bank", "members"):
            rows, sign = self.under(root, *day), -1 if root == "income" else 1
            lines += sums((row[2], sign * row[5]) for row in rows)
            lines += sums((f"total {root}", sign * row[5]) for row in rows)
            raw += sum(row[5] for row in rows)
        lines.append(("surplus", -raw) if question == "income" else ("net assets", raw))
        return "; ".join(f"{label} {written(value)}" for label, value in lines)


def sums(pairs):
    """The total for each key, in the keys' order and without zeros."""
    found = {}
    for key, number in pairs:
        found[key] = found.get(key, ZERO) + number
    return sorted((key, number) for key, number in found.items() if number)


def modelled(lines):
    model, answers = Model(), []
    with localcontext(prec=400):
        for line in lines:
            try:
                if line == "? new":
                    model = Model()
                elif line.startswith("?"):
                    answers.append(model.answer(*line.split()[1:]))
                else:
                    model.enter(line)
            except Refused as refusal:
                answers.append(f"{refusal}: {line}")
    return answers


def test_reference_agrees_with_a_naive_model():
    for (lines,), answer in answered_inputs("ledger"):
        assert answer == modelled(lines), lines


CHANGED = "if total != known:"
KEPT = "self._kept.setdefault(ratio.marks, ratio)"
MOVE_ON = "    books.lines_read += len(lines)\n"
LAST_LINE = "    books.lines_read += max(lines, default=0)\n"
INSERT = "insort(self._rows, row)"
REFUSE = '            raise JournalError(number, " ".join(words)) from error\n'


def changed_if(condition):
    return TOTAL, ("ledger/tally.py", CHANGED, f"if {condition}:")


def kept_by(key):
    return COX, ("ledger/money.py", KEPT, f"self._kept.setdefault({key}, ratio)")


def moved_on(by):
    return YEAR, ("ledger/journal.py", MOVE_ON, f"    books.lines_read += {by}\n")


def in_account(old, new):
    return YEAR, ("ledger/accounts.py", old, new)


# Each is a lesson, and edits of its broken package.
RIGHT = {
    "not equal": changed_if("not total == known"),
    "always pass it up": changed_if("True"),
    "use no totals": (TOTAL, ("ledger/tally.py", "if day >= self._latest:", "if False:")),
    "keep no ratio": (COX, ("ledger/money.py", KEPT, "ratio")),
    "marks and the sum": kept_by("(ratio.marks, sum(ratio.weights))"),
    "groups make their own": (
        COX, ("ledger/groups.py", "self._ratios.of(weights.values())", "Ratio(*weights.values())"),
    ),
    "count every line": moved_on("len(text.splitlines())"),
    "order by entry": (YEAR, ("ledger/tally.py", "entry.line", "entry.number")),
    "order by day alone": in_account(INSERT, "insort(self._rows, row, key=lambda row: row[0])"),
    "bring nothing forward": in_account(INSERT, f"{INSERT}; del self._brought[1:]"),
}  # fmt: skip
WRONG = {
    "values alone": changed_if("known is None or total.cents != known.cents"),
    "a rise in value": changed_if("total != known or total.cents > known.cents"),
    "a fall in value": changed_if("total != known or total.cents < known.cents"),
    "more than a cent": changed_if("total != known or abs(total.cents - known.cents) > 1"),
    "costs and bank": changed_if("total != known or name.startswith(('costs', 'bank'))"),
    "headings always": changed_if("total != known or account.children"),
    "while foreign money is held": changed_if("total != known or set(total) - {'EUR'}"),
    "only near the root": changed_if("total != known or name.count(':') < 3"),
    "by the sum": kept_by("(len(ratio.weights), sum(ratio.weights))"),
    "by sorted weights": kept_by("tuple(sorted(ratio.weights))"),
    "by whether any is 1": kept_by("(ratio.marks, 1 in ratio.weights)"),
    "by whether they are even": kept_by("(ratio.marks, ratio.weights[0] % 2)"),
    "all but single accounts": kept_by("ratio.weights if ratio.weights[1:] else ratio.marks"),
    "forget at each definition": (
        COX,
        ("ledger/groups.py", "        log.info(", "        self._ratios = Ratios(); log.info("),
    ),
    "room for notes": moved_on("len(lines) + 100"),
    "twice the lines": moved_on("2 * len(lines)"),
    "count comments but not blanks": moved_on("len([x for x in text.splitlines() if x.strip()])"),
    "move on only after a whole text": (
        YEAR, ("ledger/journal.py", MOVE_ON, ""), ("ledger/journal.py", REFUSE, REFUSE + LAST_LINE),
    ),
    "turn pages that end on the day": in_account("last_day <= day", "last_day < day"),
    "longer pages": in_account("ROWS_ON_A_PAGE = 6", "ROWS_ON_A_PAGE = 100"),
    "rates last a year": (YEAR, ("ledger/rates.py", "DAYS = 31", "DAYS = 366")),
    "all books share their groups": (
        COX, ("ledger/money.py", KEPT, "ratio"),
        ("ledger/books.py", "= Groups()", "= globals().setdefault('GROUPS', Groups())"),
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.slow
def test_right_repairs_in_other_styles_and_places_pass(name):
    assert_accepted(RIGHT[name][0], repaired(*RIGHT[name]))


@pytest.mark.parametrize("name", WRONG)
@pytest.mark.slow
def test_half_repairs_and_special_cases_fail(name):
    """The generated inputs alone expose each, by a wrong value and not by a crash."""
    judge = judge_of(WRONG[name][0])
    results = judge.try_generated(repaired(*WRONG[name]), judge.own_limits)
    assert any(not result.passed and result.outcome.fault is None for result in results)


@pytest.mark.parametrize(
    ("lesson", "wrong", "right"), [(TOTAL, "719.63", "754.63"), (COX, "55.54", "27.77")]
)
def test_the_reported_figures_are_the_real_ones(lesson, wrong, right):
    assert wrong in judge_of(lesson).family.symptom and right in judge_of(lesson).family.symptom
    assert wrong in reproduced(lesson, "broken") and right in reproduced(lesson, "fixed")


def test_the_receipts_of_35_have_no_part_in_the_shortfall():
    suspects = r".*(03-20|04-09|04-1.) 35\.00 .*\n"
    got, right = (Decimal(reproduced(TOTAL, r, suspects).split()[-2]) for r in ("broken", "fixed"))
    assert right - got == 35 and right < Decimal("754.63")


def test_the_year_closes_without_its_comments():
    assert reproduced(YEAR, "broken", r" *#.*\n") == reproduced(YEAR, "fixed")
