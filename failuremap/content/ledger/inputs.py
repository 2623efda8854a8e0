"""Short sittings at the books, with few accounts and days so that the lines bear on each other."""

import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from itertools import product
from random import Random
from typing import Any

from failuremap import awkward
from failuremap.awkward import Bound

MOST_LINES = 200
LONGEST_LINE = 120
BOUNDS = [
    Bound("lines", len, most=MOST_LINES),
    Bound("a line's length", lambda lines: max(map(len, lines), default=0), most=LONGEST_LINE),
]

ROOTS = ["bank", "members", "income", "costs", "funds"]
NAMES = ["bow", "cox", "hall", "boat", "boats", "oars", "dues", "no-2", "7", "a", "z", "bank"]
FOREIGN = ["CHF", "GBP", "JPY"]
RATES = ["1.05", "0.5", "1.25", "0.0062", "1", "2", "0.935", "1.1705"]
# A rate lasts for 31 days, so these fall on both sides of its end.
OFFSETS = [0, 0, 1, 2, 9, 30, 31, 31, 32, 33, 70]
LINE_BREAKS = "".join(awkward.LINE_ENDS + awkward.LINE_SEPARATORS)
UNREADABLE = [
    "{day} rate EUR 1", "{day} rate CHF 0", "{day} rate GBP -1.2", "{day} rate USD 1",
    "{day} rate CHF 1/2", "{day} reverse 0", "{day} reverse 01", "{day} close now", "{day}",
    "2025-02-30 close", "20250301 close", "2025-W10-1 close", "@a =", "@ = bank", "ab = bank",
    "@crew! = bank", "{day} 1.005 bank > costs", "{day} 1.5 JPY bank > costs", "{day} 5 bank >",
    "{day} 5. bank > costs", "{day} 5 chf bank > costs", "{day} 5 bank > cost",
    "{day} 5 bank: > costs", "{day} 5 bank > costs:a:b:c:d:E", "{day} 5 bank > costs*0",
    "{day} 5 bank > costs*", "{day} 5 bank > @a*2", "{day} 5 @a > costs", "{day} 5 bank costs",
    "{day} +5 bank > costs", "{day} .5 bank > costs", "{day} 1e3 bank > costs", "@A = bank",
    "{day} 1_0 bank > costs", "{day} ５ bank > costs", "{day} 5 bank > costs*٢", "@é = bank",
    "{day} 5 bank > costs:é", "{day} 5 bank > costs:a_b", "{day} 5 bank > costs*-1", "@a = @",
    "{day} 5 bank > costs*02", "{day} 5 bank > @nobody Costs", "{day} reverse ١", "2025-3-1 close",
]  # fmt: skip

ACCOUNT = rf"(?:{'|'.join(ROOTS)})(?::[a-z0-9-]+)*"
QUESTION = re.compile(
    rf"\? (?:new|account {ACCOUNT}|(?:(?:balance|holdings) {ACCOUNT}|income|sheet)"
    r"(?: (?P<day>[0-9]{4}-[0-9]{2}-[0-9]{2}))?)"
)


class Sitting:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.start = date(2025, 1, 1) + timedelta(rng.randrange(365))
        if rng.random() < 0.2:
            self.start = rng.choice(awkward.dates(1, 9998))
        self.accounts: list[str] = []
        for root in rng.choices(ROOTS, [3, 4, 2, 3, 1], k=rng.choice([1, 2, 3, 4])):
            for _ in range(rng.choice([2, 2, 3, 6])):
                stem = rng.choice([root, root, *self.accounts[-2:]])
                self.accounts.append(f"{stem}:{rng.choice(NAMES)}")
        self.currencies = rng.sample(FOREIGN, rng.choice([0, 1, 1, 2, 3]))
        self.groups: list[str] = []
        self.transfers: list[tuple[str, str]] = []
        self.questions: list[str] = []

    def day(self) -> str:
        return str(self.start + timedelta(self.rng.choice(OFFSETS)))

    def account(self) -> str:
        return self.rng.choice(self.accounts if self.rng.random() < 0.8 else ROOTS)

    def heading(self) -> str:
        parts = self.account().split(":")
        return ":".join(parts[: self.rng.randint(1, len(parts))])

    def targets(self) -> str:
        rng = self.rng
        words = [
            self.account() + rng.choice(["", "", "", "*2", "*3", "*10"])
            for _ in range(rng.choice([1, 1, 2, 2, 3, 3, 6]))
        ]
        for place, chance in enumerate([0.6, 0.25, 0.25][: len(words)]):
            if self.groups and rng.random() < chance:
                words[place] = rng.choice(self.groups) if rng.random() < 0.95 else "@nobody"
        return " ".join(words)

    def group(self) -> str:
        name, targets = self.rng.choice(["@crew", "@a", "@tour-2"]), self.targets()
        self.groups.append(name)
        return f"{name} = {targets}"

    def rate(self) -> str:
        currency = self.rng.choice(self.currencies or FOREIGN)
        return f"{self.day()} rate {currency} {self.rng.choice(RATES)}"

    def transfer(self) -> str:
        rng = self.rng
        currency = rng.choice(["", "EUR", *self.currencies, *self.currencies])
        units = rng.choice([rng.randrange(12), rng.randrange(100_000), rng.randrange(2_000)])
        if rng.random() < 0.08:
            units = rng.choice(awkward.magnitudes(10**20))
        figure = f"{units // 100}.{units % 100:02}"
        if currency == "JPY" or rng.random() < 0.15:
            figure = str(units)
        rest = f"{currency} {self.account()} > {self.targets()}".strip()
        self.transfers.append((figure, rest))
        return f"{self.day()} {rng.choice(['', '', '-'])}{figure} {rest}"

    def refund(self) -> str:
        if not self.transfers:
            return self.transfer()
        figure, rest = self.rng.choice(self.transfers)
        return f"{self.day()} -{figure} {rest}"

    def reversal(self) -> str:
        return f"{self.day()} reverse {self.rng.randint(1, len(self.transfers) + 1)}"

    def closing(self) -> str:
        return f"{self.day()} close"

    def question(self) -> str:
        rng = self.rng
        if self.questions and rng.random() < 0.4:
            return rng.choice(self.questions)
        kind = rng.choice(["balance", "balance", "holdings", "income", "sheet", "account"])
        words = ["?", kind] if kind in ("income", "sheet") else ["?", kind, self.heading()]
        if kind != "account" and rng.random() < 0.35:
            words.append(self.day())
        self.questions.append(" ".join(words))
        return self.questions[-1]

    def survey(self) -> list[str]:
        """Every level of a deep account, asked about before and after it changes."""
        rng = self.rng
        parts = [rng.choice(ROOTS), *rng.choices(NAMES, k=rng.choice([2, 3, 3, 4, 7]))]
        names = [":".join(parts[:depth]) for depth in range(1, len(parts) + 1)]
        asked = [f"? {rng.choice(['balance', 'holdings'])} {name}" for name in names]
        rng.shuffle(asked)
        return [*asked, f"{self.day()} 1 {self.account()} > {names[-1]}", *asked]

    def regrouping(self) -> list[str]:
        """One group is made from another, and both are used before and after one changes."""
        rng = self.rng
        lines = [f"@old = {self.targets()}", "@new = @old" + rng.choice(["", "", " funds:new"])]
        change = f"{rng.choice(['@old', '@new'])} = {rng.choice(['', '@old '])}members:late"
        lists = ["@old", "@new", *rng.sample(["@old costs", "costs @new", "@new @old"], 2)]
        uses = [f"{self.start} 60 bank > {targets}" for targets in lists]
        return [*lines, *uses[rng.choice([0, 0, 4]) :], change, *uses, "? account members:late"]

    def rescaling(self) -> list[str]:
        """Two lists whose weights are alike in some way, of which the second then joins others."""
        rng = self.rng
        weights = rng.choices([1, 1, 2, 3], k=rng.choice([1, 2, 2, 3]))
        scale = rng.choice([2, 3, 10, 10**17])
        scaled = [weight * scale for weight in weights]
        other = rng.choice([scaled] * 5 + [weights[::-1], [*weights, 1], [w + 1 for w in scaled]])
        pair = [weights, other] if rng.random() < 0.5 else [other, weights]
        first, second = (
            " ".join(f"members:{stem}{at}*{weight}" for at, weight in enumerate(listed))
            for stem, listed in zip(["a", rng.choice("ab")], pair, strict=True)
        )
        earlier = rng.choice([f"@first = {first}", f"{self.day()} 7 bank > {first}"])
        lines = [earlier, f"@second = {second}"][:: rng.choice([1, 1, -1])]
        joined = rng.choice(
            ["@second members:cox", "members:cox*2 @second", "@second @second bank"]
        )
        if rng.random() < 0.4:
            lines, joined = [*lines, f"@joined = {joined}"], "@joined"
        return [*lines, f"{self.day()} 7 bank > {joined}", "? sheet"]

    def round_trip(self) -> list[str]:
        """Between two questions, only the value of a branch changes, or only what it holds."""
        rng = self.rng
        day, currency, heading = self.day(), rng.choice(FOREIGN), self.account()
        there, back = (heading + rng.choice(["", "", ":a", ":b:c"]) for _ in range(2))
        sign, other = rng.choice(["", "-"]), rng.choice(["funds", self.account()])
        out = f"{day} {sign}1 {currency} {other} > {there}"
        moves = [
            [out, f"{day} rate {currency} {rng.choice(['2.01', '1.99', '3'])}",
             f"{day} {sign}1 {currency} {back} > {other}"],
            [out, f"{day} {sign}2 {back} > {other}"],
            [out, "? sheet", f"{day} rate {currency} 2.01", f"{day} close"],
        ][rng.choice([0, 0, 1, 2])]  # fmt: skip
        names = dict.fromkeys([heading.partition(":")[0], heading])
        asked = [f"? {kind} {name}" for name in names for kind in ("balance", "holdings")]
        known = f"{day} {rng.choice([0, 5])} {other} > {there} {back}"
        return [f"{day} rate {currency} 2", known, rng.choice(asked), *moves, *asked]

    def latecomers(self) -> list[str]:
        """A busy account is read, and then gets more entries on and among the days that it has."""
        rng = self.rng
        account, days = self.account(), [self.day() for _ in range(rng.choice([1, 2, 4]))]

        def entry() -> str:
            targets = rng.choice(["funds:busy", "funds:busy", f"{account} costs*2"])
            return f"{rng.choice(days)} {rng.randrange(-99, 999)} {account} > {targets}"

        def text(entries: int) -> list[str]:
            lines = [entry() for _ in range(entries)]
            for note in rng.choices(["", "# note", "  "], k=rng.choice([0, 0, 1, 2, 3, 9, 30])):
                lines.insert(rng.randint(0, entries), note)
            return lines + rng.choice([[], [], ["refused"]])

        lines = text(rng.choice([5, 6, 6, 7, 12, 13]))
        for more in (text(1), [entry()]):
            lines += [f"? balance {account} {rng.choice(['', '', *days])}".strip(), *more]
        return [*lines, f"? balance {account} {rng.choice(days)}", f"? holdings {account}"]

    def purse(self) -> list[str]:
        """Every currency in the same accounts, and a closing at other rates."""
        rng, day = self.rng, self.day()
        flow = f"{rng.choice(['income', 'costs:a'])} > {rng.choice(['bank', 'members:a'])}"
        rates = [[f"{day} rate {name} {rng.choice(RATES)}" for name in FOREIGN] for _ in range(2)]
        paid = [f"{day} {rng.randint(1, 999)} {name} {flow}" for name in ["EUR", *FOREIGN]]
        asked = [f"? holdings {root}" for root in ("income", "costs", "funds")]
        return [*rates[0], *paid, *rates[1], f"{day} close", *asked, "? sheet", "? income"]

    def oddity(self) -> str:
        rng = self.rng
        if rng.random() < 0.6:
            return rng.choice(UNREADABLE).format(day=self.day())
        line = rng.choice([self.transfer, self.rate])()
        spoilt = awkward.spoil(rng, line, without=LINE_BREAKS + "?")
        noted = f"  {line} # seat #2 ".ljust(rng.choice([0, LONGEST_LINE]), "-")
        return rng.choice(["", "# note", spoilt, noted, line.replace(" ", "\t")])


def crowded(entries: int, notes_first: bool) -> list[str]:
    """Entries on one day, a question and two more, filled up with notes to the greatest length."""
    lines = [f"2025-03-04 {number + 3} bank > costs" for number in range(entries)]
    lines += ["? balance bank", "2025-03-04 1 bank > costs", "2025-03-03 2 bank > costs"]
    at = 0 if notes_first else -2
    lines = lines[:at] + ["# note"] * (MOST_LINES - len(lines) - 1) + lines[at:]
    return [*lines, "? income"]


def creeping(*step: str) -> list[str]:
    """One small step is taken again and again, through zero and back, and read each time."""
    there, back = "funds > bank:a", "bank:a > funds"
    lines = ["2025-03-04 rate CHF 1", "2025-03-04 rate GBP 1", "? balance bank"]
    for ways in [(there, back)] * 3 + [(back, there)] * 6:
        lines += [f"2025-03-04 {line.format(*ways)}" for line in step]
        lines += ["? balance bank", "? holdings bank"]
    return lines


def look_alikes() -> list[str]:
    """Lists of weights that share their sum, their digits, their proportions or their members."""
    pairs = product([1, 2, 11, 12], repeat=2)
    lines = []
    for weights in [(1,), (11,), *pairs, (2, 4), (1, 1, 1), (1, 2, 1), (1, 1, 2), (2, 2, 2)]:
        lines += ["@a = " + " ".join(f"bank:{at}*{n}" for at, n in enumerate(weights))]
        lines += ["2025-03-04 99 funds > @a costs"]
    return [*lines, "? account bank:0", "? account costs"]


# Rules that chance seldom meets in so few sittings.
RARITIES = [
    [*crowded(6, True)[-10:-3], *["", "? balance bank"] * 3, *crowded(6, True)[-3:]],
    crowded(6, True), crowded(6, False), crowded(120, True), look_alikes(),
    [line for notes in range(9) for line in [*[""] * notes, *crowded(6, True)[-10:], "? new"]],
    [
        *creeping("0.01 {0}"), "? new", *creeping("0.01 CHF {0}", "0.01 {1}"), "? new",
        *creeping("0.01 CHF {0}", "0.01 GBP {1}"), "? new",
        *creeping("rate CHF 1.01", "1 CHF {0}", "rate CHF 1", "1 CHF {1}"),
    ],
    [
        *(f"{year}-03-04 {year} bank > costs" for year in range(2001, 2041)), "? balance bank",
        "2000-03-04 1 bank > costs", *(f"? balance bank {year}-03-04" for year in (2007, 2020)),
    ],
    [*(line.format(day="2025-03-04") for line in UNREADABLE), "? sheet"],
    [
        "2025-03-01 0 CHF bank > costs", "2025-03-01 5 bank > costs:boat costs:boats costs:boat-2",
        "2025-03-01 5 CHF bank > @nobody", "2025-03-01 7 bank > costs:boat:a",
        "2025-02-28 reverse 2",
        "? account costs:boat", "? balance costs:boat 2025-03-01", "2025-03-02 close",
        "2025-03-02 reverse 2", "2025-03-02 5 CHF bank > costs", "2025-03-02 5.001 bank > costs",
        "2025-03-02 close", "2025-03-03 reverse 4", "2025-03-03 reverse 2", "2025-03-03 reverse 2",
        "2025-03-03 reverse 5", "? account costs", "? balance costs:boat 2025-03-02",
    ],
    [
        "2025-03-01 rate CHF 2", "2025-03-09 1 CHF bank > costs", "2025-03-09 rate CHF 3",
        "2025-03-09 1 CHF bank > costs", "2025-03-09 rate CHF 4", "2025-03-05 rate CHF 5",
        "2025-03-09 1 CHF bank > costs", "2025-03-08 1 CHF bank > costs", "2025-06-01 close",
        "2025-03-08 1 bank > costs", "2025-05-01 rate CHF 6", "2025-06-01 close", "? account bank",
    ],
    [
        "@a = members:a*2 members:b*2", "2025-03-01 rate CHF 2", "2025-03-01 9 CHF bank > @a",
        "? sheet", "2025-03-01 close", "? new", "2025-03-01 9 bank > @a", "2025-03-02 reverse 1",
        "2025-03-01 9 CHF bank > costs", "@b = members:a members:b", "2025-03-01 9 bank > @b costs",
        "? account members:a", "? sheet",
    ],
]  # fmt: skip


def set_pieces() -> list[tuple[list[str]]]:
    return [(lines,) for lines in RARITIES]


def generate(rng: Random) -> tuple[list[str]]:
    sitting = Sitting(rng)
    lines = [f"{sitting.start} rate {name} {rng.choice(RATES)}" for name in sitting.currencies]
    lines = lines[: rng.choice([0, 3, 3, 3, 3, 3])]
    lines += [sitting.rate() for _ in range(rng.choice([0, 0, 0, 0, 1, 8]))]
    lines += [sitting.group() for _ in range(rng.choice([0, 1, 1, 2]))]
    opening = list(lines)
    lines.append(sitting.transfer())
    makers = {
        sitting.transfer: 8, sitting.question: 6, sitting.oddity: 3, sitting.reversal: 2,
        sitting.refund: 1, sitting.group: 1, sitting.rate: 1, sitting.closing: 1,
    }  # fmt: skip
    count = rng.choice([2, 3, 6, 6, 9, 12, 12, 24])
    lines += [make() for make in rng.choices(list(makers), list(makers.values()), k=count)]
    scenes: dict[Callable[[], list[str]], int] = {
        list: 4, sitting.round_trip: 4, sitting.rescaling: 4, sitting.latecomers: 4,
        sitting.survey: 2, sitting.regrouping: 2, sitting.purse: 1,
    }  # fmt: skip
    if scene := rng.choices(list(scenes), list(scenes.values()))[0]():
        # A closing would refuse most of a scene, so half of them come first.
        lines = [*opening, *scene, *lines[len(opening) :][:3]] if count > 6 else lines + scene
    lines += [sitting.closing()] if rng.random() < 0.4 else []
    if rng.random() < 0.08:
        lines += ["? new", *lines[-6:], sitting.transfer()]
    lines += [*sitting.questions[:2], sitting.question()]
    lines.append(rng.choice(["? sheet", "? income", f"? holdings {sitting.heading()}"]))
    return ([line[:LONGEST_LINE] for line in lines],)


def validate(lines: Any) -> str | None:
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        return "A case is a list of lines, such as ['2025-03-04 9.50 bank > costs', '? income']."
    if len(lines) > MOST_LINES:
        return f"A case has at most {MOST_LINES} lines."
    for line in lines:
        if len(line) > LONGEST_LINE or not set(line).isdisjoint(LINE_BREAKS + "\x1d"):
            return f"A line has at most {LONGEST_LINE} characters, and no line break."
        if line.startswith("?") and not is_question(line):
            return (
                f"{line!r} is not a question. Ask '? balance bank', '? holdings bank', '? income' "
                "or '? sheet', with or without a day after it, or '? account bank' or '? new'."
            )
    return None


def is_question(line: str) -> bool:
    match = QUESTION.fullmatch(" ".join(line.split()))
    if match and match["day"]:
        try:
            date.fromisoformat(match["day"])
        except ValueError:
            return False
    return match is not None


def simpler(lines: list[str]) -> Iterator[tuple[list[str]]]:
    """Drop a word or a weight, or write a plainer amount: cutting letters only spoils a line."""
    for index, line in enumerate(lines):
        words = line.split()
        plainer = [" ".join(words[:at] + words[at + 1 :]) for at in range(2, len(words))]
        plainer += [re.sub(r"\*[0-9]+", "", line), line.partition("#")[0].strip()]
        plainer.append(re.sub(r"(?<=[0-9] )(-?)[0-9.]+ ", r"\g<1>1 ", line, count=1))
        for other in plainer:
            if len(other) < len(line):
                yield ([*lines[:index], other, *lines[index + 1 :]],)
