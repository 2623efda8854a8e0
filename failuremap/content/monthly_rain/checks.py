from failuremap.frames import Table


def log(*rows: list[object]) -> Table:
    return {"columns": ["date", "mm"], "rows": list(rows)}


def totals(*rows: list[object]) -> Table:
    return {"columns": ["month", "mm"], "rows": list(rows)}


VARIANTS = [
    [
        (
            "a wet winter",
            log(
                [f"07/01/{y}", a],
                [f"19/01/{y}", 14],
                [f"2.2.{y}", 9],
                [f"8.2.{y}", b],
                [f"23/02/{y}", 12],
                [f"15/03/{y}", 17],
            ),
            totals([f"{y}-01", a + 14], [f"{y}-02", b + 21], [f"{y}-03", 17]),
        ),
        (
            "the ends of two months",
            log([f"31.5.{y}", a], [f"30/04/{y}", b]),
            totals([f"{y}-04", b], [f"{y}-05", a]),
        ),
        (
            "a smudged page",
            log(["", a], [f"31/06/{y}", b], [f"20/06/{y}", 0]),
            totals([f"{y}-06", 0], ["undated", a + b]),
        ),
        (
            "a slip of the pen",
            log([f"16/11/{y}", a], [f"10/{slip}/{y}", b]),
            totals([f"{y}-11", a], ["undated", b]),
        ),
    ]
    for y, a, b, slip in [
        (2024, 38, 45, 21),
        (1987, 5, 120, 13),
        (2000, 61, 2, 31),
        (1953, 200, 200, 22),
        (2019, 1, 33, 14),
    ]
]
