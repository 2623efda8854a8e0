"""Random journals, read in parts and asked between them, against a flat list of postings."""

from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest
from ledger import Books, read_journal

ACCOUNTS = ["bank", "bank:a", "bank:a:b", "bank:a-b", "bank:ab", "members:a", "costs", "costs:a:b"]
ASKED = [*ACCOUNTS, "members", "costs:a", "funds", "bank:unused"]


class Paper:
    """Each method gives a line of the journal, and notes what it should do."""

    def __init__(self, rng):
        self.rng, self.first_day, self.rate = rng, date(2025, 1, 1), 1
        self.groups, self.postings, self.reversible, self.entries = {}, [], {}, 0

    def enter(self, day, postings):
        self.entries += 1
        self.postings += [(day, *posting) for posting in postings]

    def targets(self):
        words, weights = [], Counter()
        for _ in range(self.rng.randint(1, 3)):
            name, weight = self.rng.choice([*ACCOUNTS, *self.groups]), self.rng.choice([1, 2, 4])
            words.append(name if name in self.groups else f"{name}*{weight}")
            weights.update(self.groups.get(name, {name: weight}))
        return " ".join(words), weights

    def note(self):
        return self.rng.choice(["", "  ", "# a note"])

    def group(self):
        name = self.rng.choice(["@x", "@y", "@z"])
        words, self.groups[name] = self.targets()
        return f"{name} = {words}"

    def transfer(self):
        day = self.first_day + timedelta(self.rng.randrange(3))
        source, (words, weights) = self.rng.choice(ACCOUNTS), self.targets()
        cents, currency = self.rng.choice([-100, 0, 1, 100, 700]), self.rng.choice(["EUR", "CHF"])
        value = cents * (self.rate if currency == "CHF" else 1)
        parts = zip(weights, shared(cents, weights), shared(value, weights), strict=True)
        postings = [(name, currency, *part) for name, *part in [(source, -cents, -value), *parts]]
        self.enter(day, postings)
        self.reversible[self.entries] = day, postings
        return f"{day} {cents / 100:.2f} {currency} {source} > {words}"

    def reversal(self):
        if not self.reversible:
            return ""
        number = self.rng.choice(list(self.reversible))
        day, postings = self.reversible.pop(number)
        day = max(day, self.first_day)
        self.enter(day, [(name, unit, -cents, -value) for name, unit, cents, value in postings])
        return f"{day} reverse {number}"

    def closing(self):
        day, self.rate = self.first_day + timedelta(2), self.rng.randint(1, 3)
        changes = []
        for _, name, currency, cents, value in self.postings:
            if name.startswith("costs"):
                changes.append((name, currency, -cents, -value))
            elif currency == "CHF":
                changes.append((name, currency, 0, cents * self.rate - value))
        rest = -sum(value for *_, value in changes)
        cents, values = Counter(), Counter()
        for name, currency, amount, value in [*changes, ("funds", "EUR", rest, rest)]:
            cents[name, currency] += amount
            values[name, currency] += value
        self.enter(day, [(*key, cents[key], values[key]) for key in cents])
        self.first_day = day + timedelta(1)
        return f"{day} rate CHF {self.rate}\n{day} close"

    def standing(self, account, last):
        held, worth = Counter(), 0
        for day, name, currency, cents, value in self.postings:
            if day <= last and f"{name}:".startswith(f"{account}:"):
                held[currency] += cents
                worth += value
        return worth, [(currency, cents) for currency, cents in sorted(held.items()) if cents]


def shared(whole, weights):
    total, passed, given = sum(weights.values()), 0, 0
    for weight in weights.values():
        passed += weight
        due = abs(whole) * passed // total
        yield due - given if whole > 0 else given - due
        given = due


@pytest.mark.parametrize("seed", range(8))
def test_the_books_agree_with_a_list_of_postings(seed):
    rng, books = Random(seed), Books()
    paper = Paper(rng)
    kinds = [paper.transfer, paper.note, paper.group, paper.reversal, paper.closing]
    read_journal(books, "2025-01-01 rate CHF 1")
    for _ in range(20):
        lines = [kind() for kind in rng.choices(kinds, [12, 8, 3, 3, 1], k=rng.randint(1, 8))]
        read_journal(books, "\n".join(lines))
        for account in rng.sample(ASKED, rng.choice([0, 2, 8])):
            day = rng.choice([date.max, paper.first_day + timedelta(rng.randint(-2, 2))])
            held = [(money.currency, money.units) for money in books.holdings(account, day)]
            assert (books.balance(account, day).units, held) == paper.standing(account, day)
