"""The ledger project: its reference against a naive model, and its lessons against repairs."""

import logging
import re
import sys
import traceback
from datetime import date
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal, localcontext
from pathlib import Path

import pytest

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

TOTAL, COX, YEAR = LESSONS = "total-falls-short", "cox-pays-double", "year-will-not-close"

DAY = r"([0-9]{4}-[0-9]{2}-[0-9]{2})"
NUMBER = r"([0-9]+(?:\.[0-9]+)?)"
ACCOUNT = r"(?:bank|members|income|costs|funds)(?::[a-z0-9-]+)*"
GROUP = r"@[a-z0-9-]+"
TARGETS = rf"((?: (?:{GROUP}|{ACCOUNT}(?:\*[1-9][0-9]*)?))+)"
CENT, ZERO = Decimal("0.01"), Decimal(0)


class Refused(Exception):
    pass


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
                if line.startswith("?"):
                    answers.append(model.answer(*line.split()[1:]))
                else:
                    model.enter(line)
            except Refused as refusal:
                answers.append(f"{refusal}: {line}")
    return answers


def test_reference_agrees_with_a_naive_model():
    for (lines,), answer in answered_inputs("ledger"):
        assert answer == modelled(lines), lines


FORGET = "if covers(account, name):"
ADD = "shares += other"
START = "shares, *others = [self._expand(target) for target in targets]"
CUT = "self.units * passed // whole"
CALL_CUT = "parts = map(Posting, shares, amount.cut(weights), value.cut(weights))"

# Each is one edit of a lesson's broken package: the module, the old text and the new.
RIGHT = {
    "forget every sum": (TOTAL, "tally", FORGET, "if True:"),
    "remember nothing": (TOTAL, "tally", "self._sums.setdefault(account, {})", "{}"),
    "a new tally for each entry": (
        TOTAL, "books", "self.tally.add(entry)",
        "self.tally = Tally()\n        for made in self.entries.values(): self.tally.add(made)",
    ),
    "start from nothing": (
        COX, "groups", START, "shares, others = Counter(), map(self._expand, targets)",
    ),
    "hand out a copy": (
        COX, "groups", "return self._groups[target]", "return self._groups[target].copy()",
    ),
    "cut the size, then sign it": (
        YEAR, "money", CUT, "abs(self.units) * passed // whole * (-1 if self.units < 0 else 1)",
    ),
    "the caller cuts the opposite": (
        YEAR, "books", CALL_CUT,
        "cut = lambda m: [-p for p in (-m).cut(weights)] if m.units < 0 else m.cut(weights)\n"
        "        parts = map(Posting, shares, cut(amount), cut(value))",
    ),
}  # fmt: skip
WRONG = {
    "forget costs too": (TOTAL, "tally", FORGET, "if name in (account, 'costs'):"),
    "forget the root too": (TOTAL, "tally", FORGET, "if name in (account, account.split(':')[0]):"),
    "forget the parent and the root": (
        TOTAL, "tally", FORGET,
        "if name in (account, account.rpartition(':')[0], account.split(':')[0]):",
    ),
    "forget only the latest sums": (
        TOTAL, "tally", f"{FORGET}\n                sums.clear()",
        "if covers(name, account): sums.pop(date.max, None)",
    ),
    "turn covers round": (
        TOTAL, "accounts", "second.startswith(first + ", "first.startswith(second + ",
    ),
    "statements forget first": (
        TOTAL, "statements", "    subtotal = ", "    books.tally._sums.clear()\n    subtotal = ",
    ),
    "copy only the crew": (
        COX, "groups", "return self._groups[target]",
        "return self._groups[target].copy() if target == '@crew' else self._groups[target]",
    ),
    "store a copy": (COX, "groups", "= self.shares(targets)", "= self.shares(targets).copy()"),
    "take the larger weight": (COX, "groups", ADD, "shares = shares | other"),
    "add the other way round": (COX, "groups", ADD, "shares = other + shares"),
    "divide as floats": (YEAR, "money", CUT, "int(self.units * passed / whole)"),
    "round to the nearest": (YEAR, "money", CUT, "round(Fraction(self.units * passed, whole))"),
    "mend foreign amounts only": (
        YEAR, "money", CUT,
        f"{CUT} if self.currency == HOME else int(Fraction(self.units * passed, whole))",
    ),
    "a centime needs no rate": (YEAR, "rates", "not amount.units", "abs(amount.units) <= 1"),
    "rates last a year": (YEAR, "rates", "GOOD_FOR_DAYS = 31", "GOOD_FOR_DAYS = 366"),
}  # fmt: skip


def repaired(lesson, module, old, new):
    broken, file = judge_of(lesson).family.versions["broken"], f"ledger/{module}.py"
    assert broken.files[file].count(old) == 1
    return lesson, broken.with_files({file: broken.files[file].replace(old, new)})


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.slow
def test_right_repairs_in_other_styles_and_places_pass(name):
    assert_accepted(*repaired(*RIGHT[name]))


@pytest.mark.parametrize("name", WRONG)
@pytest.mark.slow
def test_half_repairs_and_special_cases_fail(name):
    assert_gives_a_wrong_value(*repaired(*WRONG[name]))


def test_a_repair_that_ties_a_group_to_the_one_it_was_made_from_fails():
    refill = (
        "shares = self.shares(targets)\n"
        "        if (group := self._groups.setdefault(name, shares)) is not shares:\n"
        "            group.clear()\n"
        "            group.update(shares)"
    )
    _, program = repaired(COX, "groups", "self._groups[name] = self.shares(targets)", refill)
    source = program.files["ledger/groups.py"].replace(ADD, "shares = shares + other")
    assert_gives_a_wrong_value(COX, program.with_files({"ledger/groups.py": source}))


@pytest.fixture
def explore(tmp_path, monkeypatch, capsys):
    """Runs a lesson's notebook cell on one version, and gives what it printed and raised."""

    def run(lesson, role):
        family = judge_of(lesson).family
        for name, text in family.versions[role].code.items():
            (tmp_path / role / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / role / name).write_text(text, encoding="utf-8")
        monkeypatch.syspath_prepend(tmp_path / role)
        raised = ""
        try:
            exec(family.explore, {})
        except Exception:
            raised = traceback.format_exc()
        for name in [name for name in sys.modules if name.partition(".")[0] == "ledger"]:
            del sys.modules[name]
        return capsys.readouterr().out, raised

    return run


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_attempt_cures_the_complaint(lesson, explore):
    assert explore(lesson, "broken") != explore(lesson, "attempt") == explore(lesson, "fixed")


def quoted_in_report(lesson):
    block = judge_of(lesson).family.symptom.split("```")[1]
    return [line for line in block.splitlines()[1:] if line]


def test_the_reported_log_is_the_real_one(explore, caplog):
    with caplog.at_level(logging.INFO, "ledger"):
        explore(TOTAL, "broken")
    assert quoted_in_report(TOTAL) == [f"{name}: {text}" for name, _, text in caplog.record_tuples]


def test_the_reported_traceback_is_the_real_one(explore):
    _, raised = explore(YEAR, "broken")
    assert quoted_in_report(YEAR) == re.findall(r"^(?:ledger|The above).*", raised, re.MULTILINE)


@pytest.mark.parametrize(
    ("lesson", "symptom", "cause"),
    [(TOTAL, "_section", "_file"), (COX, "account_statement", "shares"), (YEAR, "_rate", "cut")],
)
def test_the_cause_is_three_calls_and_a_file_from_the_symptom(lesson, symptom, cause, explore):
    stacks = {symptom: [], cause: []}

    def record(frame, event, _):
        if event == "call" and frame.f_code.co_name in stacks:
            # Comprehensions have frames of their own in Python 3.11, but are not calls.
            stack = [
                caller
                for caller, _ in traceback.walk_stack(frame)
                if caller.f_globals.get("__package__") == "ledger"
                and caller.f_code.co_name.isidentifier()
            ]
            stacks[frame.f_code.co_name].append(stack)

    sys.setprofile(record)
    try:
        explore(lesson, "broken")
    finally:
        sys.setprofile(None)

    shown, made = stacks[symptom][-1], stacks[cause]
    versions = judge_of(lesson).family.versions
    (file,) = versions["broken"].files_unlike(versions["fixed"])
    assert Path(file).name == Path(made[0][0].f_code.co_filename).name
    assert Path(file).name not in {Path(frame.f_code.co_filename).name for frame in shown}
    # Calls beneath the public function, and calls to climb and descend from the symptom.
    assert min(len(stack) - 1 for stack in made) >= 3
    assert min(len(set(stack) ^ set(shown)) for stack in made) >= 3
