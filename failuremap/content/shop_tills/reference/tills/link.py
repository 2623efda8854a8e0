"""One connection to the price server."""

from logging import Logger
from typing import Protocol


class Socket(Protocol):
    """Carries lines of text. Reading and writing may raise `OSError`."""

    def write(self, line: str) -> None: ...

    def read(self) -> str: ...

    def close(self) -> None: ...


class Link:
    def __init__(self, number: int, socket: Socket, log: Logger) -> None:
        self._number, self._socket, self._log = number, socket, log
        self.awaited = 0
        log.info("link=%d opened", number)

    def send(self, sale: int, request: str) -> None:
        self._socket.write(request)
        self.awaited += 1
        self._log.debug("sale=%d link=%d sent %s", sale, self._number, request)

    def receive(self, sale: int) -> str:
        reply = self._socket.read()
        self.awaited -= 1
        self._log.debug("sale=%d link=%d got %s", sale, self._number, reply)
        return reply

    def close(self) -> None:
        self._socket.close()
        self._log.info("link=%d closed", self._number)
