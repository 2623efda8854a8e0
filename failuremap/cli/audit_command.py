from itertools import chain, groupby
from pathlib import Path

import click

from failuremap.authoring.audit import complaints, mutation_complaints, prose_complaints
from failuremap.authoring.conflicts import clashes, unfinished_lessons
from failuremap.authoring.mutation import Measure, measure
from failuremap.cli.options import EXISTING_FOLDER
from failuremap.cli.output import say
from failuremap.core.errors import InputError
from failuremap.course.index import CONTENT
from failuremap.course.load import lesson_folders, load_contract, load_family
from failuremap.judge.judge import Judge
from failuremap.model import Family, Program
from failuremap.runner.job import RunnerUnavailable
from failuremap.runner.parallel import in_parallel
from failuremap.workbook.folder import judge_for


@click.command("audit")
@click.argument("path", required=False, type=EXISTING_FOLDER)
@click.option("--quick", is_flag=True, help="Leave out the mutants, which take most of the time.")
def command(path: Path | None, quick: bool) -> None:
    """Check lessons for faults, weak tests and spoilers.

    PATH is a lesson, a contract or a folder of contracts; the default is the whole course.
    This runs the lessons' code.
    """
    path = path or CONTENT
    folders = [folder.resolve() for folder in lesson_folders(path) + unfinished_lessons(path)]
    if not folders:
        raise InputError(f"{path}: holds no family.toml. `failuremap new` makes a lesson.")
    measures: dict[Path, Measure] = {}
    earlier: list[Family] = []
    faulty = 0
    contracts = (list(lessons) for _, lessons in groupby(folders, key=lambda one: one.parent))
    for folder, judge, found in chain.from_iterable(in_parallel(_audit_contract, contracts)):
        if judge:
            found += clashes(judge.family, earlier)
            earlier.append(judge.family)
            # A project's mutants are those of the functions that each lesson changes.
            mutated = folder if judge.family.files else folder.parent
            if not (quick or found or mutated in measures):
                found = _measure_mutants(judge, mutated, measures)
            found += prose_complaints(judge.family)
        faulty += bool(found)
        say(f"{'FAIL' if found else 'ok  '} {folder.parent.name}/{folder.name}")
        for complaint in found:
            say(f"     - {complaint}")
    if len(measures) > 1:
        say(f"All contracts: {_kill_rates(list(measures.values()))}")
    sound = f"{len(folders) - faulty} of {len(folders)} lessons are sound"
    if faulty:
        say(f"{sound}. Fix what is listed and audit again: one fault can hide others.")
        raise SystemExit(1)
    say(
        f"{sound}: fixed passes, the other versions fail, the checks are valid, any search finds "
        "the faults, and no listed spoiler comes early." + " The mutants were left out." * quick
    )


def _audit_contract(folders: list[Path]) -> list[tuple[Path, Judge | None, list[str]]]:
    """Each lesson with its judge, unless it is unusable, and its complaints."""
    audited: list[tuple[Path, Judge | None, list[str]]] = []
    sound: dict[Program, Judge] = {}
    for folder in folders:
        try:
            judge = judge_for(load_family(folder, load_contract(folder.parent)))
            fixed = judge.family.versions["fixed"]
            audited.append((folder, judge, found := complaints(judge, sound.get(fixed))))
            if not found:
                sound.setdefault(fixed, judge)
        except RunnerUnavailable:
            raise
        except InputError as error:
            audited.append((folder, None, [str(error)]))
    return audited


def _measure_mutants(judge: Judge, folder: Path, measures: dict[Path, Measure]) -> list[str]:
    try:
        measured = measures[folder] = measure(judge)
    except RunnerUnavailable:
        raise
    except InputError as error:
        return [str(error)]
    say(f"{folder.name}: {_kill_rates([measured])}")
    for name in measured.survivors:
        if reason := judge.family.contract.survivors.get(name):
            say(f"     survives: {name} ({reason})")
    return mutation_complaints(judge.family, measured)


def _kill_rates(measures: list[Measure]) -> str:
    total = sum(one.total for one in measures)
    killed = sum(one.killed for one in measures)
    by_fixtures = sum(one.killed_by_fixtures for one in measures)
    if not total:
        return "no mutants"
    return (
        f"of {total} mutants the judge kills {killed} ({killed / total:.1%}), "
        f"the fixtures alone {by_fixtures} ({by_fixtures / total:.1%})"
    )
