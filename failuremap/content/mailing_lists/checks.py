"""In each variant the mailboxes `a`, `b` and `c` are in sorted order."""

VARIANTS = [
    [
        ("one announcement", {team: [b, a]}, [[c, team]], [[a, b]]),
        ("an announcement and a reminder", {team: [a, b]}, [[c, team]] * 2, [[a, b], [a, b]]),
        ("a note, then an announcement", {team: [a, b]}, [[c, a], [c, team]], [[a], [a, b]]),
        ("a member writes to the list", {team: [a, b]}, [[a, team]], [[b]]),
        ("a note to oneself", {}, [[a, a]], [[a]]),
        ("lists in a ring", {team: [a, other], other: [b, team]}, [[c, team]], [[a, b]]),
        ("a member of two lists", {team: [a, other], other: [a, b]}, [[c, team]], [[a, b]]),
    ]
    for a, b, c, team, other in [
        ("alto", "bass", "office", "choir", "band"),
        ("dev", "ops", "hr", "staff", "night"),
        ("A", "a", "b", "all", "All"),
        ("10", "9", "8", "floor", "wing"),
        ("x@a.test", "x@b.test", "y@a.test", "news", "press"),
    ]
]
