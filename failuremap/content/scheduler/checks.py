"""Each variant has the three complaints, a case beside each, and some other nights."""

from typing import Any


def in_turn(stem: str, count: int, takes: int) -> list[list[Any]]:
    return [[f"{stem}{n + 1}", "db", 1, n * takes, (n + 1) * takes, "done"] for n in range(count)]


def waiting_mail(lists: dict[str, int], steps_up: list[int]) -> list[list[Any]]:
    """The pool has no worker while the queue is reordered, and then two letters are sent."""
    return [
        [0, "resize", "web", 0],
        *([0, "add", name, "web", 5, {"priority": first}] for name, first in lists.items()),
        *(
            [minute, "prioritise", name, first - steps]
            for minute, steps in enumerate(steps_up, 1)
            for name, first in lists.items()
        ),
        [30, "resize", "web", 1],
        [35, "resize", "web", 0],
    ]


NEWSLETTER = waiting_mail({"digest*40": 8, "mail*70": 5}, [0, 0, 0, 1, 1, 1, 1])
TWO_LETTERS = [["mail1", "web", 1, 30, 35, "done"], ["mail2", "web", 1, 35, 40, "done"]]

WAREHOUSE = [
    [0, "resize", "db", 3],
    [0, "resize", "web", 2],
    [0, "add", "orders", "db", 35, {"limit": 120}],
    [0, "add", "stock", "db", 20, {"limit": 120}],
    [0, "add", "rates", "web", 12, {"tries": 3, "fails": 2}],
    [0, "add", "prices", "web", 25, {"limit": 30}],
    [0, "add", "ledger", "db", 40, {"after": ["orders", "rates"], "limit": 120}],
    [0, "add", "returns", "db", 15, {"after": ["stock", "orders"]}],
    [0, "add", "forecast", "web", 18, {"after": ["prices", "stock"], "priority": 3}],
    [0, "add", "reorder", "db", 10, {"after": ["forecast", "returns", "stock"]}],
    [
        0,
        "add",
        "margins",
        "db",
        22,
        {"after": ["prices", "returns"], "tries": 2, "fails": 1, "limit": 30},
    ],
    [
        0,
        "add",
        "audit",
        "db",
        30,
        {"after": ["margins", "rates", "forecast", "ledger"], "priority": 8},
    ],
    [0, "add", "feed*2", "web", 9, {"after": ["rates", "prices"]}],
    [5, "add", "publish*3", "web", 5, {"after": ["margins", "rates", "ledger"], "limit": 30}],
    [5, "add", "labels", "web", 6, {"after": ["reorder", "prices"]}],
    [10, "add", "preview", "web", 14, {"after": ["forecast"], "priority": 7}],
    [30, "cancel", "audit"],
    [42, "resize", "web", 1],
    [45, "prioritise", "feed2", 2],
    [48, "cancel", "preview"],
    [60, "prioritise", "publish3", 4],
    [70, "resize", "web", 0],
    [73, "resize", "web", 2],
]
WAREHOUSE_RUNS = [
    ["orders", "db", 1, 0, 35, "done"],
    ["stock", "db", 2, 0, 20, "done"],
    ["rates", "web", 1, 0, 12, "failed"],
    ["prices", "web", 2, 0, 25, "done"],
    ["rates", "web", 1, 13, 25, "failed"],
    ["forecast", "web", 1, 25, 43, "done"],
    ["rates", "web", 2, 27, 39, "done"],
    ["returns", "db", 1, 35, 50, "done"],
    ["ledger", "db", 2, 39, 79, "done"],
    ["feed1", "web", 2, 39, 48, "done"],
    ["feed2", "web", 1, 43, 52, "done"],
    ["reorder", "db", 1, 50, 60, "done"],
    ["margins", "db", 3, 50, 72, "failed"],
    ["labels", "web", 1, 60, 66, "done"],
    ["margins", "db", 1, 73, 95, "done"],
    ["publish3", "web", 1, 95, 100, "done"],
    ["publish1", "web", 2, 95, 100, "done"],
    ["publish2", "web", 1, 100, 105, "done"],
]

TUESDAY = [
    [0, "resize", "db", 5],
    [0, "resize", "web", 2],
    [0, "add", "backup", "db", 91],
    [0, "add", "mirror", "db", 79, {"limit": 120}],
    [0, "add", "dump", "db", 20, {"limit": 60}],
    [0, "add", "index", "db", 75],
    [0, "add", "stats", "db", 14, {"tries": 2, "fails": 1}],
    [0, "add", "fetch*3", "web", 7, {"limit": 30}],
    [0, "add", "vacuum", "db", 84, {"after": ["dump"], "limit": 60}],
    [0, "add", "load*2", "db", 23, {"after": ["fetch3"], "limit": 60}],
    [0, "add", "upload", "web", 39, {"after": ["dump"], "tries": 2, "fails": 1}],
    [0, "add", "archive", "db", 22, {"after": ["load2"], "limit": 60}],
    [0, "add", "report", "db", 18, {"after": ["index", "stats"]}],
    [0, "add", "mail*2", "web", 4, {"after": ["report"]}],
    [26, "resize", "db", 4],
    [32, "prioritise", "report", 1],
    [38, "resize", "db", 2],
    [40, "resize", "db", 5],
    [44, "resize", "db", 1],
    [47, "resize", "db", 5],
]
TUESDAY_RUNS = [
    ["backup", "db", 1, 0, 91, "done"],
    ["mirror", "db", 2, 0, 79, "done"],
    ["dump", "db", 3, 0, 20, "done"],
    ["index", "db", 4, 0, 75, "done"],
    ["stats", "db", 5, 0, 14, "failed"],
    ["fetch1", "web", 1, 0, 7, "done"],
    ["fetch2", "web", 2, 0, 7, "done"],
    ["fetch3", "web", 1, 7, 14, "done"],
    ["load1", "db", 5, 14, 37, "done"],
    ["stats", "db", 3, 20, 34, "done"],
    ["upload", "web", 1, 20, 59, "failed"],
    ["vacuum", "db", 3, 34, 94, "timed out"],
    ["load2", "db", 5, 40, 63, "done"],
    ["upload", "web", 1, 60, 99, "done"],
    ["archive", "db", 5, 63, 85, "done"],
    ["report", "db", 4, 75, 93, "done"],
    ["mail1", "web", 2, 93, 97, "done"],
    ["mail2", "web", 2, 97, 101, "done"],
]


def variant(n: int) -> list[tuple[Any, ...]]:
    loads = [[0, "resize", "db", 1], [0, "add", f"load*{11 + n}", "db", 5, {"limit": 240}]]
    long_jobs = [
        [0, "resize", "db", 3],
        [0, "add", "dump", "db", 40],
        [0, "add", "index", "db", 30 + n],
        [0, "add", "vacuum", "db", 50],
        [2, "add", "report", "db", 10],
        [5, "resize", "db", 2],
        [8, "prioritise", "report", 1],
        [10, "resize", "db", 1],
    ]
    their_runs = [
        ["dump", "db", 1, 0, 40, "done"],
        ["index", "db", 2, 0, 30 + n, "done"],
        ["vacuum", "db", 3, 0, 50, "done"],
    ]
    return [
        (
            "an ordinary night",
            [
                [0, "resize", "db", 2],
                [0, "add", "dump", "db", 9 + n, {"tries": 2, "fails": 1}],
                [0, "add", "upload", "db", 4, {"after": ["dump"]}],
                [3, "add", "vacuum", "db", 45, {"limit": 5}],
            ],
            [
                ["dump", "db", 1, 0, 9 + n, "failed"],
                ["vacuum", "db", 2, 3, 8, "timed out"],
                ["dump", "db", 1, 10 + n, 19 + 2 * n, "done"],
                ["upload", "db", 1, 19 + 2 * n, 23 + 2 * n, "done"],
            ],
        ),
        ("the warehouse night", WAREHOUSE, WAREHOUSE_RUNS),
        (
            "the warehouse, and a morning report",
            [*WAREHOUSE, [200, "add", "report", "db", 10]],
            [*WAREHOUSE_RUNS, ["report", "db", 1, 200, 210, "done"]],
        ),
        (
            "the loads, and a morning report",
            [*loads, [200, "add", "report", "db", 10, {"priority": 1}]],
            [*in_turn("load", 11 + n, 5), ["report", "db", 1, 200, 210, "done"]],
        ),
        ("a newsletter on hold", NEWSLETTER, TWO_LETTERS),
        ("a newsletter long on hold", waiting_mail({"mail*20": 5}, [1] * 26), TWO_LETTERS),
        ("the night of the spoilt report", TUESDAY, TUESDAY_RUNS),
        (
            "the report is called off",
            [*TUESDAY, [80, "cancel", "report"]],
            [*TUESDAY_RUNS[:-3], ["report", "db", 4, 75, 80, "cancelled"]],
        ),
        (
            "the workers come back",
            [*long_jobs, [20, "resize", "db", 3]],
            [*their_runs, ["report", "db", 2, 30 + n, 40 + n, "done"]],
        ),
        (
            "a quiet end to the night",
            [*long_jobs, [12, "add", "backup", "db", 30, {"priority": 0}]],
            [*their_runs, ["backup", "db", 1, 40, 70, "done"], ["report", "db", 1, 70, 80, "done"]],
        ),
    ]


# Generated nights seldom hit these.
RARE = [
    (
        "needs that overlap",
        [
            [0, "resize", "db", 8],
            [0, "resize", "web", 2],
            [0, "add", "dump", "db", 31],
            [0, "add", "load", "db", 27],
            [0, "add", "mail", "db", 24],
            [0, "add", "sync", "db", 23],
            [0, "add", "report", "db", 31],
            [0, "add", "page0", "web", 1, {"after": ["load", "mail", "dump"]}],
            [3, "add", "page3", "web", 1, {"after": ["mail", "sync", "report", "dump"]}],
            [3, "add", "page4", "web", 1, {"after": ["dump", "mail", "report"]}],
        ],
        [
            ["dump", "db", 1, 0, 31, "done"],
            ["load", "db", 2, 0, 27, "done"],
            ["mail", "db", 3, 0, 24, "done"],
            ["sync", "db", 4, 0, 23, "done"],
            ["report", "db", 5, 0, 31, "done"],
            ["page0", "web", 1, 31, 32, "done"],
            ["page3", "web", 2, 31, 32, "done"],
            ["page4", "web", 1, 32, 33, "done"],
        ],
    ),
    (
        "five batches, each more urgent",
        [
            [0, "resize", "db", 0],
            *(
                [0, "add", batch, "db", 1, {"priority": -n}]
                for n, batch in enumerate(["a*16", "b*7", "c*3", "d", "e"])
            ),
            [0, "resize", "db", 1],
            [1, "resize", "db", 0],
        ],
        [["e", "db", 1, 0, 1, "done"], ["d", "db", 1, 1, 2, "done"]],
    ),
    (
        "a whole queue is called off",
        [
            [0, "resize", "db", 0],
            [0, "add", "mail*9", "db", 1],
            [0, "cancel", "mail*9"],
            [1, "add", "load1", "db", 2],
            [1, "prioritise", "load1", 0],
            [1, "resize", "db", 1],
        ],
        [["load1", "db", 1, 1, 3, "done"]],
    ),
]

VARIANTS = [*(variant(n) for n in range(1, 5)), [*variant(5), *RARE]]
