"""The notice writes `x` and `y` where the shops scan `a` and `b`. Batch `safe` is not recalled."""

VARIANTS = [
    [
        ("one shop", [x], {s: [[a, 12], [safe, 5]]}, {s: 12}),
        ("two shops with the same stock", [x], {s: [[a, 12]], t: [[a, 12]]}, {s: 12, t: 12}),
        ("a batch in each shop", [x, y], {s: [[a, 3]], t: [[b, 4]]}, {s: 3, t: 4}),
        ("three shelves", [x, y], {s: [[a, 1], [safe, 2], [b, 4]]}, {s: 5}),
        ("a batch on two shelves", [x], {s: [[a, 6], [a, 2]]}, {s: 8}),
        ("a batch named twice", [x, a], {s: [[a, 7]], t: []}, {s: 7, t: 0}),
    ]
    for x, a, y, b, safe, s, t in [
        ("AB-12", "ab12", "AB-15", "ab15", "cd40", "Quay", "Mill"),
        ("L 7", "L7", "L 8", "L8", "L77", "North", "South"),
        ("0-1", "01", "0-2", "02", "1", "1", "2"),
        ("x9", "X-9", "y9", "Y-9", "X", "Park", "Dock"),
        ("K 2-B", "k2b", "K 2-C", "k2c", "k2", "b", "a"),
    ]
]
