import json
from pathlib import Path

import click

from failuremap.cli.options import EXISTING_FOLDER
from failuremap.cli.workbook_folder import existing_workbook
from failuremap.library import Library
from failuremap.progress.summary import next_up


@click.command("status")
@click.argument("folder", metavar="[DIR]", required=False, type=EXISTING_FOLDER)
@click.option("--kinds", is_flag=True, help="Show the kind of unsolved lessons too (spoilers).")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object.")
def command(folder: Path | None, kinds: bool, as_json: bool) -> None:
    """Show what is new, begun, solved or due for review, and where to continue."""
    folder = existing_workbook(folder, "failuremap status DIR")
    found, problems = Library(folder).progress()
    suggestion = next_up(found)
    for problem in problems:
        click.echo(problem, err=True)
    kind = {s.family.id: s.family.kind if kinds or s.solved else None for s in found}
    if as_json:
        lessons = [
            {
                "id": standing.family.id,
                "state": standing.state,
                "solved": standing.aid or None,
                "hints": standing.hints,
                "recheck": standing.recheck,
                "latest_check_failed": standing.last_check_failed,
                "kind": kind[standing.family.id],
            }
            for standing in found
        ]
        click.echo(
            json.dumps({"continue": suggestion and suggestion.family.id, "lessons": lessons})
        )
        return
    width = max((len(standing.family.id) for standing in found), default=0)
    for domain in dict.fromkeys(standing.family.contract.category for standing in found):
        click.echo(domain)
        for number, standing in enumerate(found, 1):
            if standing.family.contract.category == domain:
                name = standing.family.id
                told = standing.summary + (f"  [{kind[name]}]" if kind[name] else "")
                click.echo(f"  {number:>2}  {name:<{width}}  {told}")
    click.echo(
        f"\n{sum(standing.solved for standing in found)} of {len(found)} solved in {folder}."
    )
    if suggestion:
        click.echo(f"Continue: {suggestion.family.notebook} ({suggestion.why})")
