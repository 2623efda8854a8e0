from pathlib import Path

import click

from failuremap.cli.options import FOLDER
from failuremap.cli.workbook_folder import learners_folder
from failuremap.notebook.install import update_folder
from failuremap.workbook.restore import restore


@click.command("restore")
@click.argument("download", metavar="ZIP", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", metavar="[DIR]", required=False, type=FOLDER)
def command(download: Path, folder: Path | None) -> None:
    """Bring work that you downloaded from the browser edition into a workbook.

    The workbook is made or updated too. Other work that stands in the way is kept in
    backups/, and progress is merged. Close your notebooks in JupyterLab first.
    """
    folder = learners_folder(folder)
    click.echo("\n".join(restore(download, str(download), folder)))
    click.echo("\n".join(update_folder(folder)))
    click.echo(f"Your workbook is {folder}.")
