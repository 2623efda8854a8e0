"""The instructor's guide. Every wrong turn in it was run, and is shown with what it did."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from failuremap.classroom.pages import render
from failuremap.classroom.syllabus import INSTRUCTOR
from failuremap.classroom.workshop.plan import Plan
from failuremap.core.errors import InputError
from failuremap.core.shell import python_command
from failuremap.core.values import write_args
from failuremap.judge.judge import Judge
from failuremap.judge.mutants import mutant_limits, reference_mutants
from failuremap.model import Check, Family, Markdown, Program, Result, Verdict
from failuremap.model.edits import faulty_places
from failuremap.runner.parallel import in_parallel
from failuremap.steps import STEPS
from failuremap.steps.guard.strength import guard_with_tests
from failuremap.workbook.folder import judge_for

_MUTANTS_TRIED, _MUTANTS_SHOWN = 10, 2


@dataclass(frozen=True)
class Chapter:
    """`near_misses` are mutants of the fix. `guard` has checks that stop both faulty programs.

    `prediction` is what the broken code does on the input to predict, `solutions` has the answer
    to each skill's step, and `test_file` is `guard` as pytest tests, for a lesson with files.
    """

    judge: Judge
    broken: Verdict
    attempt: Verdict | None
    near_misses: list[tuple[Program, Verdict]]
    guard: list[Check]
    prediction: Result | None
    solutions: dict[str, Markdown]
    test_file: str

    @property
    def faulty_lines(self) -> dict[str, set[int]]:
        lines = defaultdict(set)
        for place in self.judge.family.faulty:
            lines[place.file].add(place.line)
        return lines


def guide(plan: Plan, workshop: Path) -> str:
    def command(*arguments: str | Path) -> str:
        return python_command("-m", "failuremap", *map(str, arguments))

    chapters = list(in_parallel(chapter_on, plan.families))
    grading = ("--lessons", workshop, "--html", "report.html", "--feedback", "feedback")
    return render(
        "guide.html",
        title="Instructor's guide",
        plan=plan,
        chapters=chapters,
        start=command("start", workshop / INSTRUCTOR),
        site=command("site", workshop, "-o", "site"),
        grade=command("grade", "hand-ins", *grading),
    )


def chapter_on(family: Family) -> Chapter:
    judge, programs = judge_for(family), family.versions
    verdicts = {role: judge.verdict(program) for role, program in programs.items()}
    broken, attempt, fixed = verdicts["broken"], verdicts.get("attempt"), verdicts["fixed"]
    if not fixed.passed:
        raise InputError(f"{family.id} cannot be taught: its fix fails. {fixed.reason}")
    if broken.passed:
        raise InputError(f"{family.id} cannot be taught: its broken code passes.")
    guard = _guard(judge, broken, attempt) if attempt else []
    asked = (r for r in judge.known_results("broken") if r.check.label == family.predict)
    solutions = {step: Markdown(STEPS[step](judge).solution()) for step in family.steps}
    test_file = (
        _test_file(judge, guard)
        if family.files and family.contract.driver and "guard" in family.steps
        else ""
    )
    return Chapter(
        judge, broken, attempt, _near_misses(judge), guard, next(asked, None), solutions, test_file
    )


def _near_misses(judge: Judge) -> list[tuple[Program, Verdict]]:
    """Small changes to the repaired lines that give wrong values, the best hidden first."""
    if judge.family.origin or not judge.generated:
        return []
    family, fixed = judge.family, judge.family.versions["fixed"]
    repaired = set(faulty_places(fixed, family.starter))
    edits = (mutant.program for mutant in reference_mutants(family))
    near = [edit for edit in edits if repaired.intersection(faulty_places(fixed, edit))]
    near_misses: dict[str, tuple[Program, Verdict]] = {}
    for program in near[:_MUTANTS_TRIED]:
        verdict = judge.verdict(program, mutant_limits(family))
        proof = verdict.counterexample
        if proof and not proof.outcome.fault and not verdict.resembles and verdict.changes.fixed:
            near_misses.setdefault(verdict.behaviour, (program, verdict))

    def failing(miss: tuple[Program, Verdict]) -> int:
        return len(miss[1].changes.still_failing + miss[1].changes.newly_broken)

    return sorted(near_misses.values(), key=failing)[:_MUTANTS_SHOWN]


def _guard(judge: Judge, broken: Verdict, attempt: Verdict) -> list[Check]:
    """One written check if it stops both, or else a counterexample to each."""
    pairs = zip(judge.known_results("broken"), judge.known_results("attempt"), strict=True)
    stop_both = [
        one.check
        for one, other in pairs
        if one.outcome.was_run and other.outcome.was_run and not (one.passed or other.passed)
    ]
    shortest = sorted(stop_both, key=lambda check: len(check.call))[:1]
    proofs = (verdict.counterexample for verdict in (broken, attempt))
    checks = shortest or [proof.check for proof in proofs if proof]
    return [check for check in checks if check.args is not None]


def _test_file(judge: Judge, checks: list[Check]) -> str:
    """Nothing, unless the step itself accepts it."""
    family, module = judge.family, judge.family.starter.module
    asserts = (
        f"    assert observe({module}, {write_args(check.args or ())}) == {check.expected!r}\n"
        for check in checks
    )
    text = (
        f"{family.contract.driver.rstrip()}\n\n\n"
        f"def test_regression():\n    import {module}\n\n{''.join(asserts)}"
    )
    yours = family.starter.with_files({"tests/test_regression.py": text})
    return text if guard_with_tests(judge, yours, repaired=False).feedback.right else ""
