"""Each variant lays the same situations on six other hours, `a` to `f`, in rising order."""

VARIANTS = [
    [
        ("an empty diary", [], [a, b], []),
        ("a request that runs into a meeting", [[b, d]], [a, c], [[b, d]]),
        ("a workshop and a delivery", [[a, f], [b, c]], [d, e], [[a, f]]),
        ("a workshop and two deliveries", [[d, e], [a, f], [b, c]], [a, d], [[a, f]]),
        ("the next slot", [[a, c]], [c, d], []),
        ("a gap between two meetings", [[d, f], [a, b]], [b, d], []),
        ("a popular slot", [[b, d]], [b, d], [[b, d]]),
        ("a short call on a long day", [[a, f]], [c, d], [[a, f]]),
        ("a long request on a busy day", [[e, f], [b, c], [a, b]], [a, f], [[a, c], [e, f]]),
    ]
    for a, b, c, d, e, f in [
        (9, 10, 11, 13, 14, 17),
        (0, 1, 2, 3, 4, 5),
        (8, 10, 12, 14, 16, 18),
        (6, 9, 10, 15, 19, 20),
        (95, 98, 100, 101, 104, 110),
    ]
]
