"""A few files over a few parts, so that the rows bear on each other."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any

from failuremap import awkward
from failuremap.awkward import Bound

Calls = list[list[str]]

MOST_CALLS = 70
MOST_LINES = 5_001
LONGEST_LINE = 120


def _files(calls: Calls) -> list[list[str]]:
    return [call[2].removesuffix("\n").split("\n") for call in calls if call[0] == "load"]


BOUNDS = [
    Bound("calls", len, most=MOST_CALLS),
    Bound("a file's lines", lambda calls: max(map(len, _files(calls)), default=0), most=MOST_LINES),
    Bound(
        "a line's length",
        lambda calls: max((len(line) for file in _files(calls) for line in file), default=0),
        most=LONGEST_LINE,
    ),
]

HEADER = "code,title,quantity"
ARGUMENTS = {"load": 2, "withdraw": 1, "stock": 0, "files": 0, "rejects": 1, "former_titles": 1}
CODES = ["Hx-1", "hx-10", "b", "C2", "007", "7", "1e3", "-"]
TITLES = ["Hinge", "hinge", "Bolt", "Nut, 4 mm", "12"]
# Different, but the same to a comparison that is a little too loose.
LIKE_CODES = ["Hx-1", "Hx1", "Hx-01", "Hx-10", "Hx-1-", "x-1"]
LIKE_TITLES = ["Pin 12", "pin 12", "Pin 1", "Pin 1_", "Pin12", "Pin", "12", "12.0", "Pín 12"]
BARRED = "\r\n\x00"


def _row(rng: Random, codes: list[str], titles: list[str]) -> dict[str, str]:
    code = rng.choice(codes)
    row = {
        "code": rng.choice([code, code, code, code.upper(), code.lower(), code.swapcase()]),
        "title": rng.choice(titles),
        "quantity": str(rng.choice([0, -3, 999_999, *rng.sample(range(1, 500), 5)])),
        "note": "",
    }
    if rng.random() < 0.2:
        column = rng.choice(list(row))
        row[column] = rng.choice(["", "1000000", awkward.spoil(rng, row[column], BARRED)])
    return row


def _file(rng: Random, codes: list[str], titles: list[str]) -> str:
    columns = rng.sample(["code", "title", "quantity", "note"][: rng.choice([3, 4])], 3)
    columns = columns if rng.random() < 0.15 else rng.sample([*HEADER.split(","), "note"], 4)
    header = rng.choice(["", "", "\ufeff"]) + ",".join(columns)
    lines = [rng.choice([*[header] * 12, header.upper(), f"{header},code"])]
    for _ in range(rng.choice([0, 1, 2, 2, 3, 5])):
        row = _row(rng, codes, titles)
        cells = [row[column].replace('"', '""') for column in columns]
        line = ",".join(f'"{cell}"' if re.search('[,"]', cell) else cell for cell in cells)
        lines.append(rng.choice([*[line] * 12, f"{line},", "", " ,,", "?" * LONGEST_LINE]))
    return "\n".join(lines) + rng.choice(["", "\n"])


def _long_file() -> Calls:
    rows = [f"{'Pp'[n // 1_700 % 2]}-{n % 41},Pin {n // 900 % 2},{n % 9}" for n in range(5_000)]
    return [["load", "long", "\n".join([HEADER, *rows])], ["files"], ["former_titles", "p-3"]]


def _look_alikes(rng: Random) -> Calls:
    """Parts with long histories, some of them in files that are refused or withdrawn."""
    codes = rng.sample(LIKE_CODES, 4)
    calls: Calls = []
    for day in range(4):
        rows = [
            f"{rng.choice([code, code.upper(), code.lower()])},{rng.choice(LIKE_TITLES)},{day + 1}"
            for code in rng.choices(rng.sample(codes, 2), k=8)
        ]
        fate = rng.choice(["kept", "kept", "refused", "withdrawn"])
        if fate == "refused":
            rows += ["?"] * (len(rows) + 1)
        calls.append(["load", f"day-{day}", "\n".join([HEADER, *rows])])
        if fate == "withdrawn":
            calls.append(["withdraw", f"day-{day}"])
        calls.append(["stock"])
    return [*calls, ["files"], *(["former_titles", code] for code in codes)]


def generate(rng: Random) -> tuple[Calls]:
    chance = rng.random()
    if chance < 0.03:
        return (_long_file(),)
    if chance > 0.85:
        return (_look_alikes(rng),)
    codes = rng.sample(CODES, rng.choice([1, 2, 3, 6]))
    titles = [*rng.sample(TITLES, 2), awkward.spoil(rng, "Pin", BARRED)][: rng.choice([1, 2, 3])]
    names = ["mon", "Mon", "1", "01", awkward.spoil(rng, "mon", BARRED)]
    calls: Calls = []
    loaded: list[str] = []
    for _ in range(MOST_CALLS if chance < 0.06 else rng.choice([2, 3, 4, 6])):
        if loaded and rng.random() < 0.35:
            name = loaded.pop(rng.choice([-1, -1, 0]))
            calls += [["withdraw", name], ["former_titles", rng.choice(codes)]]
        unused = [name for name in names if name not in loaded]
        name = rng.choice(unused if unused and rng.random() < 0.9 else names)
        loaded.append(name)
        some = rng.sample(codes, rng.randint(1, len(codes)))
        calls.append(["load", name, _file(rng, some, titles)])
        calls.append(rng.choice([["rejects", name], ["rejects", name], ["stock"]]))
    ending = [["stock"], ["files"], *(["former_titles", code.upper()] for code in codes)]
    return (calls[: MOST_CALLS - len(ending)] + ending,)


def validate(calls: Any) -> str | None:
    if not isinstance(calls, list):
        return "Give a list of calls."
    for call in calls:
        if not (isinstance(call, list) and call and all(isinstance(part, str) for part in call)):
            return 'A call is a list of texts, such as ["withdraw", "mon"].'
        if call[0] not in ARGUMENTS:
            return f"A call begins with one of {', '.join(ARGUMENTS)}."
        if len(call) - 1 != ARGUMENTS[call[0]]:
            return f"The number of texts after {call[0]} must be {ARGUMENTS[call[0]]}."
        if re.search("[\r\x00\ud800-\udfff]", "".join(call)):
            return "No text may have a carriage return, a NUL or a lone surrogate."
    for bound in BOUNDS:
        if (bound.measure(calls) or 0) > (bound.most or 0):
            return f"The limit on {bound.what} is {bound.most:,}."
    return None


def simpler(calls: Calls) -> Iterator[tuple[Calls]]:
    """Each file without half of its rows, or without one of a few."""
    for place, call in enumerate(calls):
        if call[0] == "load":
            header, *rows = call[2].split("\n")
            step = 1 if len(rows) <= 8 else len(rows) // 2
            for start in range(0, len(rows), step):
                text = "\n".join([header, *rows[:start], *rows[start + step :]])
                yield ([*calls[:place], [*call[:2], text], *calls[place + 1 :]],)
