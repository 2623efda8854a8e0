SUFFIXES = {1: "st", 2: "nd", 3: "rd"}


def solve(place: int) -> str:
    suffix = SUFFIXES.get(place % 10, "th")
    if place % 100 in (11, 12, 13):
        suffix = "th"
    return str(place) + suffix
