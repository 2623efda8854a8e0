"""The instructor's guide. Every wrong turn in it was run, and is shown with what it did."""

from dataclasses import dataclass

from failuremap.classroom.pages import render
from failuremap.classroom.plan import Plan
from failuremap.diffs import faulty_places
from failuremap.errors import InputError
from failuremap.judging.judge import Judge
from failuremap.judging.mutants import mutant_limits, slips_of
from failuremap.library import judge_for
from failuremap.model import Check, Family, Program, Verdict
from failuremap.runners.parallel import in_parallel

_SLIPS_TRIED, _SLIPS_SHOWN = 10, 2


@dataclass(frozen=True)
class Chapter:
    """`slips` are near misses of the fix. `guard` is a check that stops both faulty programs."""

    judge: Judge
    broken: Verdict
    attempt: Verdict
    slips: list[tuple[Program, Verdict]]
    guard: Check | None


def guide(plan: Plan) -> str:
    chapters = list(in_parallel(chapter_on, plan.families))
    return render("guide.html", title="Instructor's guide", plan=plan, chapters=chapters)


def chapter_on(family: Family) -> Chapter:
    judge, programs = judge_for(family), family.versions
    broken, attempt, fixed = (judge.verdict(programs[r]) for r in ("broken", "attempt", "fixed"))
    if not fixed.passed:
        raise InputError(f"{family.id} cannot be taught: its fix fails. {fixed.reason}")
    if broken.passed:
        raise InputError(f"{family.id} cannot be taught: its broken code passes.")
    return Chapter(judge, broken, attempt, _slips(judge), _guard(judge))


def _slips(judge: Judge) -> list[tuple[Program, Verdict]]:
    """Small changes to the repaired lines that give wrong values, the best hidden first."""
    if not judge.generated:
        return []
    family, fixed = judge.family, judge.family.versions["fixed"]
    repaired = set(faulty_places(fixed, family.starter))
    edits = (slip.program for slip in slips_of(family))
    near = [edit for edit in edits if repaired.intersection(faulty_places(fixed, edit))]
    slips: dict[str, tuple[Program, Verdict]] = {}
    for program in near[:_SLIPS_TRIED]:
        verdict = judge.verdict(program, mutant_limits(family))
        proof = verdict.counterexample
        if proof and not proof.outcome.fault and not verdict.resembles and verdict.changes.fixed:
            slips.setdefault(verdict.behaviour, (program, verdict))

    def failing(slip: tuple[Program, Verdict]) -> int:
        return len(slip[1].changes.still_failing + slip[1].changes.newly_broken)

    return sorted(slips.values(), key=failing)[:_SLIPS_SHOWN]


def _guard(judge: Judge) -> Check | None:
    programs = judge.family.versions
    stop_both = [
        one.check
        for variant in judge.variants
        for one, other in zip(
            judge.run_checks(programs["broken"], variant),
            judge.run_checks(programs["attempt"], variant),
            strict=True,
        )
        if not (one.passed or other.passed) and one.check.args is not None
    ]
    return min(stop_both, key=lambda check: len(check.call), default=None)
