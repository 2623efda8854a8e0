"""Variants differ in their two metrics and in the limit `n`."""

VARIANTS = [
    [
        ("one rule", [[a, "above", n]], [{a: n}, {a: n + 1}], [[], [f"{a} above {n}"]]),
        (
            "a full disk on an idle server" if a == "disk" else "the first of two is high",
            [[a, "above", n], [b, "above", n]],
            [{a: n + 9, b: 5}],
            [[f"{a} above {n}"]],
        ),
        (
            "the second of two is high",
            [[a, "above", n], [b, "above", n]],
            [{a: 5, b: n + 9}],
            [[f"{b} above {n}"]],
        ),
        (
            "a warning and an emergency",
            [[a, "above", n - 10], [a, "above", n]],
            [{a: n - 5}],
            [[f"{a} above {n - 10}"]],
        ),
        (
            "a band",
            [[a, "below", 10], [a, "above", n]],
            [{a: 0}, {a: 10}],
            [[f"{a} below 10"], []],
        ),
        ("a metric is absent", [[a, "below", n]], [{b: 1}], [[]]),
    ]
    for a, b, n in [
        ("disk", "cpu", 90),
        ("heat", "fan", 70),
        ("queue", "lag", 500),
        ("load", "Load", 32),
        ("rx", "tx", 1000),
    ]
]
