"""Asking before other people's code runs where it cannot be confined."""

import sys

import click

from failuremap.core.errors import InputError
from failuremap.runner.job import runner

trust_option = click.option(
    "--trust", is_flag=True, help="Run the code without asking, even where it cannot be confined."
)


def require_trust(trust: bool) -> None:
    """Call this before any code is run."""
    if trust or not (problem := runner().why_not_confined()):
        return
    warning = f"Other people's code cannot be confined here: {problem}. It could read, change or "
    warning += "send any file of yours."
    if not _has_terminal():
        raise InputError(f"{warning} If you trust the code, add --trust.")
    if not click.confirm(f"{warning} Run it anyway?", err=True):
        raise InputError("Nothing was run.")


def _has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
