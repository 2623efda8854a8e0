HINT = ("a hint", "SELECT /*+ FAST */ a", "SELECT /*+ FAST */ a")
HEADER = ("two lines of heading", "-- daily\n-- sales\nSELECT a", "SELECT a")
REMARK = ("a remark", "SELECT a /* net */ FROM t", "SELECT a FROM t")
BOTH = (
    "a hint, then a remark",
    "SELECT /*+ FULL */ a -- net\nFROM t",
    "SELECT /*+ FULL */ a FROM t",
)
LINE = ("a hint to the line's end", "SELECT --+ FAST\na", "SELECT --+ FAST a")
OFF = ("a query that is switched off", "-- SELECT a\n-- FROM t\n", "")
MIXED = ("two sorts of comment alone", "-- daily\n/* sales */", "")
LONG = ("a long heading", "-- a\n-- b\n-- c\nSELECT /*+ FULL */ 1", "SELECT /*+ FULL */ 1")
PLAIN = ("nothing to remove", "SELECT a, b FROM t", "SELECT a, b FROM t")

VARIANTS = [
    [HINT, REMARK, HEADER, OFF, PLAIN],
    [BOTH, OFF, PLAIN],
    [LINE, MIXED, REMARK],
    [LONG, OFF, REMARK],
    [BOTH, LINE, MIXED],
]
