"""The ledger project: its reference against a naive model, and its lessons against repairs."""

import re
from datetime import date
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal, localcontext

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
