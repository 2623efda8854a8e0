class Cable:
    def __init__(self, near: str, far: str) -> None:
        self.near = near
        self.far = far

    def __repr__(self) -> str:
        return f"Cable({self.near!r}, {self.far!r})"

    def __hash__(self) -> int:
        return hash(frozenset((self.near.lower(), self.far.lower())))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cable):
            return NotImplemented
        return self.touches(other.near) and self.touches(other.far)

    def touches(self, end: str) -> bool:
        return end.lower() in (self.near.lower(), self.far.lower())


def survey(sightings: list[list[str]]) -> dict[Cable, int]:
    counts: dict[Cable, int] = {}
    for near, far in sightings:
        cable = Cable(near, far)
        counts[cable] = counts.get(cable, 0) + 1
    return counts


def solve(sightings: list[list[str]]) -> list[list[str | int]]:
    return [[c.near, c.far, n] for c, n in survey(sightings).items()]
