"""The command line. Exit codes: 0 for success, 1 for a failed check, 2 for unusable input."""

import importlib
import io
import signal
import sys
from typing import Any

import click

from failuremap import __version__
from failuremap.core.errors import InputError

# Each command lives in the module of its name, and is imported only when it is used.
COMMANDS = (
    "start", "init", "list", "status", "reset", "restore", "check", "sources", "fetch", "doctor",
    "debug", "verify", "score", "import", "export", "split",
    "workshop", "site", "grade",
    "new", "audit", "ci", "build",
)  # fmt: skip


class BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}_command").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise BadInput(str(error)) from error
        except KeyboardInterrupt:
            # Tidying up takes a moment, and a second Ctrl-C would only print a traceback.
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            raise
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise BadInput(f"{place}{error.strerror or error}") from error


@click.group(cls=_Commands)
@click.version_option(__version__, prog_name="failuremap")
def main() -> None:
    """Learn to debug in Jupyter: find the bug, review a tempting patch, write the repair.

    Exit codes: 0 for success, 1 for a failed check, 2 for unusable arguments or input.
    """
    if click.get_current_context().invoked_subcommand == "debug":
        return  # Its streams are the program's.
    # On Windows a pipe's encoding lacks most characters, and an import may have wrapped the stream.
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
