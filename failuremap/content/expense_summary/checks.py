from failuremap.frames import Table

OK = "approved"


def claims(*rows: list[object]) -> Table:
    return {"columns": ["department", "project", "status", "pence"], "rows": list(rows)}


def summary(*rows: list[object]) -> Table:
    return {"columns": ["department", "project", "pence", "department_pence"], "rows": list(rows)}


VARIANTS = [
    [
        (
            "two claims on one project",
            claims([one, job, OK, a], [one, job, OK, b]),
            summary([one, job, a + b, a + b]),
        ),
        (
            "the March claims",
            claims(
                [one, job, OK, a],
                [two, job, "refused", 990],
                [one, None, OK, b],
                [two, job, OK, c],
            ),
            summary([one, job, a, a + b], [one, None, b, a + b], [two, job, c, c]),
        ),
        (
            "a contractor's claim",
            claims([None, job, OK, a], [two, job, OK, c]),
            summary([two, job, c, c], [None, job, a, a]),
        ),
        (
            "a refund in full",
            claims([two, job, OK, b], [two, job, OK, -b]),
            summary([two, job, 0, 0]),
        ),
    ]
    for one, two, job, a, b, c in [
        ("Design", "Sales", "Atlas", 4200, 1850, 7300),
        ("Legal", "Support", "Beacon", 150, 99000, 640),
        ("Finance", "Research", "Comet", 31000, 5, 12),
        ("Estates", "Training", "Delta", 800, 800, 800),
        ("Audit", "Press", "Ember", 1, 2599, 40000),
    ]
]
