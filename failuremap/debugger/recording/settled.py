"""Telling quickly that none of many objects has changed.

Most of a program's data only sits there. The garbage collector can list what all of it holds in
one call, which is several times as fast as reading object after object.
"""

from collections.abc import Iterable
from gc import get_referents
from itertools import chain
from operator import is_not
from typing import Any


class Settled:
    """`containers` are exact lists, sets and dicts. Those of `instances` must be among them."""

    def __init__(self, containers: Iterable[Any] = (), instances: Iterable[Any] = ()) -> None:
        self._containers = list(containers)
        self._dicts = [found for found in self._containers if type(found) is dict]
        self._holders = (*self._containers, *instances)
        self._sizes, self._parts = self._look()

    def _look(self) -> tuple[list[int], list[Any]]:
        parts = get_referents(*self._holders)
        parts += chain.from_iterable(self._dicts)  # The collector skips keys that are strings.
        return list(map(len, self._containers)), parts

    def has_changed(self) -> bool:
        try:
            sizes, parts = self._look()
        except RuntimeError:  # Another thread is changing a dict.
            return True
        same_size = sizes == self._sizes and len(parts) == len(self._parts)
        return not same_size or any(map(is_not, parts, self._parts))
