"""Who shares an amount, and in what proportions."""

import logging
from collections import Counter

from .errors import EntryError
from .money import Ratio, Ratios

log = logging.getLogger(__name__)

Shares = tuple[list[str], Ratio]
# An account with its weight, or the name of a group, which has weights of its own.
Target = tuple[str, int] | str


class Groups:
    """A club splits the same few bills in the same few ways, so the working is kept."""

    def __init__(self) -> None:
        self._groups: dict[str, Shares] = {}
        self._lists: dict[tuple[Target, ...], Shares] = {}
        self._ratios = Ratios()

    def define(self, name: str, targets: list[Target]) -> None:
        self._groups[name] = accounts, _ = self.shares(targets)
        self._lists = {named: kept for named, kept in self._lists.items() if name not in named}
        log.info("%s has %d accounts", name, len(accounts))

    def shares(self, targets: list[Target]) -> Shares:
        """The accounts, in the order in which they are first named, and their ratio."""
        named = tuple(targets)
        if named not in self._lists:
            weights, *others = map(self._expand, named)
            for other in others:
                weights += other
            self._lists[named] = list(weights), self._ratios.of(weights.values())
        return self._lists[named]

    def _expand(self, target: Target) -> Counter[str]:
        if isinstance(target, tuple):
            account, weight = target
            return Counter({account: weight})
        if target not in self._groups:
            raise EntryError(f"there is no group {target}")
        accounts, ratio = self._groups[target]
        return Counter(dict(zip(accounts, ratio.weights, strict=True)))
