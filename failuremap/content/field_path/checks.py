"""The checks of Failure Map record FA-45211 (CC0). Its variants differ only in their numbers."""

VARIANTS = [
    [
        ("literal dotted field", [[{"a.b": n, "a": {"b": n + 1}}], ["a.b"]], [n]),
        ("nested homonym", [[{"a": {"b": n}, "b": n + 1}], ["a", "b"]], [n]),
        ("missing segment", [[{"a": {"b": n}}], ["a", "z"]], [None]),
        ("scalar intermediate", [[{"a": n}], ["a", "b"]], [None]),
        ("zero leaf", [[{"a": 0}], ["a"]], [0]),
        ("empty path", [[{"a": n}], []], [{"a": n}]),
        ("multiple rows", [[{"a": n}, {"a": n + 1}], ["a"]], [n, n + 1]),
    ]
    for n in range(1, 6)
]
