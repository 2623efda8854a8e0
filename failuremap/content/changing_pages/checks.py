"""Rows `a` to `f` go in that order, `t` apart."""

VARIANTS = [
    [
        (
            "six reminders",
            {a: t, b: 2 * t, c: 3 * t, d: 4 * t, e: 5 * t, f: 6 * t},
            2,
            [{a: None, b: None}, {c: None, d: None}],
            [[a, b], [c, d], [e, f]],
        ),
        ("a quiet table", {c: 3 * t, a: t, b: 2 * t}, 2, [], [[a, b], [c]]),
        (
            "an early arrival",
            {b: 2 * t, c: 3 * t, d: 4 * t},
            2,
            [{a: t}],
            [[b, c], [d]],
        ),
        (
            "one of two is dealt with",
            {a: t, b: 2 * t, c: 3 * t, d: 4 * t},
            2,
            [{b: None}],
            [[a, b], [c, d]],
        ),
        (
            "a row is put off",
            {a: t, b: 2 * t, c: 3 * t},
            1,
            [{a: 9 * t}],
            [[a], [b], [c], [a]],
        ),
        ("equal times", dict.fromkeys(sorted([a, b]), t), 1, [], [[min(a, b)], [max(a, b)]]),
        ("no rows", {}, 3, [], []),
    ]
    for (a, b, c, d, e, f), t in [
        ("abcdef", 1),
        ("uvwxyz", 10),
        ("fedcba", 5),
        (("r9", "r10", "r11", "r1", "r2", "r3"), 100),
        (("ann", "bo", "al", "cy", "di", "ed"), 3),
    ]
]
