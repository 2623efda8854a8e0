"""The debugger's first difference, as one index into the steps of two traces."""

from failuremap.debugger.difference import first_difference as recorded_difference
from failuremap.model import Trace


def first_difference(left: Trace, right: Trace) -> int | None:
    """The first step at which the runs are in different places or hold different values."""
    found = recorded_difference(left.recording, right.recording, in_globals=False)  # As in `steps`.
    # Once one run has taken more steps than the other, one index is two different places.
    shifts = [(ours, theirs) for ours, theirs in found.anchors if ours != theirs]
    last = max(min(len(left.steps), len(right.steps)) - 1, 0)
    if steps := shifts[0] if shifts else found.steps:
        return min(left.index_of(steps[0]), right.index_of(steps[1]), last)
    return None if left.outcome.behaves_like(right.outcome) else last
