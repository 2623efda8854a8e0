from failuremap.frames import Table


def sheet(*rows: list[object]) -> Table:
    return {"columns": ["bib", "start", "finish"], "rows": list(rows)}


def board(*rows: list[object]) -> Table:
    return {"columns": ["bib", "seconds", "place"], "rows": list(rows)}


VARIANTS = [
    [
        (
            "the veterans' race",
            sheet([a, 0, fast], [b, 0, None], [c, 0, middle], [d, 0, slow]),
            board([a, fast, 1], [c, middle, 2], [d, slow, 3]),
        ),
        (
            "a dead heat",
            sheet([a, 0, fast], [b, 0, fast], [c, 0, slow]),
            board([a, fast, 1], [b, fast, 1], [c, slow, 3]),
        ),
        (
            "a start in two waves",
            sheet([a, 0, middle], [b, 600, 600 + fast]),
            board([b, fast, 1], [a, middle, 2]),
        ),
        ("stopped by a storm", sheet([a, 0, None], [d, 0, None]), board()),
    ]
    for a, b, c, d, fast, middle, slow in [
        (11, 12, 13, 14, 1180, 1245, 1310),
        (3, 40, 41, 97, 2400, 2401, 2402),
        (101, 205, 310, 999, 905, 1000, 3600),
        (1, 2, 3, 4, 59, 60, 61),
        (70, 700, 7000, 7001, 9000, 9480, 14000),
    ]
]
