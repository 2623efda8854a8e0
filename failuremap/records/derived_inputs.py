"""Further inputs for a record, made by varying those of its fixtures. They are always the same."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random
from typing import Any

from failuremap.core.values import Args, same
from failuremap.judge.shrink import size
from failuremap.model import Check, Family
from failuremap.records.clues import Clues
from failuremap.records.input_edits import LONGEST, Editor
from failuremap.records.shape import Shape
from failuremap.records.variant import loosely_typed

COUNT = 2_000

_TRIES_PER_INPUT = 8
_MOST_TEXT = 10_000_000
_TOLERANCE = 1e-9


class DerivedInputs:
    has_validator = False

    def __init__(
        self, family: Family, fixtures: Sequence[Args], set_aside: Sequence[Args] = ()
    ) -> None:
        self._shape = Shape(fixtures, Clues(family.contract.text, family.programs["fixed"]))
        self._set_aside = {repr(args): self._shape.unseen(args) for args in set_aside}

    def generated(self) -> list[Args]:
        return [args for args in self._derived if not self._is_set_aside(args)]

    def objection(self, args: Args) -> str | None:
        if not self._shape.fits(args):
            return "It is unlike the record's fixtures."
        return "It was set aside." if self._is_set_aside(args) else None

    def simpler(self, *args: Any) -> Iterable[Args]:
        return ()

    def accepts(self, answer: object, check: Check) -> bool:
        is_near = same(answer, check.expected, _TOLERANCE)
        return is_near or same(loosely_typed(answer), loosely_typed(check.expected))

    def check(self, label: str, args: Args, expected: object) -> Check:
        return Check(label, args, expected)

    def _is_set_aside(self, args: Args) -> bool:
        """An input takes with it the others that depart from the fixtures in the same ways."""
        if not self._set_aside:
            return False
        unseen = self._shape.unseen(args)
        is_alike = any(ways and ways <= unseen for ways in self._set_aside.values())
        return is_alike or repr(args) in self._set_aside

    @cached_property
    def _derived(self) -> list[Args]:
        shape, rng = self._shape, Random(0)
        fixtures = [args for args in shape.examples if shape.fits(args)]
        if not fixtures:
            return []
        seen = set(map(repr, fixtures))
        longest = min(2 * max(map(len, seen)) + 100, LONGEST)
        # Long inputs are slow to check, so there are few of the longest.
        counts = [n for n in shape.clues.counts if n * longest < _MOST_TEXT // 10]
        counts = [n for n in counts for _ in range(7 + 500 // (n + 20))]
        # Large numbers may be slow to count to, so a large input is not edited further.
        ordinary, large = [Editor(shape, args, rng) for args in fixtures], list[Editor]()
        for _ in range(min(_TRIES_PER_INPUT * COUNT, _MOST_TEXT // longest)):
            old = ordinary[rng.randrange(len(fixtures if rng.random() < 0.5 else ordinary))]
            args = old.grown(counts.pop()) if counts and rng.random() < 0.2 else old.edited()
            text, new = repr(args), Editor(shape, args, rng)
            if text not in seen and len(text) <= LONGEST and shape.fits(args):
                is_large = len(text) > longest or any(s.is_large(part) for s, part in new.parts)
                (large if is_large else ordinary).append(new)
                if len(ordinary) + len(large) == len(fixtures) + COUNT:
                    break
            seen.add(text)
        # Those that may hang the fixed code come last, where they cost no others their turn.
        groups = ordinary[len(fixtures) :], large
        return [args for group in groups for args in sorted((x.args for x in group), key=size)]
