"""Five variants, each a list of checks: (label, argument, ..., expected result).

Write the expected results out yourself, and let the labels describe the input, not the cause.
Each variant needs a check that the broken program fails, and one that the attempt fails.
"""

VARIANTS = [
    [
        ("near the front", 1, "1st"),
        ("just behind the leaders", 12, "12th"),
        ("in the pack", 22, "22nd"),
        ("round number", 40, "40th"),
        ("far down the field", 111, "111th"),
    ],
    [
        ("near the front", 2, "2nd"),
        ("just behind the leaders", 11, "11th"),
        ("in the pack", 33, "33rd"),
        ("round number", 100, "100th"),
        ("far down the field", 212, "212th"),
    ],
    [
        ("near the front", 3, "3rd"),
        ("just behind the leaders", 13, "13th"),
        ("in the pack", 41, "41st"),
        ("round number", 10, "10th"),
        ("far down the field", 513, "513th"),
    ],
    [
        ("near the front", 4, "4th"),
        ("just behind the leaders", 14, "14th"),
        ("in the pack", 101, "101st"),
        ("round number", 110, "110th"),
        ("far down the field", 1012, "1012th"),
    ],
    [
        ("near the front", 9, "9th"),
        ("just behind the leaders", 19, "19th"),
        ("in the pack", 123, "123rd"),
        ("round number", 1000, "1000th"),
        ("far down the field", 20011, "20011th"),
    ],
]
