"""Where two runs of nearly the same program first part."""

from failuremap.diffs import hunks
from failuremap.model import Trace


def first_difference(left: Trace, right: Trace) -> int | None:
    """The first step at which the runs are in different places or hold different values."""
    left_places: dict[int, object] = {}
    right_places: dict[int, object] = {}
    for hunk in hunks(left.source, right.source):
        tag, left_start, left_end, right_start, right_end = hunk
        sides = ((left_places, left_start, left_end), (right_places, right_start, right_end))
        for places, start, end in sides:
            for offset in range(end - start):  # All the lines of one change count as one place.
                places[start + offset + 1] = (hunk, offset) if tag == "equal" else hunk
    for index, (ours, theirs) in enumerate(zip(left.steps, right.steps, strict=False)):
        shared = ours.variables.keys() & theirs.variables.keys()
        if (
            left_places.get(ours.line) != right_places.get(theirs.line)
            or ours.returned != theirs.returned
            or any(ours.variables[name] != theirs.variables[name] for name in shared)
        ):
            return index
    if len(left.steps) == len(right.steps) and left.outcome.behaves_like(right.outcome):
        return None
    return max(min(len(left.steps), len(right.steps)) - 1, 0)
