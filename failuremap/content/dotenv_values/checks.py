SIGN = ("the shop's sign", "SIGN=Open  daily\nFLOOR=2", {"SIGN": "Open  daily", "FLOOR": "2"})
WORDS = ("two words", "CITY=New York", {"CITY": "New York"})
COMMENT = ("a comment", "FLOOR=2 # upstairs", {"FLOOR": "2"})
ALIGNED = ("a comment further off", "FLOOR=2  # upstairs", {"FLOOR": "2"})
QUOTED = ("quotes", 'SIGN="Open  daily"', {"SIGN": "Open  daily"})
WIDE = ("a wide gap", "ROW=a   b", {"ROW": "a   b"})
TRAILING = ("spaces at the end", "A=x  \nB=y", {"A": "x", "B": "y"})
SHARP = ("a sharp", "KEY=F#  minor    # tuning", {"KEY": "F#  minor"})

VARIANTS = [
    [SIGN, WORDS, COMMENT, ALIGNED, QUOTED],
    [WIDE, TRAILING, WORDS],
    [SHARP, COMMENT, QUOTED],
    [SIGN, TRAILING, COMMENT],
    [WIDE, ALIGNED, SHARP],
]
