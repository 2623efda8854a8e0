from pathlib import Path

import click

from failuremap.cli.options import EXISTING_FOLDER
from failuremap.cli.workbook_folder import existing_workbook
from failuremap.workbook.folder import reset_lesson


@click.command("reset")
@click.argument("lesson")
@click.argument("folder", metavar="[DIR]", required=False, type=EXISTING_FOLDER)
def command(lesson: str, folder: Path | None) -> None:
    """Give a clean copy of a lesson's notebook and files, and keep yours in backups/.

    Close them in JupyterLab first. Your progress is not changed.
    """
    folder = existing_workbook(folder, "failuremap reset LESSON DIR")
    for path, backup in reset_lesson(folder, lesson.removesuffix(".ipynb").rstrip("/\\")):
        click.echo(f"{path} is a clean copy." + (f" Yours is kept as {backup}." if backup else ""))
