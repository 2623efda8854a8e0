import json
from collections import defaultdict
from pathlib import Path

import click

from failuremap.cli.options import EXISTING_FOLDER
from failuremap.cli.workbook_folder import existing_workbook
from failuremap.model import Family
from failuremap.workbook.folder import Workbook
from failuremap.workbook.notebook_index import NotebookIndex
from failuremap.workbook.progress import next_up, reviews_due


@click.command("status")
@click.argument("folder", metavar="[DIR]", required=False, type=EXISTING_FOLDER)
@click.option("--kinds", is_flag=True, help="Show the kind of unsolved lessons too (spoilers).")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object.")
def command(folder: Path | None, kinds: bool, as_json: bool) -> None:
    """Show what is new, begun, solved or due for review, and where to continue."""
    folder = existing_workbook(folder, "failuremap status DIR")
    workbook = Workbook(folder)
    found, problems = workbook.progress()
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
    on_path = {family.id for family in workbook.path()}
    width = max((len(standing.family.title) for standing in found), default=0)
    sections = defaultdict(list)
    for number, standing in enumerate(found, 1):
        family = standing.family
        told = standing.summary + (f"  [{kind[family.id]}]" if kind[family.id] else "")
        heading = "The path" if family.id in on_path else f"More practice: {family.track}"
        sections[heading].append(f"{number:>4}  {family.title:<{width}}  {told}")
    for heading, lines in sections.items():
        click.echo("\n".join([heading, *lines]))
    click.echo(
        f"\n{sum(standing.solved for standing in found)} of {len(found)} solved in {folder}."
    )
    notebooks = NotebookIndex(folder)

    def notebook(family: Family) -> Path:
        return (notebooks.notebook_of(family) or folder / family.notebook).relative_to(folder)

    for solved, practice in reviews_due(found):
        click.echo(f"Review due: {notebook(practice)} (after {solved.title})")
    if suggestion:
        click.echo(f"Continue: {notebook(suggestion.family)} ({suggestion.why})")
