"""Random edits of an input that fits its shape. The result need not fit."""

import math
import re
from collections.abc import Callable
from functools import cached_property, partial
from itertools import cycle
from random import Random
from typing import Any

from failuremap import awkward
from failuremap.core.values import LONGEST_TYPED_TEXT, Args
from failuremap.records.shape import CONTAINERS, ITEM, KEY, Shape, is_number
from failuremap.records.text_shape import TOKEN, TextShape

LONGEST = LONGEST_TYPED_TEXT - 500
_DIGITS, _NONZERO = "[0-9]{1,99}", "0{0,99}[1-9][0-9]{0,99}"
_LETTERS = str.maketrans("0123456789", "abcdefghij")
# Each pair is one text to a program that trims, folds case or normalises.
_TWINS = ("| ", "a|A", "[|{", "1|01", "|\n", "ss|\xdf", "e\u0301|\xe9")


class Editor:
    def __init__(self, shape: Shape, args: Args, rng: Random) -> None:
        self._shape, self.args, self._rng = shape, args, rng

    @cached_property
    def parts(self) -> list[tuple[Shape, Any]]:
        return list(self._shape.walk(self.args))

    @cached_property
    def _texts(self) -> dict[str, TextShape]:
        return {part: shape.text for shape, part in self.parts if part and type(part) is str}

    def edited(self) -> Any:
        """Mostly one part changes. Else several change together, so that references still hold."""
        rng, chance, texts = self._rng, self._rng.random(), self._texts
        clues, free = self._shape.clues, [text for text in texts if texts[text].takes_any]
        if rng.random() < (0.12 if clues.widths or clues.largest > 2**32 else 0.05):
            return self._with_long_numbers()
        if chance > (0.48 if free else 0.26) or not texts:
            return self._vary(self._shape, self.args)
        if free and chance < 0.1:
            return self._with_twin(rng.choice(free))
        if free and chance < 0.26:
            some = rng.choices(free, k=rng.choice((1, 5)))
            return _renamed(self.args, {x: texts[x].with_odd_piece(x, rng) for x in some})
        if free and chance < 0.29:  # Each name is a part of the longer ones.
            sizes = rng.sample(range(1, len(free) + 1), len(free))
            return _renamed(self.args, {x: "a" * n for x, n in zip(free, sizes, strict=True)})
        old, shape = rng.choice(list(texts.items()))
        if rng.random() < 0.5:
            new = self._borrowed() if rng.random() < 0.3 else shape.vary(old, rng)
            return _renamed(self.args, {old: new})
        old = rng.choice(TOKEN.findall(old) + 2 * re.findall(_DIGITS, old))
        is_odd = shape.takes_any and rng.random() < 0.5
        new = old + rng.choice(clues.odd[-1]) if is_odd else shape.other_token(old, rng)
        return self._sub(TOKEN, lambda token: new if token == old else token)

    def grown(self, count: int) -> Any:
        """With a stretch of text, or an item, `count` times over."""
        rng, (old, at, names) = self._rng, self._some_item()
        if self._texts and (not old or rng.random() < 0.35):
            # From one token up to another, wherever both occur, however the rest is spelled.
            tokens = [*map(re.escape, TOKEN.findall(rng.choice(list(self._texts)))), "$"]
            first, last = (tokens[at] for at in sorted(rng.sample(range(len(tokens)), 2)))
            return self._sub(f"(?i){first}.*?(?={last})", lambda text: text * count)
        items, copies, numbers = _entries(old), list[Any](), list[int]()
        _mapped(item := items[at : at + 1], int, numbers.append)
        step = rng.choice((0, 1, 3, max(numbers, default=0) - min(numbers, default=0)))
        # Copies count on from the last. They keep their names, link into a chain, or stand apart.
        stride = rng.choice((len(names) * (type(old) is dict), 1, 1, len(names)))
        is_chain, room = stride == 1 < len(names), LONGEST - len(repr(self.args))
        for n in range(min(count, self._shape.clues.deepest - 1) if is_chain else count):
            ends = (str(n * stride + k).lstrip("0").translate(_LETTERS) for k in range(len(names)))
            stem = "" if n and count > 500 else "".join(names[:1])
            new = {name: stem + end for name, end in zip(names, ends, strict=True) if stride}
            copy = _renamed(_mapped(item, int, (n * step).__add__), new)
            if (room := room - len(repr(copy))) < 0:
                break
            copies += copy
        # What tells comes before the copies, after them, or on both sides.
        items[at : at + 1] = copies[:1] if is_chain else item
        place = rng.choice((0, at + 1, at + 1, len(items)))
        items[place:place] = copies[1:][:: rng.choice((1, 1, -1))]
        # A number beside the collection may be a limit on it.
        limit = rng.choice((0, 0, len(copies) - 1, len(items)))
        return _replaced(tuple(limit or x if type(x) is int else x for x in self.args), old, items)

    def _borrowed(self) -> str:
        """A word of the fixed code, or a piece of one of the texts."""
        rng, words = self._rng, sorted(self._shape.clues.code_words)
        tokens, length = TOKEN.findall(rng.choice([*self._texts] or [""])), rng.choice((1, 3, 99))
        piece = "".join(tokens[rng.randint(0, max(len(tokens) - length, 0)) :][:length])
        return rng.choice(words) if words and rng.random() < 0.4 else piece

    def _with_twin(self, name: str) -> Any:
        """With two items that are the same only once they are joined, folded or converted."""
        rng, odd, (old, at, names) = self._rng, self._shape.clues.odd, self._some_item()
        (a, b, *_), mark = (*names, name, name), rng.choice(odd[rng.random() < 0.2])
        one, two = rng.choice(_TWINS[: None if "\n" in odd[0] else 4]).split("|")
        joined, folded = ({a: a + mark + b}, {b: b + mark + b}), ({a: a + one}, {a: a + two})
        first, second = rng.choice([joined] * 3 * (a != b) + [folded, folded, ({}, {})])
        twin = _mapped(_renamed(_entries(old)[at : at + 1], second), int, int if first else bool)
        items = _renamed(_entries(old), first) + twin
        return _replaced(_renamed(self.args, first), _renamed(old, first), items)

    def _some_item(self) -> tuple[Any, int, list[str]]:
        """A collection, the place of an item in it, and the texts in that item that are data."""
        found = [(s, p) for s, p in self.parts if p and type(p) in (list, dict) and not s.is_row]
        if not found:
            return [], 0, []
        ((shape, items),) = self._rng.choices(found, [len(repr(part)) for _, part in found])
        item = _entries(items)[at := self._rng.randrange(len(items))]
        texts = [text for _, text in shape.walk(type(items)([item])) if type(text) is str]
        texts.sort(key=lambda text: repr(item).find(repr(text)))
        return items, at, [x for x in dict.fromkeys(texts) if x not in shape.clues.code_words]

    def _with_long_numbers(self) -> Any:
        """They move together to around a power or a bound, or those in text fill their widths."""
        rng, clues = self._rng, self._shape.clues
        if clues.widths and rng.random() < 0.7:
            widest, widths = max(clues.widths), cycle(clues.widths)
            by = 10 ** rng.choice((rng.randrange(widest), widest - 1)) * (rng.random() < 0.8)
            by -= int(rng.choice(re.findall(_DIGITS, " ".join(self._texts)) or "0"))
            if rng.random() < 0.5:
                return self._sub(_DIGITS, lambda n: str(abs(int(n) + by)))
            return self._sub(_NONZERO, lambda n: f"{int(n) - 1:0{len(n)}}".ljust(next(widths), "9"))
        numbers = [part for _, part in self.parts if type(part) is int] or [0]
        end = rng.choice(awkward.magnitudes(clues.largest)[rng.choice((0, -1, -8)) :])
        by = rng.choice((end, end, end, -end, -1)) - rng.choice((max(numbers), rng.choice(numbers)))
        stays = rng.choice((None, min(numbers)))  # The smallest is often a size.
        return _mapped(self.args, int, lambda number: number + by * (number != stays))

    def _sub(self, pattern: re.Pattern[str] | str, change: Callable[[str], str]) -> Any:
        return _mapped(self.args, str, partial(re.sub, pattern, lambda match: change(match[0])))

    def _vary(self, shape: Shape, value: Any) -> Any:
        rng, is_leaf = self._rng, not isinstance(value, CONTAINERS)
        if rng.random() < (0.15 if is_leaf else 0.05):
            return rng.choice(shape.examples + shape.text.related)
        if shape.has_many_types and rng.random() < 0.4:
            # The same content in another type, or what another place holds.
            other, keys = rng.choice(self.parts)[1], list(self._texts)
            pairs = list(map(list, value.items())) if type(value) is dict else [value]
            table = dict.fromkeys(keys, other)
            moved = other, keys, table, table, pairs, bool(value), str(value)
            return rng.choice(list(filter(shape.fits, moved)) or [value])
        if rng.random() < (0.3 if is_leaf else 0.05):
            # Faults gather where two parts of an input are equal, or nearly so.
            other = rng.choice([value, *(p for _, p in self.parts if type(p) is type(value))])
            if shape.fits(other):
                value = other
                if rng.random() < 0.4:
                    return value
        if not is_leaf:
            return self._vary_container(shape, value)
        if type(value) is str:
            return self._borrowed() if rng.random() < 0.1 else shape.text.vary(value, rng)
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
            (at,) = rng.choices(range(len(items)), [(len(repr(x)) + 8) ** 0.5 for x in items])
            place, part = shape.parts(value)[at]
            part = self._vary(shape.inner[place], part)
            items[at] = (items[at][0], part) if kind is dict else part
        return kind(items)

    def _rearranged(self, shape: Shape, items: list[Any], example: Any) -> list[Any]:
        """With an item fewer or none, in another order, or with items of the example."""
        rng, more = self._rng, _entries(example)
        at = rng.randint(0, len(items))
        match rng.randrange(6):
            case 0:
                return items[:at] + items[at + 1 :] if rng.random() < 0.6 else []
            case 1:
                return rng.sample(items, len(items))
            case choice if choice == 2 or not (more or items):
                return items[:at] + more
        new = rng.choice(more + items)
        if type(example) is dict:
            if rng.random() < 0.4:  # What the input names elsewhere gets an entry, often empty.
                new = rng.choice([new[0], *self._texts]), rng.choice((new[1], type(new[1])()))
            elif shape.inner[KEY].fits(new[0]):
                new = self._vary(shape.inner[KEY], new[0]), new[1]
        elif rng.random() < 0.5 and shape.inner[ITEM].fits(new):
            new = self._vary(shape.inner[ITEM], new)
        return [*items[:at], new, *items[at + (rng.random() < 0.25) :]]


def _entries(container: Any) -> list[Any]:
    return list(container.items() if type(container) is dict else container)


def _mapped(value: Any, kind: type, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, CONTAINERS):
        value = type(value)([_mapped(item, kind, change) for item in _entries(value)])
    return change(value) if type(value) is kind else value


def _replaced(value: Any, old: Any, items: list[Any]) -> Any:
    return _mapped(value, type(old), lambda one: type(old)(items) if one == old else one)


def _renamed(value: Any, names: dict[str, str]) -> Any:
    return _mapped(value, str, lambda text: names.get(text, text))
