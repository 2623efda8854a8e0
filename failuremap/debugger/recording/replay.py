"""Playing a recording forwards in Python, with values as text."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from failuremap.debugger.recording.events import GAP, Event, Value

_BRACKETS = {"list": ("[", "]"), "tuple": ("(", ")"), "set": ("{", "}"), "dict": ("{", "}")}
_DEEPEST = 40


class Step(NamedTuple):
    """One step. `scope` and `globals` are live: they hold only until the next step is taken."""

    file: str
    line: int
    kind: str
    value: Value | None
    function: str
    parameters: tuple[str, ...]
    call: int
    depth: int
    scope: dict[str, Value]
    globals: dict[str, Value]


class Replay:
    """Iterate over it once. `text` and `items` tell of objects as they are at the latest step."""

    def __init__(self, events: Iterable[Event]) -> None:
        self._events = events
        self._texts: dict[tuple[Value, int], str] = {}
        self.objects: dict[int, tuple[str, str]] = {}
        self.items: dict[int, list[Value]] = {}
        self.has_changed = False  # Any name or object, since the step before.

    def __iter__(self) -> Iterator[Step]:
        files: list[str] = []
        functions: list[Event] = []
        calls: dict[int, tuple[int, int, int, int]] = {}
        scopes: dict[int, dict[str, Value]] = {}
        for event in self._events:
            match event:
                case ("step", call, line, kind, value):
                    function, depth, scope, shared = calls[call]
                    _, file, name, parameters = functions[function]
                    place = (files[file], line, kind, value, name, tuple(parameters), call, depth)
                    yield Step(*place, scopes[scope], scopes[shared])
                    self.has_changed = False
                case ("name", scope, name, value):
                    self.has_changed = True
                    if value is None:
                        del scopes[scope][name]
                    else:
                        scopes.setdefault(scope, {})[name] = value
                case ("items", number, start, removed, values):
                    self.has_changed = True
                    self._texts.clear()
                    self.items[number][start : start + removed] = values
                case ("object", number, kind, title):
                    self.objects[number], self.items[number] = (kind, title), []
                case ("call", number, parent, function, scope, shared, *_):
                    depth = calls[parent][1] + 1 if parent >= 0 else 1
                    calls[number] = (function, depth, scope, shared)
                    scopes.setdefault(scope, {})
                    scopes.setdefault(shared, {})
                case ("function", *_):
                    functions.append(event)
                case ("file", name, *_):
                    files.append(name)

    def text(self, value: Value, limit: int = 400) -> str:
        """Much as `repr` would have written it."""
        if (value, limit) not in self._texts:
            written = ""
            for piece in self._pieces(value, ()):
                written += piece
                if len(written) > limit:
                    written = written[: limit - 1] + "…"
                    break
            self._texts[value, limit] = written
        return self._texts[value, limit]

    def _pieces(self, value: Value, inside: tuple[int, ...]) -> Iterator[str]:
        if isinstance(value, str):
            yield GAP if value.startswith(GAP) else value
            return
        (kind, title), items = self.objects[value], self.items[value]
        if kind in ("opaque", "table"):
            yield f"<{title}: {items[0]}>" if items else f"<{title}>"
            return
        if kind == "set" and not items:
            yield f"{title}()"
            return
        opening, closing = _BRACKETS.get(kind, ("", ""))
        if title != kind or not opening:
            opening, closing = f"{title}({opening}", f"{closing})"
        yield opening
        if value in inside or len(inside) > _DEEPEST:
            yield "..."
        else:
            between = {"dict": ": ", "object": "=", "record": "="}.get(kind, ", ")
            if between == "=" and items[-2:-1] == ["__class__"]:
                items = items[:-2]
            if between == "=" and items[-1:] == [GAP]:
                items = items[:-1]
            for index, item in enumerate(items):
                yield between if index % 2 else ", " if index else ""
                yield from self._pieces(item, (*inside, value))
            yield "," if kind == "tuple" and len(items) == 1 else ""
        yield closing
