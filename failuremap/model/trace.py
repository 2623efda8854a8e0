"""A recorded run."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from failuremap.debugger.recording.events import Event
from failuremap.debugger.recording.replay import Replay
from failuremap.model.outcome import Outcome
from failuremap.model.program import Place, Program

_NOT_DATA = ("<function ", "<class ", "<module ", "class ", "module ")


@dataclass(frozen=True)
class Step:
    """The moment before a line runs or, with `returned`, the moment a function returns."""

    file: str
    line: int
    function: str
    depth: int
    variables: Mapping[str, str]
    returned: str | None = None

    @property
    def place(self) -> Place:
        return Place(self.file, self.line)


@dataclass(frozen=True)
class Trace:
    """`cut` says why the steps stop early, and is empty for a whole run."""

    program: Program
    recording: tuple[Event, ...] = field(repr=False)
    outcome: Outcome
    cut: str = ""

    @property
    def source(self) -> str:
        return self.program.text

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The lines and returns of named functions, with their variables as text."""
        return tuple(step for step in self._recorded_steps() if step)

    def _recorded_steps(self) -> Iterator[Step | None]:
        """None stands for a recorded step that `steps` leaves out."""
        replay = Replay(self.recording)
        named: list[bool] = []  # For each call on the stack.
        for now in replay:
            named[now.depth - 1 :] = [True] * (now.depth - 1 - len(named)) + [
                now.function[0] != "<"
            ]
            if named[-1] and now.kind not in ("raise", "wait"):
                texts = ((name, replay.text(value)) for name, value in now.scope.items())
                variables = {name: text for name, text in texts if not text.startswith(_NOT_DATA)}
                returned = None if now.value is None else replay.text(now.value)
                function = now.function.rpartition(".")[2]
                if function == "__init__" and returned:  # The recording gives the new object.
                    returned = "None"
                yield Step(now.file, now.line, function, sum(named), variables, returned)
            else:
                yield None

    def index_of(self, recorded: int) -> int:
        """How many of `steps` come before this step of the recording."""
        return sum(step is not None for step in islice(self._recorded_steps(), recorded))

    def statements(self) -> Iterator[tuple[int, set[Place]]]:
        """For each recorded step, its depth and all the lines of its statement."""
        ends = {event[1]: dict(event[3]) for event in self.recording if event[0] == "file"}
        for now in Replay(self.recording):
            lines = range(now.line, ends[now.file].get(now.line, now.line) + 1)
            yield now.depth, {Place(now.file, line) for line in lines}
