"""Each variant has the three complaints, or a case beside each."""


def _load(name: str, *rows: str) -> list[str]:
    return ["load", name, "\n".join(["code,title,quantity", *rows])]


DELIVERY = (
    "a short delivery note",
    [_load("mon", "KL-204,Latch,12", "B-7,Bolt,30", "Kl-204,Latch,6"), ["files"]],
    [[["mon", 48]]],
)
SUPPLIERS = (
    "two suppliers",
    [_load("mon", "b-7,Bolt,30"), _load("tue", "B-7,Bolt,5"), ["stock"]],
    [[["b-7", "Bolt", 35, "tue"]]],
)

_NIGHTS = [
    ["H-1,Hinge,4", "B-7,Bolt,9"], ["L-3,Latch,2"], ["B-7,M6 bolt,5", "H-1,Hinge,1"],
    ["L-3,Gate latch,2"], ["H-1,Hinge,-2", "B-7,Bolt,3"], ["L-3,Gate latch,1", "B-7,M6 bolt,1"],
]  # fmt: skip
WEEK = (
    "a week of deliveries",
    [*(_load(f"night-{night}", *rows) for night, rows in enumerate(_NIGHTS, 1)), ["stock"]],
    [[["B-7", "M6 bolt", 18, "night-6"], ["H-1", "Hinge", 3, "night-5"],
      ["L-3", "Gate latch", 5, "night-6"]]],
)  # fmt: skip
TITLES = (
    "one part, five rows",
    [_load("mon", "N,Nut,1", "N,Cap,1", "N,Nut,1", "N,Cap,1", "N,Nut,1"), ["stock"],
     ["former_titles", "N"]],
    [[["N", "Nut", 5, "mon"]], ["Cap"]],
)  # fmt: skip


def _spring() -> list[list[str]]:
    calls = []
    for day in range(1, 61):
        calls.append(_load(f"day-{day}", "H-1,Hinge,10"))
        if late := {9: 4, 23: 20, 38: 38, 51: 47}.get(day):
            calls.append(["withdraw", f"day-{late}"])
    return calls


SPRING = ("sixty days", [*_spring(), ["stock"]], [[["H-1", "Hinge", 560, "day-60"]]])
AFRESH = (
    "a fresh start",
    [_load("mon", "H-1,Hasp,4", "?"), ["withdraw", "mon"], _load("tue", "H-1,Hinge,1"),
     ["stock"], ["former_titles", "H-1"], ["rejects", "tue"]],
    [[["H-1", "Hinge", 1, "tue"]], [], []],
)  # fmt: skip

REFUSED = (
    "three refusals",
    [_load("mon", "H-1,Hinge,4"), _load("mon"), ["load", "tue", "code,title"],
     _load("tue", "H-1,Hasp,1", "?", "?"), ["stock"]],
    [{"raises": "AlreadyLoaded"}, {"raises": "BadHeader"}, {"raises": "TooManyRejects"},
     [["H-1", "Hinge", 4, "mon"]]],
)  # fmt: skip
SLIPS = (
    "slips of the keyboard",
    [_load("mon", "007,Pin,1", "", "H 1,Hinge,x", "7,Peg,2", "7,Peg,+2"), ["rejects", "mon"],
     ["stock"]],
    [[[4, "code"], [6, "quantity"]], [["007", "Pin", 1, "mon"], ["7", "Peg", 2, "mon"]]],
)  # fmt: skip

VARIANTS = [
    [DELIVERY, SUPPLIERS, WEEK, TITLES, SPRING, AFRESH],
    [SUPPLIERS, TITLES, AFRESH, REFUSED],
    [SUPPLIERS, TITLES, AFRESH, SLIPS],
    [DELIVERY, SUPPLIERS, TITLES, AFRESH, REFUSED],
    [SUPPLIERS, WEEK, TITLES, AFRESH, SLIPS],
]
