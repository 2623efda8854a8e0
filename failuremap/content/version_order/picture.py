from failuremap.picture import Cell, Grid

HEADINGS = ["", "major", "minor", "patch", "tag", "build"]


def draw(a: str, b: str) -> Grid | None:
    if max(len(a), len(b)) > 40:
        return None
    rows = [[Cell(heading, "label") for heading in HEADINGS]]
    for argument, version in (("a", a), ("b", b)):
        name, _, build = version.partition("+")
        core, _, tag = name.partition("-")
        parts = [
            Cell(part, "plain" if part else "blank") for part in (*core.split("."), tag, build)
        ]
        rows.append([Cell(argument, "label"), *parts])
    return Grid(rows, "The parts of each version, as the contract reads them")
