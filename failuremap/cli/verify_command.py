import json
import os
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from failuremap.cli.options import timeout_option
from failuremap.cli.output import Problems, say
from failuremap.cli.progress import progress
from failuremap.cli.trust import require_trust, trust_option
from failuremap.core.text import counted
from failuremap.model.limits import SCRIPT_LIMITS
from failuremap.records.reading import Entry, Unreadable, files_at, read_records
from failuremap.records.verifying import Verified, verify
from failuremap.runner.parallel import in_parallel


@click.command("verify")
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each record.")
@timeout_option(SCRIPT_LIMITS.seconds, "The limit for one script.")
@trust_option
def command(paths: tuple[Path, ...], as_json: bool, timeout: float, trust: bool) -> None:
    """Check records' hashes, and rerun their scripts.

    This runs the records' code, in a sandbox where there is one.
    PATH is a record, a JSON array, JSON Lines, any of these in gzip, or a folder of them.
    Exit codes: 0 if all hold, 1 on a mismatch, 2 on unreadable input.
    """
    require_trust(trust)
    work = partial(verify, limits=replace(SCRIPT_LIMITS, seconds=timeout))
    problems, total, faulty = Problems(), 0, 0
    for result in in_parallel(work, _read_with_progress(paths)):
        if as_json:
            say(json.dumps(_as_json(result)))
        if isinstance(result, Unreadable):
            problems.tell(result)
            continue
        total, faulty = total + 1, faulty + bool(result.mismatches)
        if result.mismatches and not as_json:
            say(f"MISMATCH {result.id} ({result.path}, line {result.line})")
            for mismatch in result.mismatches:
                say(f"  {mismatch.field}: {mismatch.problem}")
    summary = f"{total - faulty:,} of {counted(total, 'record')} verified"
    summary += f"; {faulty:,} with mismatches" * bool(faulty)
    summary += f"; {problems.count:,} more could not be read" * bool(problems.count)
    say(f"{summary}.", err=as_json)
    raise SystemExit(2 if problems.count else 1 if faulty else 0)


def _as_json(result: Verified | Unreadable) -> dict[str, Any]:
    place = {"file": str(result.path), "line": result.line}
    if isinstance(result, Unreadable):
        return place | {"id": None, "passed": False, "mismatches": [], "error": result.problem}
    found = [asdict(mismatch) for mismatch in result.mismatches]
    return place | {"id": result.id, "passed": not found, "mismatches": found, "error": None}


def _read_with_progress(paths: tuple[Path, ...]) -> Iterator[Entry | Unreadable]:
    """The bar follows the bytes read, since reading keeps only a little ahead of the work."""
    files = (file for path in paths for file in files_at(path) if os.path.isfile(file))
    with progress("Verifying", lambda: sum(file.stat().st_size for file in files)) as advance:
        yield from read_records(paths, advance)
