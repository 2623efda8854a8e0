from pathlib import Path

import click

from failuremap.authoring.audit import complaints, mutation_complaints
from failuremap.authoring.conflicts import clashes, unfinished_lessons
from failuremap.authoring.mutation import Measure, measure
from failuremap.cli.options import EXISTING_FOLDER
from failuremap.cli.output import say
from failuremap.core.errors import InputError
from failuremap.course.index import CONTENT
from failuremap.course.load import lesson_folders, load_contract, load_family
from failuremap.judge.case_judge import CaseJudge
from failuremap.model import Family
from failuremap.runner.job import RunnerUnavailable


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
    for folder in folders:
        try:
            family = load_family(folder, load_contract(folder.parent))
            judge = CaseJudge(family)
            found = [*complaints(judge), *clashes(family, earlier)]
            earlier.append(family)
            # A project's mutants are those of the functions that each lesson changes.
            mutated = folder if family.files else folder.parent
            if not (quick or found or mutated in measures):
                measured = measures[mutated] = measure(judge)
                say(f"{mutated.name}: {_kill_rates([measured])}")
                for name in measured.survivors:
                    if reason := family.contract.survivors.get(name):
                        say(f"     survives: {name} ({reason})")
                found = mutation_complaints(family, measured)
        except RunnerUnavailable:
            raise
        except InputError as error:
            found = [str(error)]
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
        f"{sound}: fixed passes, broken and attempt fail and differ, the checks are valid, the "
        "search finds both faults, and no listed spoiler comes early."
        + " The mutants were left out."
        * quick
    )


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
