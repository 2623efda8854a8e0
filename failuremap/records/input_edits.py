"""Random edits of an input that fits its shape. The result need not fit."""

import math
from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any

from failuremap.core.values import Args
from failuremap.records.shape import CONTAINERS, ITEM, KEY, Shape, is_number
from failuremap.records.text_shape import TOKEN


class Editor:
    def __init__(self, shape: Shape, args: Args, rng: Random) -> None:
        self._shape, self._args, self._rng = shape, args, rng

    @cached_property
    def _parts(self) -> list[tuple[Shape, Any]]:
        return list(self._shape.walk(self._args))

    def edited(self) -> Any:
        """Mostly one part changes. Else several change together, so that references still hold."""
        rng, chance = self._rng, self._rng.random()
        if chance < 0.04:
            numbers = [part for _, part in self._parts if type(part) is int]
            by = self._shape.clues.largest // rng.choice((1, 1, 8, 1000)) - max(numbers, default=0)
            return _mapped(self._args, int, lambda number: number + by)
        parts = self._parts if chance < 0.3 else []
        if not (texts := [(shape, part) for shape, part in parts if part and type(part) is str]):
            return self._vary(self._shape, self._args)
        shape, old = rng.choice(texts)
        if chance < 0.22:
            is_odd = chance < 0.14 and shape.text.takes_any
            new = (shape.text.with_odd_character if is_odd else shape.text.vary)(old, rng)
            return _mapped(self._args, str, lambda text: new if text == old else text)
        old = rng.choice(TOKEN.findall(old))
        new = shape.text.other_token(old, rng)
        return _mapped(
            self._args, str, lambda text: TOKEN.sub(lambda m: new if m[0] == old else m[0], text)
        )

    def _vary(self, shape: Shape, value: Any) -> Any:
        rng, is_leaf = self._rng, not isinstance(value, CONTAINERS)
        if rng.random() < (0.15 if is_leaf else 0.05):
            return rng.choice(shape.examples + shape.text.related)
        if rng.random() < (0.3 if is_leaf else 0.05):
            # Faults gather where two parts of an input are equal, or nearly so.
            other = rng.choice([value, *(p for _, p in self._parts if type(p) is type(value))])
            if shape.fits(other):
                value = other
                if rng.random() < 0.4:
                    return value
        if not is_leaf:
            return self._vary_container(shape, value)
        if type(value) is str:
            return shape.text.vary(value, rng)
        if is_number(value):
            return self._vary_number(shape, value)
        return not value if type(value) is bool else rng.choice(shape.examples)

    def _vary_number(self, shape: Shape, value: Any) -> Any:
        rng = self._rng
        reach = math.ceil(shape.largest) * rng.choice((1, 1, 1, 10))
        stated = rng.choice([0, 1, *shape.clues.numbers]) + rng.choice((-1, 0, 0, 1))
        near = value + rng.choice((-2, -1, 1, 2))
        other = rng.choice((near, near, -value, 2 * value, 0, stated, rng.randint(0, reach)))
        return other if type(value) is int else other + rng.choice((0.0, 0.5, 0.25, 0.1))

    def _vary_container(self, shape: Shape, value: Any) -> Any:
        rng, kind, items = self._rng, type(value), _entries(value)
        if not shape.is_row and (not items or rng.random() < 0.4):
            others = [one for one in shape.examples if type(one) is kind]
            for _ in range(rng.choice((1, 1, 1, 2, 6))):
                items = self._rearranged(shape, items, rng.choice(others))
        elif items:
            # A large part has more to vary.
            (at,) = rng.choices(range(len(items)), [len(repr(item)) ** 0.5 for item in items])
            place, part = shape.parts(value)[at]
            part = self._vary(shape.inner[place], part)
            items[at] = (items[at][0], part) if kind is dict else part
        return kind(items)

    def _rearranged(self, shape: Shape, items: list[Any], example: Any) -> list[Any]:
        """With an item fewer, in another order, or with items of the example."""
        rng, more = self._rng, _entries(example)
        at = rng.randint(0, len(items))
        match rng.randrange(6):
            case 0:
                return items[:at] + items[at + 1 :]
            case 1:
                return rng.sample(items, len(items))
            case choice if choice == 2 or not (more or items):
                return items[:at] + more
        new = rng.choice(more + items)
        if type(example) is dict:
            if shape.inner[KEY].fits(new[0]):
                new = self._vary(shape.inner[KEY], new[0]), new[1]
        elif rng.random() < 0.5 and shape.inner[ITEM].fits(new):
            new = self._vary(shape.inner[ITEM], new)
        return [*items[:at], new, *items[at + (rng.random() < 0.25) :]]


def _entries(container: Any) -> list[Any]:
    return list(container.items() if type(container) is dict else container)


def _mapped(value: Any, kind: type, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, CONTAINERS):
        return type(value)(_mapped(item, kind, change) for item in _entries(value))
    return change(value) if type(value) is kind else value
