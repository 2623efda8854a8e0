from pathlib import Path

import click

from failuremap.cli.output import say
from failuremap.core.text import counted
from failuremap.course.wheels import fetch_for
from failuremap.workbook.folder import Workbook, resolve


@click.command("fetch")
@click.argument("lessons", metavar="[LESSON]...", nargs=-1)
def command(lessons: tuple[str, ...]) -> None:
    """Download the wheels of the lessons on real libraries, so that they work offline.

    LESSON is a lesson's id or an author's lesson folder; the default is every lesson. The wheels
    come from pip's index, are checked against their hashes, and are never installed.
    """
    named = [family for name in lessons for family in resolve(name)]
    paths = fetch_for(named or Workbook(Path.cwd()).families()).values()
    if not paths:
        say("There is nothing to fetch: only lessons on real libraries have wheels.")
        return
    folders = sorted({str(path.parent) for path in paths})
    say(f"{counted(len(paths), 'wheel is', 'wheels are')} ready in {' and '.join(folders)}.")
