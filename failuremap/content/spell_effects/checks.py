"""Variants differ in the health `h`, the harm `p` of a poison and the good `g` of a cure."""

VARIANTS = [
    [
        ("a poison", h, [[[-p, 2]], [], []], [h - p, h - 2 * p, h - 2 * p]),
        (
            "a poison and a cure",
            h,
            [[[-p, 2], [g, 3]], [], []],
            [h - p + g, h - 2 * p + 2 * g, h - 2 * p + 3 * g],
        ),
        ("three darts", h, [[[-p, 1], [-p, 1], [-p, 1]], []], [h - 3 * p, h - 3 * p]),
        ("a cure at full health, then a poison", 100, [[[g, 2], [-p, 2]]], [100 - p]),
        ("a heavy blow", h, [[[-100, 1]], [[g, 1]]], [0, g]),
    ]
    for h, p, g in [(50, 10, 4), (70, 7, 5), (30, 2, 9), (90, 20, 1), (45, 15, 15)]
]
