"""Who shares an amount, and in what proportions."""

import logging
from collections import Counter

from .errors import EntryError

log = logging.getLogger(__name__)

Shares = Counter[str]
# An account with its weight, or the name of a group, which has weights of its own.
Target = tuple[str, int] | str


class Groups:
    def __init__(self) -> None:
        self._groups: dict[str, Shares] = {}

    def define(self, name: str, targets: list[Target]) -> None:
        self._groups[name] = self.shares(targets)
        log.info("%s has %d accounts", name, len(self._groups[name]))

    def shares(self, targets: list[Target]) -> Shares:
        """The weight of each account, in the order in which they are first named."""
        shares, *others = [self._expand(target) for target in targets]
        for other in others:
            shares = shares + other
        log.debug("shares are %s", dict(shares))
        return shares

    def _expand(self, target: Target) -> Shares:
        if isinstance(target, tuple):
            account, weight = target
            return Counter({account: weight})
        if target not in self._groups:
            raise EntryError(f"there is no group {target}")
        return self._groups[target]
