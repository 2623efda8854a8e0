"""A sound of 10, 100, 1,000 or 10,000 is 20, 40, 60 or 80 decibels; `d` tips it to one side."""

from failuremap.frames import Table


def recording(*rows: list[int]) -> Table:
    return {"columns": ["left", "right"], "rows": list(rows)}


def levels(*decibels: float) -> Table:
    return {"columns": ["block", "decibels"], "rows": [[*row] for row in enumerate(decibels, 1)]}


VARIANTS = [
    [
        (
            "a lorry goes by",
            recording(
                *(
                    [sign * (half + d), sign * (half - d)]
                    for half in (5, 50, 500, 5000, 500, 50)
                    for sign in (1, -1)
                )
            ),
            2,
            levels(20.0, 40.0, 60.0, 80.0, 60.0, 40.0),
        ),
        ("night", recording([0, 0], [d, -d], [5 + d, 5 - d]), 2, levels(0.0, 20.0)),
        ("a pile driver", recording([20000 + d, 20000 - d]), 1, levels(92.0412)),
        ("birdsong", recording([50 + d, 50 - d], [-100, 0], [0, 100]), 3, levels(40.0)),
    ]
    for d in (0, 1, -3, 12, 40)
]
