from pathlib import Path

import click

from failuremap.authoring.audit import complaints, mutation_complaints
from failuremap.authoring.mutation import Measure, measure
from failuremap.catalog.course import CONTENT
from failuremap.catalog.load import lesson_folders, load_contract, load_family
from failuremap.errors import InputError
from failuremap.judging.authored import AuthoredBench


@click.command("audit")
@click.argument(
    "path", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--quick", is_flag=True, help="Leave out the mutants, which take most of the time.")
def command(path: Path | None, quick: bool) -> None:
    """Check lessons for faults, weak tests and spoilers.

    PATH is a lesson, a contract or a folder of contracts; the default is the whole course.
    This runs the lessons' code.
    """
    folders = [folder.resolve() for folder in lesson_folders(path or CONTENT)]
    if not folders:
        raise InputError(f"{path}: holds no family.toml. `failuremap new` makes a lesson.")
    measures: dict[Path, Measure] = {}
    faulty = 0
    for folder in folders:
        try:
            bench = AuthoredBench(load_family(folder, load_contract(folder.parent)))
            found = complaints(bench)
            if not (quick or found or folder.parent in measures):
                measures[folder.parent] = measure(bench)
                click.echo(f"{folder.parent.name}: {_kill_rates([measures[folder.parent]])}")
                for name in measures[folder.parent].survivors:
                    if reason := bench.family.contract.survivors.get(name):
                        click.echo(f"     survives: {name} ({reason})")
                found = mutation_complaints(bench.family, measures[folder.parent])
        except InputError as error:
            found = [str(error)]
        faulty += bool(found)
        click.echo(f"{'FAIL' if found else 'ok  '} {folder.parent.name}/{folder.name}")
        for complaint in found:
            click.echo(f"     - {complaint}")
    if len(measures) > 1:
        click.echo(f"All contracts: {_kill_rates(list(measures.values()))}")
    click.echo(
        f"{len(folders) - faulty} of {len(folders)} lessons are sound: fixed passes, broken and "
        "attempt fail and differ, the checks are valid, the search finds both faults, and no "
        "listed spoiler comes early."
    )
    raise SystemExit(1 if faulty else 0)


def _kill_rates(measures: list[Measure]) -> str:
    total = sum(one.total for one in measures)
    killed = sum(one.killed for one in measures)
    by_fixtures = sum(one.killed_by_fixtures for one in measures)
    return (
        f"of {total} mutants the judge kills {killed} ({killed / total:.1%}), "
        f"the fixtures alone {by_fixtures} ({by_fixtures / total:.1%})"
    )
