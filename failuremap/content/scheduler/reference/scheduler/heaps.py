"""Helpers for lists that are kept as heaps.

A heap has no quick way to take out an item from the middle. So its owner leaves such items where
they are, passes over them when they come up, and sweeps them out once they are many.
"""

import heapq
from collections.abc import Callable, Iterator
from typing import Any

Test = Callable[[Any], bool]

SLACK = 8


def is_cluttered(heap: list[Any], in_use: int) -> bool:
    """Whether a sweep would pay for itself."""
    return len(heap) > 2 * in_use + SLACK


def swept(heap: list[Any], is_wanted: Test) -> list[Any]:
    """A heap of the wanted items."""
    kept = [item for item in heap if is_wanted(item)]
    heapq.heapify(kept)
    return kept


def in_order(heap: list[Any], is_wanted: Test, is_due: Test | None = None) -> Iterator[Any]:
    """Take out and yield the wanted items, the least first, for as long as they are due."""
    while heap and (is_due is None or is_due(heap[0])):
        item = heapq.heappop(heap)
        if is_wanted(item):
            yield item
