from failuremap.picture import Cell, Grid


def draw(needs: dict[str, list[str]], target: str) -> Grid | None:
    names = list(dict.fromkeys([target, *needs, *(n for wanted in needs.values() for n in wanted)]))
    if len(names) > 10:
        return None
    rows = [
        [
            Cell(name, "blue", marked=name == target),
            Cell("needs", "label"),
            *([Cell(other) for other in needs.get(name, [])] or [Cell("nothing", "label")]),
        ]
        for name in names
    ]
    return Grid(rows, "Blue: each package. Framed: the target")
