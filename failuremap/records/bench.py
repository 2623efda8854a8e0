"""The bench of an imported lesson: the record's own harness decides, on each variant."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from threading import RLock
from typing import Literal

from failuremap.errors import InputError
from failuremap.judging.bench import changes_between, explain_failure
from failuremap.model import Check, Family, Fault, Outcome, Result, Trace, Verdict
from failuremap.picture import Grid
from failuremap.records import scripts
from failuremap.records.format import Record, recorded_run, variant_of
from failuremap.records.guard import Guard
from failuremap.records.statements import tidy
from failuremap.records.variant import INDIRECT, Trial, Variant
from failuremap.records.watching import Setup, Watched, watch
from failuremap.running import calls
from failuremap.running.calls import NOT_RUN
from failuremap.running.limits import DEFAULT_LIMITS, SCRIPT_LIMITS, Limits
from failuremap.values import Args, shorten

_NUMBERS = range(1, 6)
_FIXTURES_ONLY = (
    "Only the record's fixtures decided: it has no generator of further inputs, "
    "so a wrong repair can pass."
)


@dataclass(frozen=True)
class _Harness:
    variant: Variant
    script: str
    cut: int | None


class RecordBench:
    """Making one runs nothing. The record's code first runs when its checks are asked for."""

    def __init__(self, family: Family) -> None:
        self.family = family
        self._record = family.records[0]
        self._scripts = scripts.scripts_of(self._record)
        self._has_n = scripts.picks_variant(self._record)
        self.takes_input = family.programs != self._scripts
        self._guard = None if self.takes_input else Guard(self._scripts)
        self._lock = RLock()
        self._found: dict[int, _Harness] = {}
        self._known: dict[str, tuple[Result, ...]] = {}

    @property
    def variants(self) -> tuple[int, ...]:
        return tuple(self._harnesses)

    def checks(self, variant: int) -> tuple[Check, ...]:
        return self._harnesses[variant].variant.checks

    def run_checks(self, source: str, variant: int) -> tuple[Result, ...]:
        return self._try(source, variant, self._limits_for(source, DEFAULT_LIMITS)).results

    def call(self, source: str, args: Args) -> Outcome:
        if not self.takes_input:
            raise InputError("This solve works only inside its script, so it takes no other input.")
        return calls.call(source, args)

    def trace(self, source: str, check: Check) -> Trace:
        if check.origin is None:
            if check.args is not None and self.takes_input:
                return calls.trace(source, check.args)
            return Trace(source, (), NOT_RUN, "This check makes no call to solve to trace.")
        number, first = check.origin
        variant = self._harnesses[number].variant
        index = next((i for i, c in enumerate(variant.checks) if c.origin == check.origin), 0)
        traced = variant.calls_of(index)
        setup, limits = self._setup(source, number), self._limits_for(source, DEFAULT_LIMITS)
        run = watch(setup, limits, traced=traced)
        if len(run.calls) <= first and not run.stopped:  # An earlier call ended the harness.
            run = watch(setup, limits, traced=traced, stand_ins=range(first))
        reached = run.calls[first : traced[-1] + 1]
        outcome = reached[-1].outcome if reached else Outcome(fault=run.stopped or run.died)
        trace = calls.trace_from(source, run.transcript, outcome)
        return trace if outcome.fault is run.stopped else replace(trace, cut="")

    def objection(self, args: Args) -> str | None:
        return None

    def picture(self, args: Args) -> Grid | None:
        return None

    def judge(self, source: str, limits: Limits = DEFAULT_LIMITS) -> Verdict:
        trials = self._try_all(source, limits)
        results = [result for trial in trials for result in trial.results]
        if fault := next((trial.general for trial in trials if trial.general), None):
            reason = f"The code {fault.message}"
            verdict = Verdict("failed", reason, behaviour=fault.brief, traceback=fault.traceback)
        elif all(result.passed for result in results):
            verdict = self._pass(results)
        else:
            verdict = self._failure(results)
        return replace(verdict, printed=trials[0].printed_on_load + verdict.printed)

    def known_results(self, role: str) -> tuple[Result, ...]:
        """What one of the record's own programs does on all variants, run once."""
        with self._lock:
            if role not in self._known:
                trials = self._try_all(self.family.programs[role], SCRIPT_LIMITS)
                self._known[role] = tuple(result for trial in trials for result in trial.results)
            return self._known[role]

    def _pass(self, results: list[Result]) -> Verdict:
        count = len(self.variants)
        scope = f"the {count} variants" if count > 1 else "the one variant"
        unused = sorted({variant_of(one) for one in self.family.records} - set(self.variants))
        return Verdict(
            "passed",
            f"Passed all {len(results)} checks of {scope}. {_FIXTURES_ONLY}",
            changes=changes_between(self.known_results("broken"), results),
            printed=results[0].outcome.printed,
            notes=tuple(
                f"Variant {number} was not used: its checks do not fit this lesson's fixed code."
                for number in unused
            ),
        )

    def _failure(self, results: list[Result]) -> Verdict:
        failures = [r for r in results if not r.passed and r.outcome is not NOT_RUN]
        proof = next((result for result in failures if _is_fatal(result)), failures[0])
        fault, resembles = proof.outcome.fault, self._resemblance(results)
        reason = _explain(proof)
        if resembles == "attempt":
            reason += f" This behaves like the known failed repair. {self.family.attempt_fault}"
        elif resembles == "broken":
            reason += " This still behaves like the broken code on every check."
        story = repr([(r.check.label, r.check.call, r.outcome.brief) for r in failures])
        signature = hashlib.sha256(story.encode("utf-8", "replace")).hexdigest()[:16]
        return Verdict(
            "failed",
            f"{reason.rstrip()} Only the record's fixtures were tried.",
            counterexample=proof,
            changes=changes_between(self.known_results("broken"), results),
            resembles=resembles,
            behaviour=fault.brief if fault and _is_fatal(proof) else signature,
            printed=proof.outcome.printed,
            traceback=fault.traceback if fault else "",
        )

    def _resemblance(self, results: Sequence[Result]) -> Literal["broken", "attempt"] | None:
        # Where the fixtures cannot tell the two apart, "broken" gives less away.
        roles: tuple[Literal["broken", "attempt"], ...] = ("broken", "attempt")
        for role in roles:
            pairs = zip(results, self.known_results(role), strict=True)
            if all(ours.outcome.behaves_like(theirs.outcome) for ours, theirs in pairs):
                return role
        return None

    def _limits_for(self, source: str, limits: Limits) -> Limits:
        """A record that is slow itself, or a busy machine, must not make right code fail."""
        if source in self.family.programs.values():
            return SCRIPT_LIMITS
        elapsed = recorded_run(self._record, "fixed").get("elapsed_ms")
        usual = elapsed / 1000 if isinstance(elapsed, int | float) else 0
        if usual > DEFAULT_LIMITS.seconds / 4:
            return replace(
                limits, seconds=max(limits.seconds, min(4 * usual, SCRIPT_LIMITS.seconds))
            )
        return limits

    def _try_all(self, source: str, limits: Limits) -> list[Trial]:
        limits = self._limits_for(source, limits)
        trials: list[Trial] = []
        for number, harness in self._harnesses.items():
            if trials and trials[-1].stopped:  # Each repeat of a timeout would cost it again.
                skipped = (Result(check, NOT_RUN, False) for check in harness.variant.checks)
                trials.append(Trial(tuple(skipped), stopped=True))
            else:
                trials.append(self._try(source, number, limits))
        return trials

    def _try(self, source: str, number: int, limits: Limits) -> Trial:
        variant = self._harnesses[number].variant
        if self._guard and (objection := self._guard.objection(tidy(source))):
            return variant.cut_short(Fault("result", objection))
        return variant.try_answer(self._setup(source, number), limits)

    def _setup(self, source: str, number: int) -> Setup:
        source = tidy(source)
        if not self._guard:
            harness = self._harnesses[number]
            return Setup(harness.script, harness.cut, scripts.without_harness(source))
        if self._guard.is_whole_script(source):
            return self._whole(source, number)
        # A bare solve joins the broken script, whose names it may need.
        script = self._whole(self._scripts["broken"], number).script
        if cut := scripts.end_of_solve(script, with_helpers=True):
            return Setup(script, cut, source, shares_names=True)
        return self._whole(source, number)

    def _whole(self, source: str, number: int) -> Setup:
        script = scripts.with_variant(source, number) if self._has_n else source
        return Setup(script, scripts.end_of_solve(script))

    @property
    def _harnesses(self) -> dict[int, _Harness]:
        with self._lock:
            self._found = self._found or dict(sorted(self._find_harnesses().items()))
            return self._found

    def _find_harnesses(self) -> dict[int, _Harness]:
        """The variants that were imported, then those that another N brings out."""
        own = variant_of(self._record)
        setup = self._reference(self._record, own)
        run = watch(setup, SCRIPT_LIMITS)
        if problem := self._problem(run):
            raise InputError(
                f"Record {self._record['id']!r} cannot judge answers: its fixed script {problem}"
            )
        found = {own: _Harness(Variant(own, run), setup.script, setup.cut)}
        for record in self.family.records[1:]:
            number = variant_of(record)
            if number in found or not self._fits(record):
                continue
            if harness := self._working(record, number):
                found[number] = harness
        if self._has_n and not found.keys() >= set(_NUMBERS):
            self._add_other_numbers(found, own)
        return found

    def _fits(self, record: Record) -> bool:
        """Whether another record's harness can judge this lesson's programs."""
        expected = scripts.with_variant(self._scripts["fixed"], variant_of(record))
        if self._has_n and scripts.scripts_of(record)["fixed"] == expected:
            return True
        return self.takes_input and scripts.isolated_programs(record) is not None

    def _add_other_numbers(self, found: dict[int, _Harness], own: int) -> None:
        tried = {n: self._working(self._record, n) for n in {own, *_NUMBERS, _NUMBERS.stop}}
        again = tried[own]
        # A harness that differs from run to run would seem to differ for every N.
        if not again or again.variant.content != found[own].variant.content:
            return
        working = {n: harness for n in _NUMBERS if (harness := tried[n])}
        known = len(found)
        for number, harness in working.items():
            content = harness.variant.content
            if not any(content <= other.variant.content for other in found.values()):
                found.setdefault(number, harness)
        # A script that refuses an N beyond its last lists its variants, and some may be repeats.
        if (len(found) > known or known > 1) and not tried[_NUMBERS.stop]:
            found.update(working | found)

    def _working(self, record: Record, number: int) -> _Harness | None:
        setup = self._reference(record, number)
        run = watch(setup, SCRIPT_LIMITS)
        if self._problem(run):
            return None
        return _Harness(Variant(number, run), setup.script, setup.cut)

    def _reference(self, record: Record, number: int) -> Setup:
        if not self.takes_input:
            return self._whole(self._scripts["fixed"], number)
        script = scripts.scripts_of(record)["fixed"]
        cut = scripts.end_of_solve(script)
        if number != variant_of(record):
            script = scripts.with_variant(script, number)
        return Setup(script, cut, self.family.programs["fixed"])

    def _problem(self, run: Watched) -> str | None:
        if run.observations is None:
            return (run.stopped or run.died).message
        if failed := [seen.label for seen in run.observations if not seen.passed]:
            return f"fails its own check {shorten(failed[0], 80)!r} here."
        if not run.observations:
            return "makes no checks."
        return "never calls solve." if self.takes_input and not run.calls else None


def _is_fatal(result: Result) -> bool:
    fault = result.outcome.fault
    return fault is not None and fault.kind in ("timeout", "memory", "output", "crash", "input")


def _explain(result: Result) -> str:
    check, outcome = result.check, result.outcome
    if check.call and not check.call.startswith(INDIRECT) and not outcome.gives(check.expected):
        return explain_failure(result)
    name = f"The check {shorten(check.label, 80)!r}"
    if check.call:
        name += f", around {shorten(check.call.removeprefix(INDIRECT), 300)},"
    wanted = shorten(repr(check.expected), 200)
    if outcome.fault:
        return f"{name} expects {wanted}, but the code {outcome.told}"
    if outcome.gives(check.expected):
        return f"{name} fails although it ends up with {wanted}. Does the code change shared data?"
    types = " Types count: True is not 1." if outcome.value == check.expected else ""
    return f"{name} expects {wanted}, but got {shorten(outcome.brief, 200)}.{types}"
