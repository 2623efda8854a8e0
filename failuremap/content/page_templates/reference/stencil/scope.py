"""The names that a part of a template can see."""

from collections.abc import Iterator, Mapping


class Scope(Mapping[str, object]):
    """Its own names, and behind them those of the scope around it."""

    def __init__(self, names: Mapping[str, object], outer: "Scope | None" = None) -> None:
        self._names = dict(names)
        self._outer = outer

    def inner(self, names: Mapping[str, object]) -> "Scope":
        return Scope(names, self)

    def assign(self, name: str, value: object) -> None:
        self._names[name] = value

    def __getitem__(self, name: str) -> object:
        for layer in self._layers():
            if name in layer:
                return layer[name]
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter({name: None for layer in self._layers() for name in layer})

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _layers(self) -> list[dict[str, object]]:
        around = self._outer._layers() if self._outer is not None else []
        return [self._names, *around]
