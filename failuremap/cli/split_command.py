import math
from pathlib import Path

import click

from failuremap.cli.options import FOLDER
from failuremap.cli.output import Problems, say
from failuremap.core.errors import InputError
from failuremap.core.text import counted
from failuremap.records.reading import files_at
from failuremap.records.splitting import SIDES, split_paths, write_split


@click.command("split")
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option(
    "--test",
    "fraction",
    metavar="FRACTION",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    required=True,
    help="The share of the records that is wanted in the test set.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Picks one of the splits.")
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=FOLDER,
    required=True,
    help="Where train.jsonl and test.jsonl are written.",
)
def command(paths: tuple[Path, ...], fraction: float, seed: int, output: Path) -> None:
    """Split records into a train set and a test set.

    Each family and evaluation group stays on one side, whatever the order of the input.
    This never runs a record's code.
    """
    if math.isnan(fraction):
        raise InputError("--test must be a number between 0 and 1.")
    existing = [path for path in split_paths(output) if path.exists()]
    for file in (file for path in paths for file in files_at(path)) if existing else ():
        if file.exists() and any(map(file.samefile, existing)):
            raise InputError(f"{file} is both input and output. Give -o another folder.")
    problems = Problems()
    sides = write_split(problems.readable(paths), fraction, seed, output)
    total = sum(side.records for side in sides)
    for name, side in zip(SIDES, sides, strict=True):
        say(
            f"{name}: {counted(side.records, 'record')} ({side.records / total:.1%}), "
            f"{counted(side.families, 'family', 'families')}, "
            f"{counted(side.groups, 'evaluation group')}, in {side.path}"
        )
    if not all(side.records for side in sides):
        say("One set is empty: these records all belong together.", err=True)
    if problems.count:
        raise InputError("The split leaves out what could not be read.")
