"""Card `a` opens with `n` points. The receipts are worth `p` and `q`."""

VARIANTS = [
    [
        ("one receipt", {a: n}, [[0, a, "r1", p, 2]], {a: n + p}),
        ("two visits", {a: n}, [[0, a, "r1", p, 2], [20, a, "r2", q, 2]], {a: n + p + q}),
        ("Saturday", {a: n}, [[0, a, "r1", p, 9], [3, a, "r2", q, 1]], {a: n + p + q}),
        ("a batch from one till", {a: n}, [[0, a, "r1", p, 2], [0, a, "r2", q, 2]], {a: n + p + q}),
        ("scanned twice", {a: n}, [[0, a, "r1", p, 3], [1, a, "r1", p, 3]], {a: n + p}),
        (
            "two cards",
            {a: n, b: 9_999},
            [[0, a, "r1", p, 2], [0, b, "r2", q, 2]],
            {a: n + p, b: 10_000},
        ),
    ]
    for a, b, n, p, q in [
        ("c7", "c8", 100, 30, 5),
        ("gold", "blue", 0, 2, 4),
        ("01", "1", 950, 50, 50),
        ("x", "X", 7, 900, 11),
        ("home", "work", 4_000, 1, 600),
    ]
]
