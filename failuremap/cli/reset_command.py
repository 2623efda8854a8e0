from pathlib import Path

import click

from failuremap.cli.options import EXISTING_FOLDER
from failuremap.cli.workbook_folder import existing_workbook
from failuremap.notebook.install import reset_lesson


@click.command("reset")
@click.argument("lesson")
@click.argument("folder", metavar="[DIR]", required=False, type=EXISTING_FOLDER)
def command(lesson: str, folder: Path | None) -> None:
    """Give a clean copy of a lesson's notebook and files, and keep yours in backups/.

    LESSON is its number or title on the map, its id, or its notebook's name.
    Close the lesson in JupyterLab first. Your progress is not changed.
    """
    folder = existing_workbook(folder, "failuremap reset LESSON DIR")
    for path, backup in reset_lesson(folder, lesson):
        click.echo(f"{path} is a clean copy." + (f" Yours is kept as {backup}." if backup else ""))
