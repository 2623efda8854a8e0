"""Make a failing input smaller while it stays valid and keeps failing."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from failuremap.core.values import Args
from failuremap.judge.inputs import Inputs

_MOST_ROUNDS = 60
_MOST_PROPOSALS = 3_000
# In characters, so that a large input is shrunk with fewer candidates a round.
_MOST_TEXT_PROPOSED, _MOST_TEXT_RUN = 400_000, 40_000
_MOST_TEXT_IN_ALL = 5_000_000


def size(args: Args) -> tuple[int, int, str]:
    """Shorter is simpler and, of two as long, the one with rounder numbers."""
    text = repr(args)
    return len(text), sum(map(text.count, "123456789")), text


def shrink(
    args: Args, inputs: Inputs, first_failing: Callable[[list[Args]], Args | None], effort: int
) -> Args:
    """Greedy descent. Candidates go to `first_failing` in batches, as a batch is a job.

    `effort` is the number of generated inputs, and so a sign of how cheap a case is.
    """
    tried: set[tuple[int, int, str]] = set()
    left, text_left = 3 * effort, _MOST_TEXT_IN_ALL
    for _ in range(_MOST_ROUNDS):
        proposals = chain(inputs.simpler(*args), _with_one_simpler(args))
        limit = size(args)
        most = min(_MOST_PROPOSALS, max(_MOST_TEXT_PROPOSED // limit[0], 50))
        sized = {size(proposal): proposal for proposal in islice(proposals, most)}
        smaller = (key for key in sorted(sized) if key < limit and key not in tried)
        valid = (key for key in smaller if inputs.objection(sized[key]) is None)
        room = max(min(effort // 10, _MOST_TEXT_RUN // limit[0]), 8)
        batch = list(islice(valid, min(room, left)))
        if not batch or text_left < 0:
            break
        left -= len(batch)
        text_left -= sum(length for length, _, _ in sized)
        found = first_failing([sized[key] for key in batch])
        if found is None:
            tried.update(batch)
        else:
            args = found
    return args


def _with_one_simpler(items: Sequence[Any]) -> Iterator[Any]:
    for index, item in enumerate(items):
        for simple in _simpler(item):
            changed = [*items[:index], simple, *items[index + 1 :]]
            yield tuple(changed) if isinstance(items, tuple) else changed


def _simpler(value: Any) -> Iterator[Any]:
    if isinstance(value, bool) or value is None:
        return
    if isinstance(value, int):
        yield from (
            0,
            1,
            2,
            abs(value),
            value // 10,
            value // 2,
            value - 1 if value > 0 else value + 1,
        )
        yield from (round(value, -places) for places in range(1, len(str(value))))
    elif isinstance(value, float):
        yield from (0.0, 1.0, round(value, 0), round(value, 1))
    elif isinstance(value, str):
        yield from _simpler_text(value)
    elif isinstance(value, list | tuple):
        yield from _without_a_run(value)
        yield from _with_one_simpler(value)
    elif isinstance(value, dict):
        yield from map(dict, _without_a_run(list(value.items())))
        for key, item in value.items():
            nested = item.values() if isinstance(item, dict) else ()
            for simple in chain((0, 1), nested, _simpler(item)):
                yield {**value, key: simple}


def _simpler_text(text: str) -> Iterator[str]:
    yield from map("".join, _without_a_run(re.findall(r"\w+|\W", text)))
    yield from _without_a_run(text)
    for number in re.finditer(r"[0-9]{1,18}", text):
        for simple in _simpler(int(number[0])):
            for digits in (str(simple), str(simple).zfill(len(number[0]))):
                yield text[: number.start()] + digits + text[number.end() :]
    for space in re.finditer(r"[^\S ]", text):
        yield text[: space.start()] + " " + text[space.end() :]


def _without_a_run(items: Any) -> Iterator[Any]:
    count = len(items)
    for length in sorted({count, count // 2, count // 4, 3, 2, 1} - {0}, reverse=True):
        for start in range(0, count - length + 1, 1 if length <= 3 else length):
            yield items[:start] + items[start + length :]
