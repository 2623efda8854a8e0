import os
import signal
import subprocess
import sys
from pathlib import Path

import click

from failuremap.cli.workbook_folder import learners_folder
from failuremap.core.errors import InputError
from failuremap.notebook import lab
from failuremap.notebook.install import update_folder
from failuremap.workbook.notebook_index import NotebookIndex


@click.command("start", context_settings={"ignore_unknown_options": True})
@click.argument("arguments", metavar="[DIR] [JUPYTER FLAGS]", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Make or update a learner's folder, and open it in JupyterLab.

    DIR defaults to the workbook that you are in, or else to my-workbook.
    Further flags, such as --no-browser or --port=8899, go to Jupyter.
    """
    named = bool(arguments) and not arguments[0].startswith("-")
    folder = learners_folder(Path(arguments[0]) if named else None).resolve()
    click.echo(f"Your workbook is in {folder}")
    try:
        click.echo("\n".join(update_folder(folder)))
    except InputError as error:
        if not NotebookIndex(folder).start_page.exists():
            raise
        click.echo(f"{error}\nOpening the workbook as it is.", err=True)
    flags = lab.flags_for(folder, arguments[named:])
    # -P keeps a learner's own json.py or random.py from standing in for Python's.
    jupyter = [sys.executable, "-P", "-m", "failuremap.notebook.serve", *flags]
    os.environ.update(lab.environment())
    os.chdir(folder)
    if sys.platform == "win32":  # There, exec would hand the console back while Jupyter runs.
        # Ctrl-C reaches Jupyter too. If it raised here, `call` would kill Jupyter as it tidies up.
        signal.signal(signal.SIGINT, lambda *_: None)
        raise SystemExit(subprocess.call(jupyter))
    sys.stdout.flush()
    os.execv(sys.executable, jupyter)
