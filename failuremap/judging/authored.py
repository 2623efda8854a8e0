"""The bench of an authored lesson: written checks first, then generated inputs."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from threading import RLock
from typing import Literal

from failuremap.catalog.spec import load_spec
from failuremap.judging.bench import changes_between, explain_failure
from failuremap.judging.corpus import PATIENT, Corpus, build_corpus
from failuremap.judging.shrink import shrink, size
from failuremap.model import Check, Family, Outcome, Result, Trace, Verdict
from failuremap.picture import Grid
from failuremap.running import calls
from failuremap.running.calls import call_each, pack_args
from failuremap.running.limits import DEFAULT_LIMITS, Limits
from failuremap.values import Args

# These end the child, and each repeat of a timeout would cost the whole limit again.
_FATAL = ("timeout", "memory", "output", "crash", "input", "skipped")


class AuthoredBench:
    takes_input = True

    def __init__(self, family: Family) -> None:
        self.family = family
        self.spec = load_spec(family)
        self.variants = tuple(range(1, len(self.spec.variants) + 1))
        self._lock = RLock()
        self._corpus: Corpus | None = None
        self._known: dict[tuple[str, bool], tuple[Result, ...]] = {}

    @cached_property
    def fixtures(self) -> tuple[Check, ...]:
        """The checks of all variants, each once."""
        every = (check for variant in self.spec.variants for check in variant)
        return tuple({repr(check): check for check in every}.values())

    @property
    def corpus(self) -> Corpus:
        with self._lock:
            self._corpus = self._corpus or build_corpus(self.family, self.spec)
            return self._corpus

    def checks(self, variant: int) -> tuple[Check, ...]:
        return self.spec.variants[variant - 1]

    def run_checks(self, source: str, variant: int) -> tuple[Result, ...]:
        return self.run(source, self.checks(variant))

    def call(self, source: str, args: Args) -> Outcome:
        return calls.call(source, args)

    def trace(self, source: str, check: Check) -> Trace:
        return calls.trace(source, check.args or ())

    def objection(self, args: Args) -> str | None:
        return self.spec.objection(args)

    def picture(self, args: Args) -> Grid | None:
        return self.spec.draw(*args) if self.spec.draw and not self.objection(args) else None

    def run(
        self, source: str, checks: Sequence[Check], limits: Limits = DEFAULT_LIMITS
    ) -> tuple[Result, ...]:
        return self._results(checks, call_each(source, _packed(checks), limits).outcomes)

    def search(self, source: str, limits: Limits = DEFAULT_LIMITS) -> tuple[Result, ...]:
        """Run a program on every generated input."""
        corpus = self.corpus
        outcomes = call_each(source, corpus.packed, limits, quiet=True).outcomes
        return self._results(corpus.checks, outcomes)

    def judge(self, source: str, limits: Limits = DEFAULT_LIMITS) -> Verdict:
        first = call_each(source, _packed(self.fixtures), limits)
        if fault := first.load_fault:
            return Verdict(
                "failed",
                f"The code {fault.message}",
                behaviour=fault.brief,
                printed=first.printed_on_load,
                traceback=fault.traceback,
            )
        written = self._results(self.fixtures, first.outcomes)
        generated = () if any(map(_is_fatal, written)) else self.search(source, limits)
        if all(result.passed for result in written + generated):
            verdict = self._pass(written, generated)
        else:
            verdict = self._failure(source, written, generated, limits)
        return replace(verdict, printed=first.printed_on_load + verdict.printed)

    def smallest_failure(
        self, source: str, found: Result, limits: Limits = DEFAULT_LIMITS
    ) -> Result:
        """Shrink against the reference: a fixed expected value would lose the bug."""
        stopped = _is_fatal(found)

        def first_failing(candidates: list[Args]) -> Args | None:
            nonlocal found, stopped
            if stopped:
                return None
            results = self.run(source, self._answered(candidates), limits)
            stopped = any(map(_is_fatal, results))
            for result in results:
                if not result.passed and not _is_fatal(result):
                    found = result
                    return result.check.args
            return None

        if not stopped:
            shrink(found.check.args or (), self.spec, first_failing)
        return found

    def _answered(self, inputs: list[Args]) -> list[Check]:
        packed = [pack_args(args) for args in inputs]
        outcomes = call_each(self.family.programs["fixed"], packed, PATIENT, quiet=True).outcomes
        return [
            Check("smallest input", args, outcome.value)
            for args, outcome in zip(inputs, outcomes, strict=True)
            if outcome.fault is None
        ]

    def _results(self, checks: Sequence[Check], outcomes: Sequence[Outcome]) -> tuple[Result, ...]:
        strict = self.family.contract.keeps_input
        return tuple(
            Result(check, got, got.gives(check.expected) and not (strict and got.changed_input))
            for check, got in zip(checks, outcomes, strict=True)
        )

    def known_results(self, role: str, *, generated: bool = False) -> tuple[Result, ...]:
        """What one of the lesson's own programs does, run once."""
        with self._lock:
            if (role, generated) not in self._known:
                source = self.family.programs[role]
                self._known[role, generated] = (
                    self.search(source, PATIENT)
                    if generated
                    else self.run(source, self.fixtures, PATIENT)
                )
            return self._known[role, generated]

    def _pass(self, written: tuple[Result, ...], generated: tuple[Result, ...]) -> Verdict:
        changed = any(result.outcome.changed_input for result in written + generated)
        note = (
            "The code changes its input. This contract allows that, but callers rarely expect it."
        )
        return Verdict(
            "passed",
            f"Passed all {len(written)} checks of the {len(self.variants)} variants, and agreed "
            f"with the reference on {len(generated):,} generated inputs. "
            "That is strong evidence, not proof.",
            changes=changes_between(self.known_results("broken"), written),
            printed=written[0].outcome.printed,
            notes=(note,) if changed else (),
        )

    def _failure(
        self,
        source: str,
        written: tuple[Result, ...],
        generated: tuple[Result, ...],
        limits: Limits,
    ) -> Verdict:
        failures = [result for result in written + generated if not result.passed]
        fatal = next(filter(_is_fatal, failures), None)
        if fatal:
            proof, reason = fatal, explain_failure(fatal)
        else:
            proof, reason = self._proof(source, failures, limits)
        if all(result.passed for result in written):
            reason = f"Every written check passes, but another valid input does not. {reason}"
        resembles = self._resemblance(written, generated)
        if resembles == "attempt":
            reason += f" This behaves like the known failed repair. {self.family.attempt_fault}"
        elif resembles == "broken":
            reason += " This still behaves like the broken code on every input tried."
        fault = proof.outcome.fault
        return Verdict(
            "failed",
            reason,
            counterexample=proof,
            changes=changes_between(self.known_results("broken"), written),
            resembles=resembles,
            behaviour=fault.brief if fatal and fault else _signature(failures),
            printed=proof.outcome.printed,
            traceback=fault.traceback if fault else "",
        )

    def _proof(self, source: str, failures: list[Result], limits: Limits) -> tuple[Result, str]:
        """The smallest failure that can be repeated in a process of its own, and its story."""
        start = min(failures, key=lambda result: size(result.check.args or ()))
        for candidate in (self.smallest_failure(source, start, limits), start):
            (alone,) = self.run(source, [candidate.check], limits)
            if not alone.passed:
                return alone, explain_failure(alone)
        return start, (
            f"{explain_failure(start)} Called on its own it is right, so the result depends on "
            "chance or on earlier calls: look for a global or a default argument that changes."
        )

    def _resemblance(
        self, written: tuple[Result, ...], generated: tuple[Result, ...]
    ) -> Literal["broken", "attempt"] | None:
        roles: tuple[Literal["broken", "attempt"], ...] = ("attempt", "broken")
        for role in roles:
            if _alike(written, self.known_results(role)) and _alike(
                generated, self.known_results(role, generated=True)
            ):
                return role
        return None


def _packed(checks: Sequence[Check]) -> list[bytes]:
    return [pack_args(check.args or ()) for check in checks]


def _is_fatal(result: Result) -> bool:
    return result.outcome.fault is not None and result.outcome.fault.kind in _FATAL


def _alike(ours: Sequence[Result], theirs: Sequence[Result]) -> bool:
    return len(ours) == len(theirs) and all(
        one.outcome.behaves_like(other.outcome) for one, other in zip(ours, theirs, strict=True)
    )


def _signature(failures: list[Result]) -> str:
    text = repr([(result.check.args, result.outcome.brief) for result in failures])
    return hashlib.sha256(text.encode("utf-8")).hexdigest()[:16]
