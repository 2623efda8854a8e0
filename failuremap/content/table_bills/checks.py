"""Dish `x` costs `p`, and dish `y` costs `q`."""

VARIANTS = [
    [
        (
            "one party",
            [["order", a, x], ["order", a, x], ["bill", a]],
            [{"dishes": {x: 2}, "total": 2 * p}],
        ),
        (
            "two sittings at one table",
            [["order", a, x], ["bill", a], ["order", a, y], ["bill", a]],
            [{"dishes": {x: 1}, "total": p}, {"dishes": {y: 1}, "total": q}],
        ),
        (
            "two tables at once",
            [["order", a, x], ["order", b, y], ["bill", a]],
            [{"dishes": {x: 1}, "total": p}],
        ),
        (
            "a party joins another",
            [["order", a, x], ["order", b, y], ["move", a, b], ["bill", b]],
            [{"dishes": {x: 1, y: 1}, "total": p + q}],
        ),
        ("a free table", [["bill", b]], [{"dishes": {}, "total": 0}]),
    ]
    for a, b, x, p, y, q in [
        (4, 7, "pie", 14, "tea", 3),
        (1, 2, "soup", 6, "pie", 14),
        (12, 1, "tea", 3, "soup", 6),
        (300, 30, "pie", 14, "soup", 6),
        (9, 8, "tea", 3, "pie", 14),
    ]
]
