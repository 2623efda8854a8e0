"""What a search must know of a lesson's inputs."""

from collections.abc import Callable, Iterable
from typing import Protocol

from failuremap.core.values import Args
from failuremap.model import Check


class Inputs(Protocol):
    """Without a validator, an input is not known to be inside the contract."""

    @property
    def has_validator(self) -> bool: ...

    @property
    def simpler(self) -> Callable[..., Iterable[Args]]:
        """Gives smaller inputs, beyond those that the shrinker thinks of."""

    def generated(self) -> list[Args]:
        """Distinct inputs, the same every time."""

    def objection(self, args: Args) -> str | None:
        """Why an input is known to be outside the contract."""

    def accepts(self, answer: object, check: Check) -> bool:
        """Whether an answer that is not the reference's is right too."""

    def check(self, label: str, args: Args, expected: object) -> Check: ...
