"""The names that a part of a template can see."""

from collections.abc import Mapping

from .names import Names, between


class Scope:
    """Data may have hundreds of names, so they are fetched when a template calls for them."""

    def __init__(self, data: Mapping[str, object]) -> None:
        self._data = data
        self._values: dict[str, object] = {}
        self._fetched = 0

    def inner(self) -> "Scope":
        scope = Scope(self._data)
        scope._values, scope._fetched = self._values.copy(), self._fetched
        return scope

    def fetch(self, names: Names) -> None:
        wanted = names.bit_length()
        if wanted > self._fetched:
            run = between(self._fetched, wanted)
            self._values = dict(zip(run, map(self._data.get, run), strict=True)) | self._values
            self._fetched = wanted

    def assign(self, name: str, value: object) -> None:
        self._values[name] = value

    def get(self, name: str) -> object:
        return self._values.get(name)
