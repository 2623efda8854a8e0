"""A fixed number of links, which are opened on demand and take turns."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from logging import Logger

from .errors import Unavailable
from .link import Link, Socket


class Pool:
    def __init__(self, connect: Callable[[], Socket], log: Logger, size: int) -> None:
        self._connect, self._log = connect, log
        self._free: deque[Link | None] = deque([None] * size)
        self._numbers = count(1)

    @contextmanager
    def borrow(self) -> Iterator[Link]:
        if not self._free:
            raise Unavailable("every link is in use")
        link = self._free.popleft()
        try:
            link = link or Link(next(self._numbers), self._connect(), self._log)
            yield link
        except OSError:
            if link:
                link.close()
            link = None
            raise
        finally:
            if link and link.awaited:
                link.close()
                link = None
            self._free.append(link)
