"""Variants differ in their keys and values. `x`, `y` and `z` are truthy, and `low` is not."""

VARIANTS = [
    [
        (
            "three keys for two places",
            [["set", a, x], ["set", b, y], ["set", c, z]],
            2,
            {"hits": 0, "cache": {b: y, c: z}},
        ),
        (
            "three sets on two keys",
            [["set", a, x], ["set", b, y], ["set", b, z]],
            2,
            {"hits": 0, "cache": {a: x, b: z}},
        ),
        (
            "first key set again",
            [["set", a, x], ["set", b, y], ["set", a, z], ["set", c, x]],
            2,
            {"hits": 0, "cache": {a: z, c: x}},
        ),
        (
            "a favourite and a newcomer",
            [["set", a, x], ["set", b, y], ["get", a], ["set", c, z]],
            2,
            {"hits": 1, "cache": {a: x, c: z}},
        ),
        (
            "a favourite asked for three times",
            [["set", a, x], ["set", b, y], ["get", a], ["get", a], ["set", c, z], ["get", a]],
            2,
            {"hits": 3, "cache": {a: x, c: z}},
        ),
        (
            "a key that was never set",
            [["set", a, x], ["get", b]],
            2,
            {"hits": 0, "cache": {a: x}},
        ),
        (
            "a small price list",
            [["set", a, low], ["set", b, y], ["get", a], ["set", c, z]],
            2,
            {"hits": 1, "cache": {a: low, c: z}},
        ),
        (
            "a price list with room to spare",
            [["set", a, low], ["set", b, y], ["get", a], ["get", b]],
            3,
            {"hits": 2, "cache": {a: low, b: y}},
        ),
        (
            "an item with no price",
            [["set", a, None], ["set", b, y], ["get", a], ["set", c, z]],
            2,
            {"hits": 1, "cache": {a: None, c: z}},
        ),
    ]
    for (a, b, c), (x, y, z), low in [
        ("abc", (1, 2, 3), 0),
        ("zyx", (30, 20, 10), False),
        (["tea", "jam", "bun"], ("low", "high", "mid"), ""),
        ("mkp", (-1, 7, True), 0),
        (["10", "9", "11"], ("0", 5, "None"), False),
    ]
]
