"""How much time, memory and output a program may use."""

from dataclasses import dataclass, replace

_CALLS_WORTH_PER_SEARCH = 5
_CALLS_WORTH_IN_ALL = 30


@dataclass(frozen=True)
class Limits:
    """`seconds` and `output` apply to loading the program and to each case.

    Only the program's own time counts: not a pause, nor a wait for a busy machine.
    """

    seconds: float = 2.0
    memory: int = 2**30
    output: int = 100_000

    @property
    def search_seconds(self) -> float:
        """After this long, a search goes on only if it can end within `total_seconds`."""
        return self.seconds * _CALLS_WORTH_PER_SEARCH

    @property
    def total_seconds(self) -> float:
        """For all the generated inputs, and again for all the tests."""
        return self.seconds * _CALLS_WORTH_IN_ALL

    def with_seconds(self, seconds: float | None) -> "Limits":
        return self if seconds is None else replace(self, seconds=seconds)


SCRIPT_LIMITS = Limits(seconds=10.0, output=8_000_000)
