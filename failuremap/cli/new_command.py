from functools import partial
from pathlib import Path

import click

from failuremap.authoring.from_sources import contract_files
from failuremap.authoring.real_fix.lesson_files import Request, of_commit, of_releases
from failuremap.authoring.scaffold import is_contract, new_contract, new_lesson
from failuremap.cli.options import EXISTING_FOLDER, FOLDER
from failuremap.cli.output import say
from failuremap.core.errors import InputError
from failuremap.model import ROLES
from failuremap.model.program import is_test_module
from failuremap.model.program_files import read_files


@click.command("new")
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option(
    "--lesson", "name", metavar="NAME", help="The lesson's id. The default is DIR's name."
)
@click.option("--repo", metavar="PATH", type=EXISTING_FOLDER, help="A git repository, to be read.")
@click.option(
    "--broken",
    metavar="VERSION",
    help="The faulty code. In a repository, the fix's parent will do.",
)
@click.option("--fixed", metavar="VERSION", help="The same code, repaired.")
@click.option("--attempt", metavar="VERSION", help="A commit or release that failed to repair it.")
@click.option("--test", metavar="NAME", default="", help="Take only the fix that mends this test.")
@click.option(
    "--hidden-tests", metavar="DIR", type=EXISTING_FOLDER, help="Tests of your own for the fix."
)
def command(
    folder: Path,
    name: str | None,
    repo: Path | None,
    test: str,
    hidden_tests: Path | None,
    **versions: str | None,
) -> None:
    """Start a lesson of your own.

    A VERSION is a commit of --repo, or PROJECT==1.2. The project's tests are run, and the lesson
    works as it is. A VERSION may also be a Python file or a folder, for a skeleton to fill in.

    Without any, a new DIR gets a sample contract and one working lesson. If DIR holds a contract
    already, --lesson adds a draft lesson to it. Nothing is overwritten.
    """
    given = {role: version for role in ROLES if (version := versions[role]) is not None}
    if given or repo or test or hidden_tests:
        own = read_files(hidden_tests) if hidden_tests else {}
        if hidden_tests and not any(map(is_test_module, own)):
            raise InputError(f"{hidden_tests}: holds no file named test_*.py.")
        _from_versions(folder, name, repo, Request(given, test, own, say))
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


def _from_versions(folder: Path, name: str | None, repo: Path | None, request: Request) -> None:
    given = request.versions
    if "fixed" not in given or not (repo or "broken" in given):
        raise InputError("Give both --broken and --fixed, or --repo and --fixed.")
    if is_contract(folder):
        raise InputError(f"{folder}: holds a contract already. Name a new folder.")
    if repo or ("==" in given["fixed"] and not Path(given["fixed"]).exists()):
        files = partial(of_commit, repo) if repo else of_releases
        lesson = new_contract(folder, name, partial(files, request))
        say(f"Made a working lesson in {lesson}. Its texts are drafts.")
    elif request.test or request.hidden_tests or "attempt" in given:
        raise InputError("Files and folders take only --broken and --fixed.")
    elif missing := [path for path in given.values() if not Path(path).exists()]:
        raise InputError(f"{missing[0]}: does not exist. If it is a commit, give --repo too.")
    else:
        broken, fixed = map(Path, given.values())
        lesson = new_contract(folder, name, partial(contract_files, broken, fixed))
        say(f"Made a contract in {folder} from your code, with a draft lesson in {lesson}.")
        say("Begin with contract.toml: its comments say what is left to write.")
