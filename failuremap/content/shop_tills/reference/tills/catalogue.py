"""Prices, in pence, as the server has them now."""

from collections.abc import Callable, Generator, Sequence
from logging import Logger

from .errors import Unavailable, UnknownItem
from .link import Socket
from .pool import Pool

TRIES = 3


class Catalogue:
    def __init__(self, connect: Callable[[], Socket], log: Logger, links: int = 4) -> None:
        self._pool, self._log = Pool(connect, log, links), log

    def price(self, sale: int, code: str) -> int:
        (pence,) = self.prices(sale, [code])
        return pence

    def prices(self, sale: int, codes: Sequence[str]) -> Generator[int, None, None]:
        """The price of each code in turn. `sale` is only for the log."""
        done = 0
        for attempt in range(1, TRIES + 1):
            try:
                with self._pool.borrow() as link:
                    for code in codes[done:]:
                        link.send(sale, f"PRICE {code}")
                    for code in codes[done:]:
                        yield _pence(code, link.receive(sale))
                        done += 1
                return
            except OSError as error:
                self._log.error("sale=%d lookup failed on try %d: %s", sale, attempt, error)
        raise Unavailable(f"no answer in {TRIES} tries")


def _pence(code: str, reply: str) -> int:
    if reply == "UNKNOWN":
        raise UnknownItem(code)
    return int(reply)
