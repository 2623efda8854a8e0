from pathlib import Path

import click

from failuremap.authoring.scaffold import is_contract, new_contract, new_lesson
from failuremap.cli.options import FOLDER
from failuremap.cli.output import say
from failuremap.core.errors import InputError

_CODE = click.Path(exists=True, path_type=Path)


@click.command("new")
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option(
    "--lesson", "name", metavar="NAME", help="The lesson's id. The default is DIR's name."
)
@click.option(
    "--broken", type=_CODE, help="Your faulty code: a Python file, or a project's folder."
)
@click.option("--fixed", type=_CODE, help="The same code, repaired.")
def command(folder: Path, name: str | None, broken: Path | None, fixed: Path | None) -> None:
    """Start a lesson of your own.

    A new DIR gets a sample contract and one working lesson, with comments on what to change.
    With --broken and --fixed, it gets a skeleton around your own code instead.
    If DIR holds a contract already, --lesson adds a draft lesson to it. Nothing is overwritten.
    """
    if bool(broken) != bool(fixed):
        raise InputError("Give both --broken and --fixed, or neither.")
    if broken and fixed:
        if is_contract(folder):
            raise InputError(f"{folder}: holds a contract already. Name a new folder.")
        lesson = new_contract(folder, name, (broken, fixed))
        say(f"Made a contract in {folder} from your code, with a draft lesson in {lesson}.")
        say("Begin with contract.toml: its comments say what is left to write.")
    elif not is_contract(folder):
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
