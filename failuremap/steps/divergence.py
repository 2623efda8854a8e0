"""Where two runs of nearly the same program first part."""

from failuremap.core.diffs import hunks
from failuremap.model import Place, Trace


def first_difference(left: Trace, right: Trace) -> int | None:
    """The first step at which the runs are in different places or hold different values."""
    left_places: dict[Place, object] = {}
    right_places: dict[Place, object] = {}
    for file, source in left.program.code.items():
        for hunk in hunks(source, right.program.files.get(file, "")):
            tag, left_start, left_end, right_start, right_end = hunk
            sides = ((left_places, left_start, left_end), (right_places, right_start, right_end))
            for places, start, end in sides:
                for offset in range(end - start):  # All the lines of one change are one place.
                    place = (file, hunk, offset * (tag == "equal"))
                    places[Place(file, start + offset + 1)] = place
    for index, (ours, theirs) in enumerate(zip(left.steps, right.steps, strict=False)):
        shared = ours.variables.keys() & theirs.variables.keys()
        if (
            left_places.get(ours.place) != right_places.get(theirs.place)
            or ours.returned != theirs.returned
            or any(ours.variables[name] != theirs.variables[name] for name in shared)
        ):
            return index
    if len(left.steps) == len(right.steps) and left.outcome.behaves_like(right.outcome):
        return None
    return max(min(len(left.steps), len(right.steps)) - 1, 0)
