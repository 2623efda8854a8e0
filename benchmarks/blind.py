"""How often the judge's verdict agrees with the label of a repair written blind.

python benchmarks/blind.py FOLDER

FOLDER/LESSON/ holds right_* and wrong_*: Python files or, for a lesson on a package, folders with
the files that the repair changes. The exit status is 1 if any was misjudged.
"""

import time
from collections import Counter
from pathlib import Path

import click

from failuremap.course.index import course
from failuremap.model.program_files import read_program
from failuremap.workbook.folder import judge_for

LABELS = ("right", "wrong")
SLOW_SECONDS = 5


def labelled_repairs(folder: Path) -> dict[str, list[Path]]:
    """Each lesson's repairs. A misnamed file is an error, as skipping it would bend the counts."""
    lessons = {family.id for family in course()}
    repairs: dict[str, list[Path]] = {}
    for file in sorted([*folder.glob("*/*.py"), *folder.glob("*/*/")]):
        if file.parent.name not in lessons:
            raise click.ClickException(f"{file.parent} is not named after a lesson.")
        if file.name.partition("_")[0] not in LABELS:
            raise click.ClickException(f"{file} is named neither right_* nor wrong_*.")
        repairs.setdefault(file.parent.name, []).append(file)
    if not repairs:
        raise click.ClickException(f"{folder} holds no LESSON/right_* or LESSON/wrong_*.")
    return repairs


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    families = {family.id: family for family in course()}
    judged: Counter[str] = Counter()
    misjudged: Counter[str] = Counter()
    for lesson, files in labelled_repairs(folder).items():
        judge, starter = judge_for(families[lesson]), families[lesson].starter
        for file in files:
            label = file.name.partition("_")[0]
            started = time.perf_counter()
            verdict = judge.verdict(starter.with_files(read_program(file, starter).files))
            seconds = time.perf_counter() - started
            judged[label] += 1
            if verdict.passed != (label == "right"):
                misjudged[label] += 1
                click.echo(f"misjudged  {lesson}/{file.name}: {verdict.reason}")
            if seconds > SLOW_SECONDS:
                click.echo(f"slow       {lesson}/{file.name}: {seconds:.1f} s by the clock")
    click.echo(f"Wrong repairs that passed: {misjudged['wrong']} of {judged['wrong']}")
    click.echo(f"Right repairs that failed: {misjudged['right']} of {judged['right']}")
    raise SystemExit(1 if misjudged else 0)


if __name__ == "__main__":
    main()
