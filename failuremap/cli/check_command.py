import json
import os
from pathlib import Path

import click

from failuremap.cli.options import timeout_option
from failuremap.cli.output import escaped
from failuremap.errors import InputError
from failuremap.files import UnreadableText, read_text
from failuremap.library import bench_for, resolve
from failuremap.model import Verdict
from failuremap.running.limits import DEFAULT_LIMITS, Limits
from failuremap.running.parallel import in_parallel


@click.command("check")
@click.argument("lesson")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path())
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each file.")
@timeout_option(
    DEFAULT_LIMITS.seconds,
    "The limit for one call of solve. All the calls of a run together get five times this.",
)
def command(lesson: str, files: tuple[str, ...], as_json: bool, timeout: float) -> None:
    """Judge Python files that define solve.

    LESSON is a lesson's id, the id of the record it follows, an author's lesson folder, or a
    record file. This runs each FILE and, for a record file, the record's own code.
    """
    families = resolve(lesson)
    if len(families) != 1:
        raise InputError(f"{lesson} holds {len(families)} lessons. Name the folder of one.")
    bench = bench_for(families[0])

    def judge(file: str) -> tuple[Verdict, int]:
        try:
            verdict = bench.judge(read_text(Path(file)), Limits(seconds=timeout))
        except UnreadableText as error:  # The answer is there, and it is faulty.
            return Verdict("failed", str(error)), 1
        except InputError as error:
            if os.path.isfile(file) and os.access(file, os.R_OK):
                raise
            return Verdict("failed", str(error)), 2
        return verdict, 0 if verdict.passed else 1

    worst = 0
    for file, (verdict, status) in zip(files, in_parallel(judge, files), strict=True):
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
    if verdict.printed:
        lines += ["It printed:", *verdict.printed[:2_000].splitlines()[:40]]
    lines += verdict.traceback.splitlines()
    return "\n  ".join([f"{'PASS' if verdict.passed else 'FAIL'} {file}", *map(escaped, lines)])
