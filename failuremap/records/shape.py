"""What the values in one place of the fixtures have in common.

A record has no validator. So whatever holds for every fixture is taken to be part of its contract.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import permutations
from typing import Any

from failuremap.records.clues import Clues
from failuremap.records.text_shape import TextShape, date_in

ITEM, KEY = ("item",), ("key",)
CONTAINERS = (list, tuple, dict)
_JSON: tuple[Any, ...] = (None, False, 0, -1, 1.5, "", "a", [], [1, 0, 0], {}, {"a": []})


class Shape:
    """A container is either a row, whose fields each have a shape, or a collection of items."""

    def __init__(self, examples: Sequence[Any], clues: Clues, is_key: bool = False) -> None:
        # A place that holds several types of JSON may hold all.
        if clues.allows_json and not is_key and len(set(map(type, examples)) - {type(None)}) > 1:
            examples = [*examples, *_JSON]
        containers = [one for one in examples if isinstance(one, CONTAINERS)]
        self._is_tagged = _are_tagged(containers)
        self.is_row = self._is_tagged or _are_rows(containers, clues)
        # Where a value may be a leaf or a container, as in JSON, any depth is allowed.
        is_mixed = len(containers) < sum(one is not None for one in examples)
        is_nested = any(isinstance(x, CONTAINERS) for one in containers for x in _within(one))
        is_tree = is_mixed and is_nested and not self.is_row
        if is_tree:
            examples = [inner for one in examples for inner in (one, *_within(one))]
        self.examples = list({repr(one): one for one in examples}.values())
        self.largest = max((abs(one) for one in self.examples if is_number(one)), default=0)
        self.clues, self.has_many_types = clues, len(set(map(type, examples))) > 2
        self.text = TextShape([one for one in self.examples if type(one) is str], clues)
        self._always: dict[object, set[Hashable]] = {}
        self._ever = set[Hashable]()
        inside = defaultdict[Hashable, list[Any]](list)
        for one in self.examples:
            facts = self._facts(one)
            self._always[self._form(one)] = self._always.get(self._form(one), facts) & facts
            self._ever |= facts
            for place, part in self.parts(one):
                inside[place].append(part)
        self.inner = {
            place: self if is_tree and place == ITEM else Shape(parts, clues, place == KEY)
            for place, parts in inside.items()
        }

    def walk(self, value: Any) -> Iterator[tuple["Shape", Any]]:
        """The value and all that is in it, each with its shape."""
        yield self, value
        for place, part in self.parts(value):
            yield from self.inner[place].walk(part) if place in self.inner else ()

    def fits(self, value: Any) -> bool:
        always = self._always.get(self._form(value))
        if always is None or (always and not always <= self._facts(value)):
            return False
        if type(value) is str:
            return self.text.fits(value)
        if type(value) in (int, float):
            is_allowed = not self.is_large(value) or abs(value) <= self.clues.largest
            return is_number(value) and is_allowed
        inner = self.inner
        return all(place in inner and inner[place].fits(part) for place, part in self.parts(value))

    def is_large(self, value: Any) -> bool:
        return is_number(value) and abs(value) > 10 * self.largest + 2

    def unseen(self, value: Any) -> set[Hashable]:
        """What is true of the value, or of a part, and of no example."""
        found = set[Hashable]()
        for shape, part in self.walk(value):
            text = shape.text.unseen(part) if type(part) is str else ()
            found.update((id(shape), fact) for fact in (*shape._facts(part) - shape._ever, *text))
        return found

    def _form(self, value: Any) -> object:
        if isinstance(value, CONTAINERS) and self.is_row:
            return type(value), frozenset(place for place, _ in self.parts(value))
        return type(value)

    def parts(self, value: Any) -> Sequence[tuple[Hashable, Any]]:
        """The items or fields in order, then any keys. Each comes with the name of its place."""
        if type(value) is dict:
            if self.is_row:
                return list(value.items())
            return [(ITEM, item) for item in value.values()] + [(KEY, key) for key in value]
        if not isinstance(value, CONTAINERS):
            return []
        tag = repr(value[:1]) if self._is_tagged else ""
        return [((tag, at) if self.is_row else ITEM, item) for at, item in enumerate(value)]

    def _facts(self, value: Any) -> set[Hashable]:
        if type(value) in (int, float):
            facts = {} if self.clues.allows_negative else {"> 0": value > 0, ">= 0": value >= 0}
            facts |= {"zero": value == 0, "large": abs(value) > self.largest}
        elif not isinstance(value, CONTAINERS):
            return set()
        elif self.is_row:
            pairs = permutations(self.parts(value)[:8], 2)
            return {(a, b, fact) for (a, x), (b, y) in pairs for fact in _relations(x, y)}
        else:
            is_distinct, names = len(set(map(repr, value))) == len(value), self.clues.names
            facts = {"empty": not value, "not empty": bool(value) and not self.clues.allows_empty}
            facts |= {"distinct": is_distinct and not self.clues.allows_repeats}
            facts |= {"repeats": not is_distinct, "sorted": _is_sorted(value)}
            if type(value) is dict:
                texts = (x for x in value.values() if type(x) is str)
                kept = Counter(x for x in texts if x in names or not self.clues.odd)
                facts |= {f"has {part!r}": True for part in (*names & set(value), *kept.items())}
        return {name for name, holds in facts.items() if holds}


def _relations(left: Any, right: Any) -> Iterator[str]:
    if type(left) is type(right):
        yield "==" if left == right else "!="
        if type(left) in (int, float) and left <= right:
            yield "<="
        if type(left) is str and (first := date_in(left)) and (last := date_in(right)):
            yield from ["<="] * (left <= right)
            yield from (f"within {n} days" for n in (7, 400) if abs(last - first).days <= n)
        if isinstance(left, CONTAINERS) and len(left) == len(right):
            yield "same length"
    if type(left) is str and isinstance(right, (*CONTAINERS, str)):
        # That one text is no part of another is mostly chance.
        yield from ["in"] if left in right else ["not in"] * (type(right) is not str)


def _is_sorted(items: Any) -> bool:
    is_numbers = type(items) is not dict and all(type(item) in (int, float) for item in items)
    return is_numbers and list(items) == sorted(items)


def _are_rows(containers: Sequence[Any], clues: Clues) -> bool:
    """Tuples, lists of one length, and dictionaries of named fields, some of which are optional."""
    if all(type(one) is tuple for one in containers):
        return bool(containers)
    if any(type(one) is not dict for one in containers):
        return len(set(map(len, containers))) == 1 and len(containers[0]) > 1
    fields = {(key, type(item)) for one in containers for key, item in one.items()}
    required = clues.names.intersection(*containers)  # Other keys are data, and may change.
    are_unlike = len({kind for _, kind in fields}) > 1
    return bool(required) and (are_unlike or len(required) == len(dict(fields)))


def _are_tagged(containers: Sequence[Any]) -> bool:
    """Whether they are rows of a few kinds, such as ["set", key, value] and ["get", key]."""
    if not all(type(one) is not dict and one and type(one[0]) is str for one in containers):
        return False
    kinds = {(one[0], len(one)) for one in containers}
    return 1 < len(kinds) == len(dict(kinds)) <= len(set(map(repr, containers))) / 4


def is_number(value: Any) -> bool:
    """Not infinity, NaN or an integer beyond any float."""
    return type(value) in (int, float) and abs(value) < 1e300


def _within(value: Any) -> Iterator[Any]:
    if isinstance(value, CONTAINERS):
        for item in value.values() if type(value) is dict else value:
            yield from (item, *_within(item))
