import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from failuremap.cli.options import timeout_option
from failuremap.cli.output import Problems, say
from failuremap.cli.progress import progress
from failuremap.cli.trust import require_trust, trust_option
from failuremap.core.text import counted
from failuremap.model import Verdict
from failuremap.records.pass_at_k import Tally
from failuremap.records.reading import Unreadable, read_json_lines
from failuremap.records.scoring import Scored, score


@click.command("score")
@click.argument("records", type=click.Path(exists=True, path_type=Path))
@click.argument("answers", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each answer.")
@timeout_option(None, "The limit for one case: 2 seconds.")
@trust_option
def command(
    records: Path, answers: Path, as_json: bool, timeout: float | None, trust: bool
) -> None:
    """Judge many answers to records, and report pass@k.

    RECORDS is whatever verify reads. ANSWERS is JSON Lines with `id`, a record's, and `answer`:
    code, bare or in a Markdown fence. This runs the code of both, in a sandbox where there is one.
    Exit codes: 0 if every answer was judged, whatever its verdict, and 2 on unreadable input.
    """
    require_trust(trust)
    problems, tally = Problems(), Tally()
    with progress("Scoring", lambda: _count(answers)) as advance:
        for result in score(problems.readable([records]), read_json_lines(answers), timeout):
            advance(1)
            if as_json:
                say(json.dumps(_as_json(result)))
            if isinstance(result, Unreadable):
                problems.tell(result)
            else:
                tally.add(result)
    for line in _summary(tally):
        say(line, err=as_json)
    raise SystemExit(2 if problems.count else 0)


def _count(answers: Path) -> int:
    """A pipe can be read only once."""
    return sum(1 for _ in read_json_lines(answers)) if answers.is_file() else 0


def _as_json(result: Scored | Unreadable) -> dict[str, Any]:
    if isinstance(result, Scored):
        return {"id": result.id, "line": result.line, **result.verdict}
    verdict = Verdict("failed", result.problem).as_json()
    return {"id": result.id, "line": result.line, **verdict, "status": "error"}


def _summary(tally: Tally) -> Iterator[str]:
    counts = (f"{tally.statuses[status]:,} {status}" for status in ("passed", "differs", "failed"))
    yield f"{counted(tally.statuses.total(), 'answer')} judged: {', '.join(counts)}."
    if tally.by_fixtures_alone:
        yield f"Only the fixtures decided {tally.by_fixtures_alone:,} of those that passed."
    if rows := list(tally.rows()):
        yield f"{'':9}  Fixtures  Full check  Groups  Category"
    for row in rows:
        yield (
            f"pass@{row.k:<4}  {row.by_fixtures:8.1%}  {row.by_full_check:10.1%}  {row.groups:6,}  "
            + (row.category or "Overall")
        )
