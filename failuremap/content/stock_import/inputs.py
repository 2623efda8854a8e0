"""A few files over a few parts, so that the rows bear on each other."""

import re
from collections.abc import Iterator
from itertools import product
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
ARGUMENTS = {
    "load": 2, "withdraw": 1, "stock": 0, "files": 0, "rejects": 1, "former_titles": 1, "new": 0,
}  # fmt: skip
CODES = ["Hx-1", "hx-10", "k", "S2", "007", "7", "1e3", "-"]
TITLES = ["Hinge", "hinge", "Bolt", "Nut, 4 mm", "12", 'Pipe, 2"', "Écrou", "écrou"]
# Different, but the same to a comparison that is a little too loose.
LIKE_CODES = ["Hx-1", "Hx1", "Hx-01", "Hx-10", "Hx-1-", "x-1"]
LIKE_TITLES = ["Pin 12", "pin 12", "Pin 1", "Pin 1_", "Pin12", "Pin", "12", "12.0", "Pín 12"]
BARRED = "\r\n\x00"

ODD_LINES = [
    "", " ,\t,", '"",""', ",,,,", "k", "k,Pin", "k,Pin,1,", ",Pin,1", ",,1", "k,,", "k,,x", "k, ,1",
    "k_1,Pin,1", "k 1,Pin,1", "k.1,Pin,1", "\u212a,Pin,1", "\u017f2,Pin,1", "\ufeffk,Pin,1",
    "é,,x", "k,Pin,", "k,Pin,-", "k,Pin,+1", "k,Pin,--1", "k,Pin,- 1", "k,Pin,1_0", "k,Pin,1.0",
    "k,Pin,1e3", "k,Pin,\u0663", "k,Pin,²", "k,Pin,1000000", "k,Pin,0000001", "k,Pin,-0",
    "k,Pin,-999999", "k,Pin,000012", " k\t,\xa0Pin \u2003 x\x0c, 2 ", "k,Pin\u2028x\x85y,1",
    'k,"Pin,1', 'k,Pin,"3', 'k,Pin",1', 'k, "Pin,x",1', 'k,"Pin,x" ,1', 'k,"Pin"x,1', 'k,"",1',
    'k,"Pin ""x""",1', '"k",Pin,1', '"k","Pin","1"', 'k,Pin,"1"', 'k,a"b,c",1', 'k,"a",b"',
    'k,"Pin",1"', 'k,"Pin","2"', 'k,"Pin",', ',"Pin",1', '"k,Pin",1', 'k,x"Pin",1',
    'k,"a,b",1,"c"', "k,'Pin,x',1", "k,Pin\\,1", "k;Pin;1", "k,e\u0301,1", "k,é,1", "k,None,1",
    "k,?'%s),1", "#k,Pin,1", HEADER, "?" * LONGEST_LINE, f"{'K' * 56},{'t' * 61},1",
]  # fmt: skip
ODD_HEADERS = [
    "", ",,", "code,title", "code,quantity", "title,quantity", f"{HEADER},CODE", f"title,{HEADER}",
    f"{HEADER},quantity", f"\n{HEADER}", f"\ufeff\ufeff{HEADER}", "code,t\u0131tle,quantity",
    "codes,title,quantity", '\ufeff"Code", title\t,"QUANTITY"', f"{HEADER},,", f"a,a,{HEADER}",
]  # fmt: skip
# No part has these codes, whatever it is that they resemble.
NOT_CODES = ["\u212a", "\u017f2", "%", "_", " k", "k ", "", "7.0"]


def _load(name: str, rows: list[str]) -> list[str]:
    return ["load", name, "\n".join([HEADER, *rows])]


def _spelt(rng: Random, code: str) -> str:
    return rng.choice([code, code, code.upper(), code.lower(), code.swapcase()])


def _row(rng: Random, codes: list[str], titles: list[str]) -> dict[str, str]:
    row = {
        "code": _spelt(rng, rng.choice(codes)),
        "title": rng.choice(titles),
        "quantity": str(rng.choice([0, 3, 3, -3, -3, 6, 999_999, rng.randrange(500)])),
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
    for _ in range(rng.choice([0, 1, 2, 3, 5, 7])):
        row = _row(rng, codes, titles)
        cells = [row[column].replace('"', '""') for column in columns]
        line = ",".join(f'"{cell}"' if re.search('[,"]', cell) else cell for cell in cells)
        lines.append(rng.choice([*[line] * 12, f"{line},", "", " ,,"]))
    return "\n".join(lines) + rng.choice(["", "\n"])


def _long_file() -> Calls:
    """Long runs with one title, whose totals pass through nothing and beyond 32 bits."""
    rows = [
        f"{'Pp'[n // 1_700 % 2]}-{n % 60},Pin {n // 1_300 % 2},"
        f"{1 - n // 1_000 % 2 * 2 if n % 5 == 0 else 999_999 - n}"
        for n in range(4_999)
    ]
    asked = [["files"], ["stock"], ["former_titles", "p-1"], ["rejects", "long"]]
    return [_load("long", [*rows, "?"]), *asked]


def _late_refusal() -> Calls:
    rows = [f"p-{n % 3},Peg {n // 600},1" for n in range(1_100)]
    return [
        _load("a", ["P-0,Pin,1"]), _load("b", [*rows, *["?"] * 1_101]), ["stock"], ["files"],
        _load("b", [*["P-1,Peg 0,2"] * 130, *["?"] * 130]), ["rejects", "b"], ["stock"],
        ["former_titles", "P-0"], ["new"], ["files"], _load("a", ["p-0,Peg,3", "p-1,Pin,1"]),
        ["stock"], ["files"], ["former_titles", "P-0"],
    ]  # fmt: skip


def _many_parts() -> Calls:
    """More parts than a cache would hold; some come back after a refusal or a withdrawal."""
    return [
        _load("a", ["q,Cap,1", "q,Nut,1", "r,Cap,1", "r,Nut,1", "s,Cap,1", "s,Nut,1"]),
        _load("b", [f"p{n},Pin,{n}" for n in range(530)]),
        _load("c", ["Q,Cap,1", "R,Cap,1", "P1,Peg,1", "t,Tag,1", *["?"] * 5]),
        _load("c", ["Q,Cap,2", "P2,Peg,1", "T,Tie,1"]), ["files"], ["withdraw", "b"],
        _load("d", ["P1,Pin,4", "P3,Peg,4", "P529,Pin,1", "P2,Pin,1", "R,Cap,1", "S,Cap,1"]),
        ["stock"], *(["former_titles", code] for code in ["q", "r", "s", "p1", "p2", "p3"]),
    ]  # fmt: skip


def _odd_text() -> Calls:
    rows = [row for n, line in enumerate(ODD_LINES) for row in (line, f"S2,Pin {n % 12},1")]
    calls = [_load("", rows), ["rejects", ""], ["stock"]]
    for number, header in enumerate(ODD_HEADERS):
        calls.append(["load", f"'{number}%", header])
    calls += [["load", "", ""], ["load", "x", "code\n?"], ["files"], ["rejects", "%"]]
    return calls + [["former_titles", code] for code in ["K", "s2", *NOT_CODES]]


def _round_trips() -> Calls:
    """Every short history of titles that are nearly the same, each on a part of its own."""
    histories = [
        *product(["Pin", "Peg", "Cap"], repeat=3),
        *((title, "Pin") for title in ["pin", "Pin 1", "Pi", "Pín", "Pin_", "niP"]),
    ]
    rows = [
        f"{'pP'[k % 2]}{n},{title},1" for n, h in enumerate(histories) for k, title in enumerate(h)
    ]
    apart = ["p0,Cap,1", *["q,Pin,1"] * 120, "P0,Pin,1"]
    return [
        _load("a", [f"p{n},Pin,1" for n in range(len(histories))]), _load("b", rows),
        _load("c", apart), *(["former_titles", f"p{n}"] for n in range(len(histories))),
        _load("d", [f"p{n},Nut,1" for n in range(len(histories))]),
        _load("e", [*["q,Pin,1"] * 120, "p1,Peg,1"]), ["former_titles", "p1"], ["stock"],
    ]  # fmt: skip


def _small_sums() -> Calls:
    """Every way for three or four rows, in two files, to pass through nothing or end there."""
    sums = list(enumerate([*product(range(-2, 3), repeat=3), *product((-1, 0, 1), repeat=4)], 1))
    first = [f"p{n},Pin,{a * n * n}" for n, (a, *_) in sums]
    second = [f"p{n},Pin,{amount * n * n}" for n, (_, *later) in sums for amount in later]
    return [_load("a", first), _load("b", second), ["files"], ["withdraw", "a"], ["stock"]]


def _long_ago() -> Calls:
    days = [_load(f"d{day}", [f"P{day},Pin,1", f"P{day + 1},Pin,{day}"]) for day in range(1, 62)]
    late = [["withdraw", f"d{day}"] for day in (30, 28, 25, 24, 20, 16, 1)]
    return [*days, *late, ["stock"], ["files"]]


def _all_withdrawn() -> Calls:
    """Two weeks go, the oldest file first, so a week's last file has none left before it."""
    names = [f"d{day}" for day in range(1, 11)]
    calls = [_load(name, ["P1,Pin,1"]) for name in names]
    return calls + [call for name in names for call in (["withdraw", name], ["stock"])]


def _season(rng: Random) -> Calls:
    """Weeks of files, in which most parts are seldom seen, and withdrawals early and late."""
    calls: Calls = []
    loaded: list[str] = []
    days = rng.choice([15, 15, 15, 16, 21])
    for day in range(1, days + 1):
        codes = [f"P{(day + 2) // 3}", rng.choice(["Q", "Q", f"P{rng.randrange(2, 9)}"])]
        rows = [f"{_spelt(rng, code)},Pin,{rng.choice([0, -4, 4, 4, day])}" for code in codes]
        calls.append(_load(f"d{day}", rows[: rng.choice([0, *[1, 2, 2] * 4])]))
        loaded.append(f"d{day}")
        if rng.random() < 0.15:
            calls += [["withdraw", loaded.pop(rng.choice([-1, -1, len(loaded) // 2]))], ["stock"]]
    # Those that end a week go first, but for the newest.
    ends = [name for name in loaded[:-4] if int(name[1:]) % 5 == 0 and rng.random() < 0.9]
    others = [name for name in loaded if name not in ends]
    for name in ends + others[1:2] + rng.sample(others[2:], min(3, len(others[2:]))):
        calls += [["withdraw", name], ["stock"]]
        if rng.random() < 0.2:
            calls.append(_load(name, [f"P{rng.randrange(9)},Pin,7"]))
    return [*calls[: MOST_CALLS - 2], ["stock"], ["files"]]


def _look_alikes(rng: Random) -> Calls:
    """Parts with long histories, some of them in files that are refused or withdrawn."""
    codes, titles = rng.sample(LIKE_CODES, 3), rng.sample(LIKE_TITLES, rng.choice([2, 3, 9]))
    calls: Calls = []
    for day in range(4):
        rows = [
            f"{_spelt(rng, code)},{rng.choice(titles)},{rng.choice([-2, -1, 0, 1, 2])}"
            for code in rng.choices(rng.sample(codes, 2), k=rng.choice([2, 3, 6]))
        ]
        fate = rng.choice(["kept", "kept", "refused", "withdrawn"])
        if fate == "refused":
            rows += ["?"] * (len(rows) + 1)
        calls.append(_load(f"day-{day}", rows))
        if fate == "withdrawn":
            calls += [["stock"], ["withdraw", f"day-{day}"]]
        calls += [["stock"], *(["former_titles", code] for code in codes)]
    return [*calls, ["files"]]


def _few_days(rng: Random) -> Calls:
    codes = rng.sample(CODES, rng.choice([1, 2, 3, 6]))
    titles = [*rng.sample(TITLES, 2), awkward.spoil(rng, "Pin", BARRED)][: rng.choice([1, 2, 3, 3])]
    names = ["mon", "Mon", "1", "01", awkward.spoil(rng, "mon", BARRED)]
    calls: Calls = []
    loaded: list[str] = []
    for _ in range(rng.choice([2, 2, 3, 4])):
        if loaded and rng.random() < 0.35:
            name = rng.choice(names) if rng.random() < 0.2 else loaded.pop(rng.choice([-1, -1, 0]))
            asked = [["former_titles", rng.choice(codes)], ["files"], ["rejects", name]]
            calls += [["withdraw", name], rng.choice(asked)]
        elif loaded and rng.random() < 0.06:
            calls.append(["new"])
            loaded = []
        unused = [name for name in names if name not in loaded]
        name = rng.choice(unused if unused and rng.random() < 0.9 else names)
        loaded.append(name)
        some = rng.sample(codes, rng.randint(1, len(codes)))
        calls.append(["load", name, _file(rng, some, titles)])
        calls.append(rng.choice([["rejects", name], ["rejects", name], ["stock"], ["files"]]))
    return [*calls, ["stock"], ["files"], *(["former_titles", code.upper()] for code in codes)]


def set_pieces() -> list[tuple[Calls]]:
    large = (_long_file, _late_refusal, _many_parts, _long_ago)
    return [(make(),) for make in (*large, _odd_text, _round_trips, _small_sums, _all_withdrawn)]


def generate(rng: Random) -> tuple[Calls]:
    chance = rng.random()
    if chance < 0.3:
        return (_season(rng),)
    return (_look_alikes(rng) if chance < 0.48 else _few_days(rng),)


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
