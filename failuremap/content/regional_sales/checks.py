from failuremap.frames import Table


def orders(*rows: list[object]) -> Table:
    return {"columns": ["customer", "pounds"], "rows": list(rows)}


def cards(*rows: list[object]) -> Table:
    return {"columns": ["customer", "region", "saved"], "rows": list(rows)}


def sales(**pounds: int) -> Table:
    return {"columns": ["region", "pounds"], "rows": [list(pair) for pair in pounds.items()]}


VARIANTS = [
    [
        (
            "the quarter on the slide",
            orders([one, a], [two, b], [three, c], [two, 60]),
            cards([two, "North", 1], [one, "East", 2], [three, "West", 3], [two, "North", 4]),
            sales(East=a, North=b + 60, West=c),
        ),
        (
            "a customer who moved",
            orders([one, a]),
            cards([one, "West", 7], [one, "East", 3]),
            sales(West=a),
        ),
        (
            "the same order every month",
            orders([two, b], [two, b]),
            cards([two, "North", 1]),
            sales(North=2 * b),
        ),
        (
            "a sale over the counter",
            orders(["walk-in", c], [one, a]),
            cards([one, "East", 1], [two, "North", 2]),
            sales(East=a, Unlisted=c),
        ),
    ]
    for one, two, three, a, b, c in [
        ("bakery", "hotel", "school", 520, 280, 410),
        ("garage", "clinic", "library", 75, 1200, 30),
        ("farm", "theatre", "gym", 9, 9, 9),
        ("cafe", "museum", "dairy", 15000, 60, 245),
        ("florist", "college", "pool", 310, 1, 8800),
    ]
]
