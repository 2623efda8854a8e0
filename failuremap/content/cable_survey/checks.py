"""Variants differ in the names of three ends."""

VARIANTS = [
    [
        ("two cables", [[b, c], [a, b]], [[b, c, 1], [a, b, 1]]),
        ("seen twice from one end", [[a, b], [a, b]], [[a, b, 2]]),
        ("seen from both ends", [[a, b], [b, a]], [[a, b, 2]]),
        ("three sightings", [[b, a], [a, b], [b, a]], [[b, a, 3]]),
        ("a switch that writes capitals", [[a.upper(), b], [b, a]], [[a.upper(), b, 2]]),
        ("nothing seen", [], []),
    ]
    for a, b, c in [
        ("core:1", "lab:4", "lab:5"),
        ("sw1/1", "sw1/11", "sw11/1"),
        ("roof", "cellar", "hall"),
        ("a-b", "c", "b-c"),
        ("gw eth0", "db eth1", "db eth0"),
    ]
]
