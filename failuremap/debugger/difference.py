"""The first difference between two recorded runs, and which steps belong together until then."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from failuremap.core.diffs import hunks
from failuremap.debugger.recording.events import Event, Value
from failuremap.debugger.recording.replay import Replay, Step
from failuremap.debugger.sentences import as_code

Steps = tuple[int, int]
Place = tuple[str, int]
Scope = Mapping[str, Value]


@dataclass(frozen=True)
class Difference:
    """`steps` is None if the runs never differ. `anchors` start each stretch of paired steps."""

    steps: Steps | None
    reason: str
    anchors: tuple[Steps, ...]


class _Side:
    def __init__(self, events: Sequence[Event]) -> None:
        self.files = {event[1]: event for event in events if event[0] == "file"}
        self.functions = {event[2] for event in events if event[0] == "function"}
        self.is_cut = any(event[0] == "cut" for event in events)
        self.places: dict[Place, Place] = {}  # Of the statements that both programs have.
        self.replay = Replay(events)
        self._moments: Iterator[Step] = iter(self.replay)
        self.index = -1
        self.has_changed = False  # Since the values were last compared.
        self.now: Step | None = None
        self.advance()

    def advance(self) -> None:
        self.now = next(self._moments, None)
        self.index += self.now is not None
        self.has_changed |= self.replay.has_changed

    def is_alone(self, other: "_Side") -> bool:
        """Whether this step is in code that the other program lacks."""
        if self.now is None or (self.now.file, self.now.line) in self.places:
            return False
        return self.now.kind == "line" or self.now.function not in other.functions


def first_difference(
    left_events: Sequence[Event], right_events: Sequence[Event], *, in_globals: bool = True
) -> Difference:
    """Two programs differ at the first effect of their edits, and not at the edits themselves.

    Two runs of one program have different values from the start, so their paths are compared.
    """
    left, right = _Side(left_events), _Side(right_events)
    if left.now is None or right.now is None:
        return Difference(None, "", ((0, 0),))
    if any(event[0] == "skipped" for event in (*left_events, *right_events)):
        return Difference(
            None, "Runs are compared from their start, which was not kept.", ((0, 0),)
        )
    one_program = _match_lines(left, right)
    anchors = [(0, 0)]
    other_result: tuple[Steps, str] | None = None

    def found(reason: str) -> Difference:
        steps = (left.index, right.index)
        return Difference(steps, reason, (*anchors, steps))

    while left.now or right.now:
        alone = [side for side, other in ((left, right), (right, left)) if side.is_alone(other)]
        if alone and not one_program:
            for side in alone:
                side.advance()
            continue
        if left.now is None or right.now is None:
            if (right if left.now else left).is_cut:
                return Difference(None, "No difference shows in the recorded steps.", (*anchors,))
            return found("one run ends here, and the other goes on")
        if left.index - right.index != anchors[-1][0] - anchors[-1][1]:
            anchors.append((left.index, right.index))
        if _place(left, left.now) != _place(right, right.now):
            return found("they take different paths")
        if reason := _other_result(left, left.now, right, right.now):
            if not one_program:
                return found(reason)
            other_result = other_result or ((left.index, right.index), reason)
        scopes = [(left.now.scope, right.now.scope)]
        if in_globals:
            scopes.append((left.now.globals, right.now.globals))
        if not one_program and (reason := _other_variable(left, right, scopes)):
            return found(reason)
        left.advance()
        right.advance()
    if other_result:
        steps, reason = other_result
        return Difference(steps, f"on the same path, {reason}", (*anchors,))
    return Difference(None, "No difference shows in the recorded steps.", (*anchors,))


def _match_lines(left: _Side, right: _Side) -> bool:
    """Fill in the sides' places, and say whether they ran one program."""
    pairs = [(name, name) for name in left.files if name in right.files]
    if len(left.files) == len(right.files) == len(pairs) + 1:  # A cell that was run again.
        pairs += zip(left.files.keys() - right.files, right.files.keys() - left.files, strict=True)
    same = True
    for name, other_name in pairs:
        (*_, old, old_spans), (*_, new, new_spans) = left.files[name], right.files[other_name]
        same &= old == new
        lines = {
            ours + 1: theirs + 1
            for tag, start, end, other_start, other_end in hunks(old, new)
            if tag == "equal"
            for ours, theirs in zip(range(start, end), range(other_start, other_end), strict=True)
        }
        old_ends, new_ends = dict(old_spans), dict(new_spans)
        for ours, theirs in lines.items():
            length = max(old_ends.get(ours, ours) - ours, new_ends.get(theirs, theirs) - theirs)
            if all(lines.get(ours + more) == theirs + more for more in range(length + 1)):
                left.places[name, ours] = right.places[other_name, theirs] = (name, ours)
    return same


def _place(side: _Side, now: Step) -> object:
    if now.kind == "line":
        return side.places.get((now.file, now.line), (now.file, now.line))
    return (now.kind, now.function)


def _other_result(left: _Side, ours: Step, right: _Side, theirs: Step) -> str:
    if ours.value is None or theirs.value is None or _equal(left, ours.value, right, theirs.value):
        return ""
    return f"`{ours.function}` {ours.kind}s {_both(left, ours.value, right, theirs.value)}"


def _other_variable(left: _Side, right: _Side, scopes: Sequence[tuple[Scope, Scope]]) -> str:
    if not (left.has_changed or right.has_changed):
        return ""
    left.has_changed = right.has_changed = False
    for one, other in scopes:
        for name, value in one.items():
            if name in other and not _equal(left, value, right, other[name]):
                return f"`{name}` is {_both(left, value, right, other[name])}"
    return ""


def _both(left: _Side, ours: Value, right: _Side, theirs: Value) -> str:
    one, other = left.replay.text(ours, 40), right.replay.text(theirs, 40)
    if one == other:
        return "something else on each side"
    return f"{as_code(one)} on the left and {as_code(other)} on the right"


def _equal(left: _Side, ours: Value, right: _Side, theirs: Value) -> bool:
    waiting, seen = [(ours, theirs)], set()
    while waiting:
        one, other = pair = waiting.pop()
        if isinstance(one, str) or isinstance(other, str):
            if one != other:
                return False
        elif pair not in seen:
            seen.add(pair)
            kind = left.replay.objects[one][0]
            parts, others = left.replay.items[one], right.replay.items[other]
            if kind != right.replay.objects[other][0] or len(parts) != len(others):
                return False
            if kind == "set":
                parts = sorted(parts, key=left.replay.text)
                others = sorted(others, key=right.replay.text)
            if parts != others or int in map(type, parts):
                waiting += zip(parts, others, strict=True)
    return True
