"""The judge of an authored lesson: written checks first, then generated inputs."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import cached_property
from threading import Lock

from failuremap.core.values import Args
from failuremap.judge.cases import load_cases
from failuremap.judge.corpus import Corpus
from failuremap.judge.hash_order import FURTHER_SEEDS, seeds_for
from failuremap.judge.judge import Judge, Proof, Trial
from failuremap.judge.shrink import shrink, size
from failuremap.model import Check, Family, Limits, Outcome, Program, Result, Trace
from failuremap.runner import cases
from failuremap.runner.cases import Run, pack_args, run_cases
from failuremap.runner.parallel import in_background, in_parallel


class _OutOfTime(Exception):
    """The learner is waiting, so the counterexample must do as it is."""


class CaseJudge(Judge):
    def __init__(self, family: Family) -> None:
        super().__init__(family)
        self.cases = load_cases(family)
        self._contract = family.contract
        self._corpus: Corpus | None = None
        self._generating = Lock()
        self._shrunk: dict[tuple[str, str], Result] = {}

    @property
    def variants(self) -> tuple[int, ...]:
        return tuple(range(1, len(self.cases.variants) + 1))

    @cached_property
    def fixtures(self) -> tuple[Check, ...]:
        """The checks of all variants, each once."""
        every = (check for variant in self.cases.variants for check in variant)
        return tuple({repr(check): check for check in every}.values())

    @property
    def corpus(self) -> Corpus:
        with self._generating:
            self._corpus = self._corpus or Corpus(self.family, self.cases, self.own_limits)
            return self._corpus

    @property
    def generated(self) -> tuple[Check, ...]:
        return self.corpus.checks

    def checks(self, variant: int) -> tuple[Check, ...]:
        return self.cases.variants[variant - 1]

    def check_of(self, label: str, args: Args, expected: object = None) -> Check:
        return self.cases.check(label, args, expected)

    def objection(self, args: Args) -> str | None:
        return self.cases.objection(args)

    def trace(self, program: Program, check: Check) -> Trace:
        return cases.trace(program, check.args or (), self._contract)

    def run_checks(self, program: Program, variant: int) -> tuple[Result, ...]:
        return self.run(program, self.checks(variant))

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
            outcome.fault is None and self.cases.accepts(outcome.value, check)
        )
        if right and outcome.changed_input and self._contract.keeps_input:
            return Result(check, outcome, False, right_value=True)
        return Result(check, outcome, right)

    def try_written(self, program: Program, limits: Limits) -> Trial:
        run = run_cases(program, _packed(self.fixtures), self._contract, limits)
        results = tuple(map(self.result, self.fixtures, run.outcomes))
        return Trial(results, run.load_fault, run.printed_on_load)

    def search(
        self, program: Program, limits: Limits, *, fresh: bool = False
    ) -> tuple[Result, ...]:
        """A function must be right whatever was asked before, so it gets the inputs in a row."""
        corpus = self.corpus
        with nullcontext() if corpus.is_answered else in_background(lambda: corpus.checks):
            run = self._quietly(program, corpus.packed, limits, fresh=fresh)
        return self._results(corpus.checks, run)

    def second_opinion(self, program: Program, limits: Limits) -> Proof | None:
        """Each further hash seed gets the written checks and a share of the generated inputs."""

        def failures_under(seed: int) -> list[Result]:
            share = slice(seed - 1, None, len(FURTHER_SEEDS))
            # A project's cases are dear, so its later seeds share the written checks too.
            written = self.fixtures if program.is_cell or seed == 1 else self.fixtures[share]
            packed = (*_packed(written), *self.corpus.packed[share])
            run = self._quietly(
                program, packed, limits, fresh=True, hash_seed=seed, budget=limits.seconds / 2
            )
            results = self._results(written + self.corpus.checks[share], run)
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
            right = self._quietly(reference, packed, self.own_limits, budget=time_left)
            run = self._quietly(
                program, packed, limits, fresh=True, hash_seed=seed, budget=time_left
            )
            time_left -= right.seconds + run.seconds
            for args, answer, outcome in zip(candidates, right.outcomes, run.outcomes, strict=True):
                if outcome.is_fatal:
                    raise _OutOfTime
                result = self.result(self.check_of("smallest input", args, answer.value), outcome)
                if not (answer.fault or result.passed) and _kind_of(result) == kind:
                    found = result
                    return args
            return None

        with suppress(_OutOfTime):
            shrink(found.check.args or (), self.cases, first_failing, self._contract.inputs)
        return found

    def notes_on_pass(self, results: Sequence[Result]) -> tuple[str, ...]:
        if self._contract.driver or not any(result.outcome.changed_input for result in results):
            return ()
        return (
            "The code changes its input. This contract allows that, but callers rarely expect it.",
        )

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

    def _results(self, checks: Sequence[Check], run: Run) -> tuple[Result, ...]:
        """Only those that there was time for."""
        pairs = zip(checks, run.outcomes, strict=True)
        return tuple(self.result(check, outcome) for check, outcome in pairs if outcome.was_run)


def _packed(checks: Sequence[Check]) -> list[bytes]:
    return [pack_args(check.args or ()) for check in checks]


def _fails_alike(again: Result, before: Result) -> bool:
    return not again.passed and again.outcome.brief == before.outcome.brief


def _kind_of(failure: Result) -> str:
    return failure.outcome.fault.brief if failure.outcome.fault else "wrong value"
