import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import click

from failuremap.cli import audit_command
from failuremap.cli.options import EXISTING_FOLDER, FOLDER
from failuremap.cli.output import say
from failuremap.core.errors import InputError
from failuremap.core.scratch import scratch_folder
from failuremap.core.shell import python_command
from failuremap.core.text import counted
from failuremap.course.load import load_families
from failuremap.notebook.install import add_lessons
from failuremap.notebook.stale import refresh, stale_files, stray_lessons

_NBVAL = ("--nbval", "--nbval-current-env", "--nbval-cell-timeout=120", "-q", "--tb=short")


@click.command("ci")
@click.argument("lessons", metavar="LESSONS", type=EXISTING_FOLDER)
@click.argument("workbook", metavar="WORKBOOK", type=FOLDER)
@click.option("--update", is_flag=True, help="Write what is out of date, and keep a backup.")
@click.pass_context
def command(context: click.Context, lessons: Path, workbook: Path, update: bool) -> None:
    """Audit your own lessons, prove their notebooks current, and run those with nbval.

    LESSONS is a lesson, a contract or a folder of contracts. WORKBOOK is the folder that you
    hand out. This runs the lessons' code, and changes nothing without --update.
    """
    if find_spec("nbval") is None:
        install = python_command("-m", "pip", "install", "nbval")
        raise InputError(f"This needs nbval. To add it, run: {install}")
    context.invoke(audit_command.command, path=lessons, quick=False)
    families = load_families(lessons)
    with scratch_folder() as scratch:
        fresh = scratch / "workbook"
        add_lessons(fresh, families)
        stale = stale_files(workbook, fresh, families)
        if update:
            refresh(workbook, fresh, stale)
        for name in stale:
            say(f"Updated {workbook / name}." if update else f"{workbook / name} is out of date.")
        strays = stray_lessons(workbook, families)
        for path in strays:
            say(f"{path} is no longer in {lessons}. Delete it, and its notebook.")
        if stale and not update:
            say("Run this again with --update, and commit the result.")
        if strays or (stale and not update):
            raise SystemExit(1)
        say(f"{counted(len(families), 'notebook is', 'notebooks are')} current.")
        # The copy is the same as the workbook, and may be littered.
        notebooks = [family.notebook for family in families]
        raise SystemExit(0 if _nbval_passes(fresh, notebooks) else 1)


def _nbval_passes(folder: Path, notebooks: list[str]) -> bool:
    settings = folder / "pytest.ini"  # Or those of a project around it would apply.
    settings.write_text("[pytest]\n", encoding="utf-8")
    environment = {name: value for name, value in os.environ.items() if name != "PYTEST_ADDOPTS"}
    sys.stdout.flush()
    pytest = [sys.executable, "-P", "-m", "pytest", *_NBVAL, *notebooks]
    return subprocess.call(pytest, cwd=folder, env=environment) == 0
