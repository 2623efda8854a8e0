"""Compare a program with the reference on generated inputs, and shrink a failure."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from threading import RLock
from typing import Literal

from failuremap.core.errors import InputError
from failuremap.core.text import shorten
from failuremap.core.values import Args, Opaque
from failuremap.judge.hash_order import FURTHER_SEEDS, seeds_for
from failuremap.judge.inputs import Inputs
from failuremap.judge.shrink import shrink, size
from failuremap.model import Check, Family, Limits, Outcome, Program, Result
from failuremap.model.wording import too_slow
from failuremap.runner.cases import Run, pack_args, run_cases
from failuremap.runner.parallel import in_background, in_parallel

_SWEEPS = 16
_MOST_RESTARTS = 4
# Than the reference, where that is slow itself.
_MOST_TIMES_SLOWER = 20


@dataclass(frozen=True)
class Proof:
    """The failure to show, and what it depends on besides the input."""

    result: Result
    depends_on: Literal["earlier calls", "hash order"] | None = None


class _OutOfTime(Exception):
    """The learner is waiting, so the counterexample must do as it is."""


class Search:
    """Making one runs no program. `written` are checks to repeat under other hash seeds."""

    def __init__(self, family: Family, inputs: Inputs, written: Sequence[Check] = ()) -> None:
        self.family, self.inputs, self._written = family, inputs, tuple(written)
        self._contract = family.contract
        self._generating, self._answering = RLock(), RLock()
        self._args: list[Args] = []
        self._packed: list[bytes] | None = None
        self._checks: tuple[Check, ...] | None = None
        self._reference_seconds = 0.0
        self._shrunk: dict[tuple[str, str], Result] = {}

    @property
    def checks(self) -> tuple[Check, ...]:
        """The generated inputs. The reference is run when these are first asked for."""
        with self._answering:
            if self._checks is None:
                self._checks = tuple(self._answered())
            return self._checks

    def _generate(self) -> list[bytes]:
        with self._generating:
            if self._packed is None:
                args = self.inputs.generated()
                self._args = in_sweeps(
                    args if self.inputs.has_validator else self._answerable(args)
                )
                self._packed = [pack_args(args) for args in self._args]
            return self._packed

    def _answerable(self, inputs: list[Args]) -> list[Args]:
        """Where the reference gives plain data, whatever the hash seed and the earlier calls."""
        fixed, limits = self.family.versions["fixed"], self._contract.limits
        packed, limits = list(map(pack_args, inputs)), limits.with_seconds(limits.seconds / 4)
        first: list[Outcome] = []
        for _ in range(_MOST_RESTARTS):  # An input that hangs the reference ends its run.
            if rest := packed[len(first) :]:
                first += self._quietly(fixed, rest, limits, hash_seed=1).finished
        kept = [at for at, one in enumerate(first) if not (one.fault or type(one.value) is Opaque)]
        packed = [packed[at] for at in kept]
        again = self._quietly(fixed, packed, self._contract.own_limits, fresh=True).outcomes
        return [
            inputs[at] for at, one in zip(kept, again, strict=True) if one.gives(first[at].value)
        ]

    def _answered(self) -> Iterator[Check]:
        family, contract, packed = self.family, self._contract, self._generate()
        fixed, fresh = family.versions["fixed"], bool(contract.driver)
        run = run_cases(fixed, packed, contract, contract.own_limits, quiet=True, fresh=fresh)
        self._reference_seconds = run.seconds
        for args, outcome in zip(self._args, run.outcomes, strict=True):
            check = self.inputs.check("generated input", args, outcome.value)
            if outcome.fault:
                raise InputError(
                    f"{family.id}: on {shorten(check.call, 300)} the reference "
                    f"{outcome.fault.message} Fix reference{'/' if contract.package else '.py'}, "
                    "or keep inputs.py from making that input."
                )
            yield check

    def results(
        self, program: Program, limits: Limits, *, fresh: bool = False
    ) -> tuple[Result, ...]:
        """A function must be right whatever was asked before, so it gets the inputs in a row.

        Unless one of them has failed, there is a result for every input.
        """
        attempt = partial(self._quietly, program, limits=limits, fresh=fresh)
        with in_background(lambda: self.checks) if self._checks is None else nullcontext():
            run = attempt(self._generate())
        return self._completed(self.checks, run, attempt, limits)

    def _completed(
        self, checks: Sequence[Check], run: Run, attempt: Callable[..., Run], limits: Limits
    ) -> tuple[Result, ...]:
        """Go on with a run that was out of time, if its pace lets it end within the limit."""
        allowed = max(limits.total_seconds, round(_MOST_TIMES_SLOWER * self._reference_seconds))
        results, seconds = list(map(self.result, checks, run.finished)), run.seconds
        while (rest := checks[len(results) :]) and all(result.passed for result in results):
            if not results or seconds * len(checks) / len(results) > allowed:
                fault = too_slow("inputs", len(results), len(checks), seconds, allowed)
                return (*results, Result(rest[0], Outcome(fault=fault), False))
            run = attempt(_packed(rest), budget=allowed - seconds)
            results += map(self.result, rest, run.finished)
            seconds += run.seconds
        return tuple(results)

    def run(
        self,
        program: Program,
        checks: Sequence[Check],
        limits: Limits | None = None,
        hash_seed: int = 0,
    ) -> tuple[Result, ...]:
        run = run_cases(program, _packed(checks), self._contract, limits, hash_seed=hash_seed)
        return tuple(map(self.result, checks, run.outcomes))

    def result(self, check: Check, outcome: Outcome) -> Result:
        right = outcome.gives(check.expected, self._contract.tolerance) or (
            outcome.fault is None and self.inputs.accepts(outcome.value, check)
        )
        if right and outcome.changed_input and self._contract.keeps_input:
            return Result(check, outcome, False, right_value=True)
        return Result(check, outcome, right)

    def under_other_hash_seeds(self, program: Program, limits: Limits) -> Proof | None:
        """Each further hash seed gets the written checks and a share of the generated inputs."""

        def failures_under(seed: int) -> list[Result]:
            share = slice(seed - 1, None, len(FURTHER_SEEDS))
            # A project's cases are dear, so its later seeds share the written checks too.
            written = (
                self._written if not self._contract.package or seed == 1 else self._written[share]
            )
            attempt = partial(self._quietly, program, limits=limits, fresh=True, hash_seed=seed)
            run = attempt([*_packed(written), *self._generate()[share]])
            results = self._completed(written + self.checks[share], run, attempt, limits)
            return [result for result in results if not result.passed]

        seeds = seeds_for(program, self.family.starter)
        for seed, failures in zip(seeds, list(in_parallel(failures_under, seeds)), strict=True):
            if failures:
                return self.prove(program, failures, limits, seed)
        return None

    def prove(
        self, program: Program, failures: Sequence[Result], limits: Limits, seed: int = 0
    ) -> Proof:
        """The smallest failure that can be repeated in a process of its own."""
        start = min(failures, key=lambda result: size(result.check.args or ()))
        if start.outcome.is_fatal:
            return Proof(start)
        alone = self._smallest_alone(program, start, limits, seed)
        if alone.passed:
            (alone,) = self.run(program, [start.check], limits, seed)
        if alone.passed:
            return Proof(start, "earlier calls")
        seeds = seeds_for(program, self.family.starter)
        others = [0] if seed else seeds if len(seeds) > 1 else []
        runs = list(in_parallel(lambda one: self.run(program, [alone.check], limits, one), others))
        return Proof(alone, "hash order" if any(result.passed for (result,) in runs) else None)

    def _smallest_alone(self, program: Program, start: Result, limits: Limits, seed: int) -> Result:
        """What the smallest failing input gives in a process of its own.

        Shrinking is the dearest part of a verdict, and a class makes the same mistake often.
        """
        mistake = start.check.call, start.outcome.brief
        if known := self._shrunk.get(mistake):
            (alone,) = self.run(program, [known.check], limits, seed)
            if _fails_alike(alone, known):
                return alone
        smallest = self.smallest_failure(program, start, limits, seed)
        (alone,) = self.run(program, [smallest.check], limits, seed)
        self._shrunk[mistake] = smallest
        return alone

    def smallest_failure(
        self,
        program: Program,
        found: Result,
        limits: Limits | None = None,
        seed: int = 0,
    ) -> Result:
        """Shrink against the reference, since a fixed expected value would lose the bug, and keep
        to one kind of failure, since another would be another bug.
        """
        limits = limits or self._contract.limits
        if found.outcome.is_fatal:
            return found
        kind, time_left = _kind_of(found), limits.seconds / 2
        reference = self.family.versions["fixed"]

        def first_failing(candidates: list[Args]) -> Args | None:
            nonlocal found, time_left
            if time_left <= 0:
                raise _OutOfTime
            packed = [pack_args(args) for args in candidates]
            right = self._quietly(reference, packed, self._contract.own_limits, budget=time_left)
            run = self._quietly(
                program, packed, limits, fresh=True, hash_seed=seed, budget=time_left
            )
            time_left -= right.seconds + run.seconds
            for args, answer, outcome in zip(candidates, right.outcomes, run.outcomes, strict=True):
                if outcome.is_fatal:
                    raise _OutOfTime
                result = self.result(
                    self.inputs.check("smallest input", args, answer.value), outcome
                )
                if not (answer.fault or result.passed) and _kind_of(result) == kind:
                    found = result
                    return args
            return None

        with suppress(_OutOfTime):
            shrink(found.check.args or (), self.inputs, first_failing, self._contract.inputs)
        return found

    def _quietly(
        self,
        program: Program,
        packed: Sequence[bytes],
        limits: Limits,
        *,
        fresh: bool = False,
        hash_seed: int = 0,
        budget: float | None = None,
    ) -> Run:
        """A driver's cases always start afresh."""
        return run_cases(
            program,
            packed,
            self._contract,
            limits,
            quiet=True,
            fresh=fresh or bool(self._contract.driver),
            budget=budget or limits.search_seconds,
            hash_seed=hash_seed,
        )


def _packed(checks: Sequence[Check]) -> list[bytes]:
    return [pack_args(check.args or ()) for check in checks]


def _fails_alike(again: Result, before: Result) -> bool:
    return not again.passed and again.outcome.brief == before.outcome.brief


def _kind_of(failure: Result) -> str:
    return failure.outcome.fault.brief if failure.outcome.fault else "wrong value"


def in_sweeps(inputs: Sequence[Args]) -> list[Args]:
    """Several sweeps from short to long, the first of which ends with the very longest.

    So the first input to hang a program is a small one, and every size comes early.
    """
    longest_first = sorted(inputs, key=lambda args: len(repr(args)))[::-1]
    return [args for start in range(_SWEEPS) for args in longest_first[start::_SWEEPS][::-1]]
