from pathlib import Path

import click

from failuremap.cli.options import FOLDER
from failuremap.notebook.install import update_folder


@click.command("init")
@click.argument("folder", metavar="DIR", type=FOLDER)
def command(folder: Path) -> None:
    """Make a learner's folder of notebooks, or update one.

    New lessons are added, deleted notebooks restored and unedited ones refreshed,
    wherever in the folder you have moved them.
    A notebook that you have edited is never changed.
    """
    click.echo("\n".join(update_folder(folder)))
