"""The first variant has the complaints, and the others a small case for each."""

from random import Random


def _load(name: str, *rows: str) -> list[str]:
    return ["load", name, "\n".join(["code,title,quantity", *rows])]


DELIVERY = (
    "a short delivery note",
    [_load("mon", "KL-204,Latch,-6", "B-7,Bolt,30", "Kl-204,Gate latch,6"), ["files"]],
    [[["mon", 30]]],
)
SUPPLIERS = (
    "two suppliers",
    [_load("mon", "b-7,Bolt,30"), _load("tue", "B-7,Bolt,-30", "N,Nut,35"), ["files"]],
    [[["mon", 30], ["tue", 5]]],
)


def _nights() -> list[list[str]]:
    rng, calls = Random(235), []
    things = ["Bolt", "Hinge", "Latch", "Hook", "Castor", "Dowel"]
    for night in range(1, 41):
        rows = []
        for _ in range(8):
            part = rng.randrange(40)
            title = things[part % 6] + (", zinc" if rng.random() < 0.1 else "")
            rows.append(f'P-{part},"{title}",{rng.randint(-5, 40)}')
        calls.append(_load(f"night-{night}.csv", *rows))
    return calls


NIGHTS: tuple[object, ...] = ("forty nights", [*_nights(), ["rejects", "night-40.csv"]], [[]])
TITLES = (
    "nuts and caps",
    [_load("mon", "N,Nut,1"), _load("tue", "N,Cap,1", "N,Nut,1"), ["former_titles", "N"],
     _load("wed", "N,Cap,1"), ["stock"]],
    [["Cap"], [["N", "Cap", 4, "wed"]]],
)  # fmt: skip


def _diary() -> list[list[str]]:
    rng, calls, kept = Random(6218), [], []
    parts = ["B-7,Bolt", "C-2,Castor", "D-4,Dowel", "H-1,Hinge", "K-9,Hook", "L-3,Latch"]
    for day in range(1, 61):
        rows = [f"{part},{rng.randint(-15, 45)}" for part in rng.sample(parts, 3)]
        calls.append(_load(f"day-{day}", *rows))
        kept.append(f"day-{day}")
        if day > 10 and rng.random() < 0.25:
            calls.append(["withdraw", kept.pop(-rng.randint(1, 9))])
    return calls


SPRING = (
    "sixty days",
    [*_diary(), ["stock"]],
    [[["B-7", "Bolt", 520, "day-60"], ["C-2", "Castor", 264, "day-59"],
      ["D-4", "Dowel", 384, "day-56"], ["H-1", "Hinge", 299, "day-59"],
      ["K-9", "Hook", 225, "day-60"], ["L-3", "Latch", 327, "day-60"]]],
)  # fmt: skip
JUNE = (
    "hinges and bolts",
    [_load("1", "H-1,Hinge,30"), _load("2", "H-1,Hinge,-12"), _load("3", "H-1,Hinge,4"),
     *(_load(str(day), "B-7,Bolt,1") for day in range(4, 17)), _load("17", "H-1,Hinge,20"),
     ["withdraw", "10"], ["withdraw", "5"], ["withdraw", "3"], ["stock"]],
    [[["B-7", "Bolt", 11, "16"], ["H-1", "Hinge", 38, "17"]]],
)  # fmt: skip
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
    [DELIVERY, SUPPLIERS, NIGHTS, TITLES, SPRING, JUNE],
    [SUPPLIERS, TITLES, JUNE, REFUSED],
    [SUPPLIERS, TITLES, JUNE, SLIPS],
    [DELIVERY, SUPPLIERS, TITLES, JUNE, AFRESH],
    [SUPPLIERS, TITLES, JUNE, AFRESH, SLIPS],
]
