import json
from pathlib import Path

import click

from failuremap.cli.options import timeout_option
from failuremap.cli.output import escaped
from failuremap.core.errors import InputError
from failuremap.core.files import UnreadableText
from failuremap.course.wheels import fetch_for
from failuremap.model import Verdict
from failuremap.model.program_files import read_program
from failuremap.runner.parallel import in_parallel
from failuremap.workbook.folder import judge_for, resolve_one


@click.command("check")
@click.argument("lesson")
@click.argument("files", metavar="PATH...", nargs=-1, required=True, type=click.Path())
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each path.")
@timeout_option(None, "The limit for one case: 2 seconds, unless the contract sets another.")
def command(lesson: str, files: tuple[str, ...], as_json: bool, timeout: float | None) -> None:
    """Judge repairs: Python files that define solve, or folders that hold a lesson's files.

    LESSON is a lesson's id, the id of the record it follows, an author's lesson folder, or a
    record file. This runs the code at each PATH and, for a record file, the record's own.
    """
    family = resolve_one(lesson)
    fetch_for([family])
    judge, limits = judge_for(family), family.contract.limits.with_seconds(timeout)

    def check(file: str) -> tuple[Verdict, int]:
        try:
            program = read_program(Path(file), family.starter)
        except InputError as error:  # An answer that is there but is not text is a faulty one.
            return Verdict("failed", str(error)), 1 if isinstance(error, UnreadableText) else 2
        verdict = judge.verdict(program, limits)
        return verdict, 0 if verdict.passed else 1

    worst = 0
    for file, (verdict, status) in zip(files, in_parallel(check, files), strict=True):
        worst = max(worst, status)
        if as_json:
            click.echo(json.dumps({"file": file, **verdict.as_json()}))
        else:
            click.echo(_as_text(file, verdict))
    raise SystemExit(worst)


def _as_text(file: str, verdict: Verdict) -> str:
    lines = [verdict.reason, *verdict.notes]
    if not verdict.passed:
        changes = verdict.changes
        groups = (
            ("Fixed", changes.fixed),
            ("Still failing", changes.still_failing),
            ("Newly broken", changes.newly_broken),
        )
        lines += [f"{name}: {'; '.join(labels)}" for name, labels in groups if labels]
    if python := verdict.counterexample and verdict.counterexample.check.python:
        lines += ["To reproduce it:", *(f"    {line}" for line in python.split("\n")[:100])]
    if verdict.printed:
        lines += ["It printed:", *verdict.printed[:2_000].splitlines()[:40]]
    if verdict.logged and not verdict.passed:
        lines += ["Its log ends:", *verdict.logged[-2_000:].splitlines()[-8:]]
    lines += verdict.traceback.splitlines()
    word = {"passed": "PASS", "differs": "DIFFERS"}.get(verdict.status, "FAIL")
    return "\n  ".join([f"{word} {file}", *map(escaped, lines)])
