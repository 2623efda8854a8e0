"""Variants differ in their ids, which stay in alphabetical order, and in when they start."""

VARIANTS = [
    [
        ("evenly spaced rows", {a: t, b: t + 1000, c: t + 2000}, 2, [[a, b], [c]]),
        ("three imported rows", {a: t, b: t, c: t}, 2, [[a, b], [c]]),
        (
            "an import and a later row",
            {a: t, b: t, c: t, d: t + 2000},
            2,
            [[a, b], [c, d]],
        ),
        ("lowest id is newest", {a: t + 2000, b: t, c: t}, 2, [[b, c], [a]]),
        ("a burst of events", {a: t + 200, b: t + 400, c: t + 600}, 2, [[a, b], [c]]),
        ("a burst from two writers", {a: t + 600, b: t + 200, c: t + 400}, 2, [[b, c], [a]]),
        ("two started jobs and one queued", {a: t, b: t + 1000, c: None}, 2, [[a, b], [c]]),
        ("a long queue", {d: None, c: t, b: None, a: None}, 2, [[c, a], [b, d]]),
        ("everything on one page", {a: None, b: t, c: 0}, 3, [[c, b, a]]),
    ]
    for (a, b, c, d), t in [
        ("abcd", 1000),
        ("pqrs", 7000),
        (["ash", "elm", "fir", "oak"], 30_000),
        (["a", "ab", "b", "ba"], 5_000_000),
        ("wxyz", 1_767_225_600_000_000),
    ]
]
