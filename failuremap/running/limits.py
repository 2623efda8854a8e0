"""How much time, memory and output a program may use."""

from dataclasses import dataclass

_CALLS_WORTH_PER_RUN = 5


@dataclass(frozen=True)
class Limits:
    """`seconds` and `output` apply to loading the program and to each call of `solve`."""

    seconds: float = 2.0
    memory: int = 2**30
    output: int = 100_000

    @property
    def run_seconds(self) -> float:
        """The limit on all the calls of one run together."""
        return self.seconds * _CALLS_WORTH_PER_RUN


DEFAULT_LIMITS = Limits()
SCRIPT_LIMITS = Limits(seconds=10.0, output=8_000_000)
