"""What a job reports while it runs. On the wire, an event is its class's name and its fields."""

from typing import Any, NamedTuple, get_args

from failuremap.runner.child.faults import FaultFields


class Started(NamedTuple):
    """The limits are set, and nothing of the program has run yet."""


class Unavailable(NamedTuple):
    """A limit could not be set or a package not loaded, so the job will not start."""

    cause: str


class Loaded(NamedTuple):
    """The program has been imported, and the cases begin."""


class Output(NamedTuple):
    """`raw` output bypassed Python's streams."""

    descriptor: int
    data: bytes
    raw: bool


class Called(NamedTuple):
    """A record's harness, which has made `position` observations, calls `solve`; or one of
    that many tests begins."""

    position: int
    shown: str
    args: tuple[Any, ...] | None


class Answered(NamedTuple):
    """`form` is value, opaque or fault."""

    form: str
    content: Any
    changed_input: bool = False


class Stepped(NamedTuple):
    """The next part of a recording."""

    events: list[tuple[Any, ...]]


class Tested(NamedTuple):
    name: str
    passed: bool | None
    message: str
    explanation: str


class Observed(NamedTuple):
    """A test has taken so long, and since the last such event these files have been used."""

    name: str
    seconds: float
    files: list[str]


class Reported(NamedTuple):
    """A record's harness has made its report."""

    observations: list[Any]


class Died(NamedTuple):
    """A record's harness has raised."""

    fault: FaultFields


class Exited(NamedTuple):
    status: int


class Stopped(NamedTuple):
    """The job cannot go on."""

    fault: FaultFields


class Done(NamedTuple):
    """The job has reached its end."""


Event = (
    Started | Unavailable | Loaded | Output | Called | Answered | Stepped | Tested | Observed
    | Reported | Died | Exited | Stopped | Done
)  # fmt: skip

_BY_NAME = {kind.__name__: kind for kind in get_args(Event)}


def decode(message: tuple[Any, ...]) -> Event:
    event: Event = _BY_NAME[message[0]](*message[1:])
    return event
