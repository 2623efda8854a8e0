"""The queue from which the agenda and the backlogs are built."""

from collections import deque
from collections.abc import Callable
from typing import Any


class Lane:
    """Items in rising order. Taking one out of the middle would be slow, so the owner says which
    of them still count, and the rest are passed over."""

    def __init__(self, items: list[Any], counts: Callable[[Any], bool]) -> None:
        self.head = items[0]
        self.tail = items[-1]
        self._items = deque(items)
        self._counts = counts

    def __repr__(self) -> str:
        return f"<lane of {self.size} from {self.head} to {self.tail}>"

    def __bool__(self) -> bool:
        return self.first() is not None

    def __lt__(self, other: "Lane") -> bool:
        return bool(self.head < other.head)

    @property
    def size(self) -> int:
        """The room that it takes up."""
        return len(self._items)

    def append(self, item: Any) -> None:
        """Add an item that is no less than the tail."""
        self._items.append(item)
        self.tail = item

    def first(self) -> Any:
        """The least item that counts, or None."""
        while self._items:
            self.head = self._items[0]
            if self._counts(self.head):
                return self.head
            self._items.popleft()
        return None

    def items(self) -> list[Any]:
        """All that count, in order."""
        return list(filter(self._counts, self._items))
