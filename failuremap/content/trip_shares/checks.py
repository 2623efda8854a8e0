"""The variants differ in `n`, a factor on every count, which changes no percentage."""

from failuremap.frames import Table


def between(*rows: list[float]) -> Table:
    docks = ["Station", "Campus", "Park"][: len(rows)]
    named = [[dock, *row] for dock, row in zip(docks, rows, strict=True)]
    return {"columns": ["from", *docks], "rows": named}


VARIANTS = [
    [
        (
            "a working day",
            between([0, 6 * n, 2 * n], [6 * n, 0, 2 * n], [2 * n, 2 * n, 5]),
            between([0.0, 75.0, 25.0], [75.0, 0.0, 25.0], [50.0, 50.0, 0.0]),
        ),
        (
            "the morning rush",
            between([0, 9 * n, n], [n, 0, n], [0, 4 * n, 0]),
            between([0.0, 90.0, 10.0], [50.0, 0.0, 50.0], [0.0, 100.0, 0.0]),
        ),
        ("there and back", between([0, n], [n, 0]), between([0.0, 100.0], [100.0, 0.0])),
        ("only joyrides", between([n, 0], [0, 0]), between([0.0, 0.0], [0.0, 0.0])),
    ]
    for n in (10, 1, 7, 250, 33)
]
