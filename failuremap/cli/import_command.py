from functools import partial
from pathlib import Path

import click

from failuremap.cli.options import FOLDER
from failuremap.cli.output import Problems, say
from failuremap.cli.trust import require_trust, trust_option
from failuremap.core.errors import InputError
from failuremap.core.text import counted
from failuremap.course.load import lesson_folders, load_families
from failuremap.model import Family
from failuremap.notebook.install import add_lessons
from failuremap.records.families import families_from
from failuremap.records.reading import Entry, read_records
from failuremap.records.selection import Selection
from failuremap.runner.parallel import in_parallel
from failuremap.workbook.folder import judge_for


@click.command("import")
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option(
    "--into",
    metavar="DIR",
    type=FOLDER,
    required=True,
    help="The learner's folder.",
)
@click.option("--category", metavar="TEXT", multiple=True, help="Only categories with this text.")
@click.option(
    "--id",
    "ids",
    metavar="ID",
    multiple=True,
    help="Only this record, family or evaluation group. * stands for any text.",
)
@click.option("--text", metavar="TEXT", multiple=True, help="Only records whose prose has this.")
@click.option("--list", "only_list", is_flag=True, help="Show what matches; run and add nothing.")
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    default=500,
    show_default=True,
    help="Refuse to add more families than this.",
)
@trust_option
def command(
    paths: tuple[Path, ...],
    into: Path,
    category: tuple[str, ...],
    ids: tuple[str, ...],
    text: tuple[str, ...],
    only_list: bool,
    limit: int,
    trust: bool,
) -> None:
    """Add a notebook for each family of records to a learner's folder.

    The notebooks run the records' code with your permissions, so import only records that you
    trust. PATH is a file or folder of records, or an author's lesson folder.
    A filter may be repeated. A family is taken, with all its variants, if one record matches.
    """
    selection, problems = Selection(category, ids, text), Problems()
    authored = [path for path in paths if path.is_dir() and lesson_folders(path)]
    corpus = [path for path in paths if path not in authored]
    lessons = [f for path in authored for f in load_families(path) if selection.wants_lesson(f)]
    matches: dict[str, str] = {}
    for record in filter(selection.wants, problems.readable(corpus)):
        matches.setdefault(record["family"], f"{record['id']}  {record.get('category') or ''}")
    count = len(matches) + len(lessons)
    if not count:
        filtered = selection != Selection()
        raise InputError("Nothing matches the filter." if filtered else "Nothing was imported.")
    if only_list:
        for line in (*matches.values(), *(f"{f.id}  {f.contract.category}" for f in lessons)):
            say(line)
        say(f"{counted(count, 'family', 'families')} would be imported.")
    elif count > limit:
        raise InputError(
            f"{count:,} families match, and each notebook takes seconds to build. Choose some "
            "with --category, --id or --text, or raise --limit."
        )
    else:
        require_trust(trust)
        # A second reading, so that only the chosen families are ever held in memory.
        records = (e.record for e in read_records(corpus) if isinstance(e, Entry))
        families = families_from(record for record in records if record["family"] in matches)
        if len(families) < len(matches):
            raise InputError("The input changed or ran dry while it was read. Save it to a file.")
        for outcome in in_parallel(partial(_add, into), [*lessons, *families]):
            if isinstance(outcome, InputError):
                problems.tell(outcome)
            else:
                say(outcome)
    raise SystemExit(2 if problems.count else 0)


def _add(folder: Path, family: Family) -> str | InputError:
    try:
        if family.records and judge_for(family).verdict(family.starter).evidence.passed_every_check:
            raise InputError(f"Record {family.record!r} is no lesson: its broken code passes.")
        told = " ".join(add_lessons(folder, [family]))
    except InputError as error:
        return error
    return f"{family.record}: {told}" if family.records else told
