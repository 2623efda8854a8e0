"""The instructor's guide. Every wrong turn in it was run, and is shown with what it did."""

from dataclasses import dataclass

from failuremap.classroom.pages import render
from failuremap.classroom.plan import Plan
from failuremap.diffs import changed_lines, faulty_lines
from failuremap.errors import InputError
from failuremap.judging.bench import Bench
from failuremap.judging.mutants import edits_of
from failuremap.library import bench_for
from failuremap.model import Check, Family, Verdict
from failuremap.running.limits import Limits
from failuremap.running.parallel import in_parallel

_SLIPS_TRIED, _SLIPS_SHOWN = 10, 2
# Some slips never end, and those are not shown.
_HASTY = Limits(seconds=0.5)


@dataclass(frozen=True)
class Chapter:
    """`slips` are near misses of the fix. `guard` is a check that stops both faulty programs."""

    bench: Bench
    broken: Verdict
    attempt: Verdict
    slips: list[tuple[str, Verdict]]
    guard: Check | None


def guide(plan: Plan) -> str:
    chapters = list(in_parallel(chapter_on, plan.families))
    return render("guide.html", title="Instructor's guide", plan=plan, chapters=chapters)


def chapter_on(family: Family) -> Chapter:
    bench, programs = bench_for(family), family.programs
    broken, attempt, fixed = (bench.judge(programs[r]) for r in ("broken", "attempt", "fixed"))
    if not fixed.passed:
        raise InputError(f"{family.id} cannot be taught: its fix fails. {fixed.reason}")
    if broken.passed:
        raise InputError(f"{family.id} cannot be taught: its broken code passes.")
    return Chapter(bench, broken, attempt, [] if family.records else _slips(bench), _guard(bench))


def _slips(bench: Bench) -> list[tuple[str, Verdict]]:
    """Small changes to the repaired lines that give wrong values, the best hidden first."""
    fixed = bench.family.programs["fixed"]
    repaired = set(faulty_lines(fixed, bench.family.programs["broken"]))
    near = [edit.source for edit in edits_of(fixed) if changed_lines(fixed, edit.source) & repaired]
    slips: dict[str, tuple[str, Verdict]] = {}
    for source in near[:_SLIPS_TRIED]:
        verdict = bench.judge(source, _HASTY)
        proof = verdict.counterexample
        if proof and not proof.outcome.fault and not verdict.resembles and verdict.changes.fixed:
            slips.setdefault(verdict.behaviour, (source, verdict))

    def failing(slip: tuple[str, Verdict]) -> int:
        return len(slip[1].changes.still_failing + slip[1].changes.newly_broken)

    return sorted(slips.values(), key=failing)[:_SLIPS_SHOWN]


def _guard(bench: Bench) -> Check | None:
    programs = bench.family.programs
    stop_both = [
        one.check
        for variant in bench.variants
        for one, other in zip(
            bench.run_checks(programs["broken"], variant),
            bench.run_checks(programs["attempt"], variant),
            strict=True,
        )
        if not (one.passed or other.passed) and one.check.args is not None
    ]
    return min(stop_both, key=lambda check: len(check.call), default=None)
