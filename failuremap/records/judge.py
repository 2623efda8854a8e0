"""The judge of an imported lesson: the record's own harness runs the checks of each variant."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from failuremap.core.errors import InputError
from failuremap.core.files import with_unix_newlines
from failuremap.core.source import as_python, bound_by, runnable, statements_of
from failuremap.core.text import counted, shorten
from failuremap.debugger.recording.events import why_cut
from failuremap.judge.judge import Judge, Trial
from failuremap.judge.search import Search
from failuremap.model import (
    NOT_RUN,
    Check,
    Family,
    Fault,
    Limits,
    Outcome,
    Program,
    Result,
    Trace,
    Verdict,
)
from failuremap.model.limits import SCRIPT_LIMITS
from failuremap.records import scripts
from failuremap.records.derived_inputs import DerivedInputs
from failuremap.records.format import Record, recorded_run, variant_of
from failuremap.records.protection import HarnessProtection
from failuremap.records.variant import Variant
from failuremap.records.watching import Setup, Watched, watch
from failuremap.runner import cases

_NUMBERS = range(1, 6)


@dataclass(frozen=True)
class _Harness:
    variant: Variant
    script: str
    cut: int | None


class RecordJudge(Judge):
    """The record's code first runs when its checks are asked for."""

    def __init__(self, family: Family) -> None:
        super().__init__(family)
        self._record = family.records[0]
        self._scripts = scripts.scripts_of(self._record)
        self._has_n = scripts.picks_variant(self._record)
        self.takes_input = family.programs != self._scripts
        self._protection = None if self.takes_input else HarnessProtection(self._scripts)
        self._found: dict[int, _Harness] = {}
        self._searches: dict[str, Search] = {}

    @property
    def variants(self) -> tuple[int, ...]:
        return tuple(self._harnesses)

    @property
    def search(self) -> Search | None:
        """Only a check that looks at the result itself shows what `solve` takes and must give."""
        if not self.takes_input:
            return None
        with self._lock:
            if (key := repr(self.set_aside)) not in self._searches:
                checks = (check for number in self.variants for check in self.checks(number))
                fixtures = [check.args for check in checks if check.args is not None]
                inputs = DerivedInputs(self.family, fixtures, self.set_aside)
                self._searches = {key: Search(self.family, inputs)}
            return self._searches[key]

    def verdict(self, code: Program | str, limits: Limits | None = None) -> Verdict:
        given = program = Program.of(code)
        if self.takes_input and given.is_cell:
            program = Program.of(scripts.without_harness(_as_source(given.text)))
        return replace(super().verdict(program, limits), program=given)

    def checks(self, variant: int) -> tuple[Check, ...]:
        return self._harnesses[variant].variant.checks

    def run_checks(self, program: Program, variant: int) -> tuple[Result, ...]:
        return self._try(program.text, variant, self._limits_for(program.text, Limits())).results

    def trace_case(self, program: Program, check: Check) -> Trace:
        if check.origin is None:
            if check.args is not None and self.takes_input:
                return cases.trace(program, check.args)
            return Trace(program, (), NOT_RUN, "This check makes no call to solve to trace.")
        source = program.text
        number, first = check.origin
        variant = self._harnesses[number].variant
        index = next((i for i, c in enumerate(variant.checks) if c.origin == check.origin), 0)
        traced = variant.calls_of(index)
        setup, limits = self._setup(source, number), self._limits_for(source, Limits())
        run = watch(setup, limits, traced=traced)
        if len(run.calls) <= first and not run.stopped:  # An earlier call ended the harness.
            run = watch(setup, limits, traced=traced, stand_ins=range(first))
        reached = run.calls[first : traced[-1] + 1]
        outcome = reached[-1].outcome if reached else Outcome(fault=run.stopped or run.died)
        trace = cases.trace_from(program, run.transcript, outcome)
        return (
            trace if outcome.fault is run.stopped else replace(trace, cut=why_cut(trace.recording))
        )

    def try_written(self, program: Program, limits: Limits) -> Trial:
        limits = self._limits_for(program.text, limits)
        trials: list[Trial] = []
        for number, harness in self._harnesses.items():
            if any(trial.stopped for trial in trials):
                trials.append(
                    Trial(tuple(Result(c, NOT_RUN, False) for c in harness.variant.checks))
                )
            else:
                trials.append(self._try(program.text, number, limits))
        results = tuple(result for trial in trials for result in trial.results)
        general = next((trial.general for trial in trials if trial.general), None)
        return Trial(results, general, trials[0].printed_on_load)

    def notes_on_pass(self, results: Sequence[Result]) -> tuple[str, ...]:
        unused = sorted({variant_of(one) for one in self.family.records} - set(self.variants))
        notes = [
            f"Variant {number} was not used: its checks do not fit this lesson's fixed code."
            for number in unused
        ]
        if self.set_aside:
            inputs = counted(len(self.set_aside), "input")
            notes.append(f"This leaves out {inputs} that you set aside, and any of the same kind.")
        return tuple(notes)

    def _limits_for(self, source: str, limits: Limits) -> Limits:
        """A record that is slow itself, or a busy machine, must not make right code fail."""
        if source in self.family.programs.values():
            return SCRIPT_LIMITS
        elapsed = recorded_run(self._record, "fixed").get("elapsed_ms")
        usual = elapsed / 1000 if isinstance(elapsed, int | float) else 0
        if usual > Limits.seconds / 4:
            return replace(
                limits, seconds=max(limits.seconds, min(4 * usual, SCRIPT_LIMITS.seconds))
            )
        return limits

    def _try(self, source: str, number: int, limits: Limits) -> Trial:
        variant = self._harnesses[number].variant
        if self._protection and (objection := self._protection.objection(_as_source(source))):
            return variant.cut_short(Fault("result", objection))
        return variant.try_answer(self._setup(source, number), limits)

    def _setup(self, source: str, number: int) -> Setup:
        source = _as_source(source)
        if not self._protection:
            harness = self._harnesses[number]
            return Setup(harness.script, harness.cut, runnable(scripts.without_harness(source)))
        if self._protection.is_whole_script(source):
            return self._whole(source, number)
        # A bare solve joins the broken script, whose names it may need.
        script = self._whole(self._scripts["broken"], number).script
        if cut := scripts.end_of_solve(script, with_helpers=True):
            known = frozenset(bound_by(statements_of(script)))
            return Setup(script, cut, runnable(source, known), shares_names=True)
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


def _as_source(cell: str) -> str:
    return with_unix_newlines(as_python(cell))
