import json

import click

from failuremap.course.index import course


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON array.")
def command(as_json: bool) -> None:
    """List the lessons of the course: the recommended path, then more practice."""
    rows = [
        {
            "id": family.id,
            "title": family.title,
            "category": family.contract.category,
            "evaluation_group": family.contract.evaluation_group,
            "notebook": family.notebook,
            "record": family.record,
            "difficulty": family.difficulty,
            "minutes": family.minutes,
            "track": family.track,
            "files": family.files,
            "on_path": bool(family.path),
            "teaches": family.teaches,
        }
        for family in course()
    ]
    if as_json:
        click.echo(json.dumps(rows, indent=2))
        return
    width = max(len(family.id) for family in course())
    for number, row in enumerate(rows, 1):
        line = "{:>2}  {id:<{width}}  {where:<5}  {track:<9}  level {difficulty}  "
        line += "{minutes} min  {title} ({category})"
        where = "path" if row["on_path"] else "extra"
        click.echo(line.format(number, width=width, where=where, **row))
