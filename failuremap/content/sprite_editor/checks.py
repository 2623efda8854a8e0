"""`o` is the paper, `x` is already drawn, and `i` is the ink."""

VARIANTS = [
    [
        ("a dot", [x + o, o + o], [["dot", 1, 1, i]], [x + o, o + i]),
        ("a dot, undone", [x + o, o + o], [["dot", 1, 1, i], ["undo"]], [x + o, o + o]),
        ("a stripe, undone", [x + o, o + o], [["stripe", 0, i], ["undo"]], [x + o, o + o]),
        ("a flip, undone", [x + o, o + o], [["flip"], ["undo"]], [x + o, o + o]),
        ("a mirror, undone", [x + o, o + o], [["mirror"], ["undo"]], [x + o, o + o]),
        (
            "a stripe and two dots, all undone",
            [o + o, o + o],
            [["stripe", 0, x], ["dot", 0, 0, i], ["dot", 1, 0, i], ["undo"], ["undo"], ["undo"]],
            [o + o, o + o],
        ),
        ("a flip and a mirror", [x + o, o + o], [["flip"], ["mirror"]], [o + o, o + x]),
        ("nothing to undo", [x + o], [["undo"], ["stripe", 0, i]], [i + i]),
    ]
    for o, x, i in [
        (".", "#", "o"),
        ("-", "X", "x"),
        ("0", "1", "2"),
        (" ", "*", "+"),
        ("w", "b", "r"),
    ]
]
