"""What the application uses."""

from collections.abc import Iterable
from typing import Any

from . import wire
from .errors import PluginError
from .session import Session


class Plugin:
    """The functions that `source` defines. Each call may take `timeout` seconds."""

    def __init__(self, source: str, timeout: float = 30.0) -> None:
        if timeout <= 0:
            raise ValueError("timeout must be positive")
        self._source = source
        self._timeout = timeout
        self._session: Session | None = None

    def call(self, function: str, *args: Any) -> Any:
        request = wire.call_request(function, args)
        return self._running().ask(request)

    def map(self, function: str, items: Iterable[Any]) -> list[Any]:
        return [self.call(function, item) for item in items]

    def close(self) -> None:
        if self._session:
            self._session.close()

    def __enter__(self) -> "Plugin":
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def _running(self) -> Session:
        if self._session is None or not self._session.is_open:
            self._session = Session(self._timeout)
            try:
                self._session.ask(wire.load_request(self._source))
            except PluginError:
                self._session.close()
                raise
        return self._session
