from pathlib import Path

import click

from failuremap.authoring.scaffold import is_contract, new_contract, new_lesson
from failuremap.cli.options import FOLDER
from failuremap.cli.output import say
from failuremap.errors import InputError


@click.command("new")
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option(
    "--lesson", "name", metavar="NAME", help="The lesson's id. The default is DIR's name."
)
def command(folder: Path, name: str | None) -> None:
    """Start a lesson of your own.

    A new DIR gets a sample contract and one working lesson, with comments on what to change.
    If DIR holds a contract already, --lesson adds a draft lesson to it. Nothing is overwritten.
    """
    if not is_contract(folder):
        lesson = new_contract(folder, name)
        say(f"Made a contract in {folder}, with a working lesson in {lesson}.")
        say("Begin with contract.toml: its comments say what to change.")
    elif name is None:
        raise InputError(
            f"{folder}: holds a contract already. To add a lesson, give --lesson NAME."
        )
    else:
        lesson = new_lesson(folder, name)
        say(f"Added a draft in {lesson}. It is a copy of the sample lesson.")
        say("Rewrite its family.toml and lesson.md for your contract, beginning with [[broken]].")
    say("`failuremap audit` on the folder tells you what is left to do.")
