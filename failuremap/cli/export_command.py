from pathlib import Path

import click

from failuremap.cli.options import FOLDER
from failuremap.cli.output import Problems, say
from failuremap.core.errors import InputError
from failuremap.core.outputs import write_output
from failuremap.core.text import counted
from failuremap.course.index import course
from failuremap.model import Family
from failuremap.records.exporting import NotAScript, records_of
from failuremap.records.format import Record, as_line
from failuremap.runner.parallel import in_parallel
from failuremap.workbook.folder import resolve


@click.command("export")
@click.argument("lessons", metavar="[LESSON]...", nargs=-1)
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=FOLDER,
    required=True,
    help="Where the records are written, one file each.",
)
def command(lessons: tuple[str, ...], output: Path) -> None:
    """Write lessons as Failure Map records, five each.

    LESSON is a lesson's id or an author's lesson folder; the default is the whole course.
    A lesson that cannot be a standalone script is named and passed over.
    This runs the lessons' code, to record what it does.
    """
    families: dict[str, Family] = {}
    for family in [f for name in lessons for f in resolve(name)] if lessons else course():
        if families.setdefault(family.id, family).folder != family.folder:
            raise InputError(f"Two of these lessons are named {family.id}. Rename one of them.")
    problems, written = Problems(), 0
    for records in in_parallel(_records_or_error, families.values()):
        if isinstance(records, NotAScript):
            say(str(records))
            continue
        if isinstance(records, InputError):
            problems.tell(records)
            continue
        for record in records:
            try:
                write_output(output / f"{record['id']}.json", as_line(record))
            except InputError as error:
                problems.tell(error)
                continue
            written += 1
            if not record["verified"]:
                say(f"{record['id']} has verified false: its checks do not single out the fix.")
    say(f"Wrote {counted(written, 'record')} to {output}.")
    raise SystemExit(2 if problems.count else 0)


def _records_or_error(family: Family) -> list[Record] | InputError:
    try:
        return records_of(family)
    except InputError as error:
        return error
