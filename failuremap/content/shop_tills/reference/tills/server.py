"""A stand-in for the server at head office. It behaves as the real one does."""

from collections import deque
from collections.abc import Mapping


class PriceServer:
    """Set `busy`, and the next read times out."""

    def __init__(self, prices: Mapping[str, int]) -> None:
        self.prices = dict(prices)
        self.busy = False

    def connect(self) -> "Session":
        return Session(self)


class Session:
    def __init__(self, server: PriceServer) -> None:
        self._server = server
        self._replies: deque[str] = deque()

    def write(self, line: str) -> None:
        self._replies.append(str(self._server.prices.get(line.removeprefix("PRICE "), "UNKNOWN")))

    def read(self) -> str:
        if self._server.busy or not self._replies:
            self._server.busy = False
            raise TimeoutError("timed out")
        return self._replies.popleft()

    def close(self) -> None:
        self._replies.clear()
