"""The package's cache."""

from typing import Any

GENERATION = 64


class Recent:
    """Keeps what is in use. It cannot hold None."""

    def __init__(self) -> None:
        self._young: dict[Any, Any] = {}
        self._old: dict[Any, Any] = {}

    def get(self, key: object) -> Any:
        if key in self._young:
            return self._young[key]
        value = self._old.get(key)
        if value is not None:
            self[key] = value
        return value

    def __setitem__(self, key: object, value: object) -> None:
        if len(self._young) >= GENERATION:
            self._old, self._young = self._young, {}
        self._young[key] = value
