"""Arguments that several commands share."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from failuremap.core.errors import InputError

Command = TypeVar("Command", bound=Callable[..., None])

FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def timeout_option(default: float | None, help: str) -> Callable[[Command], Command]:
    return click.option(
        "--timeout",
        metavar="SECONDS",
        type=click.FloatRange(min=0, min_open=True),
        default=default,
        show_default=True,
        callback=_finite,
        help=help,
    )


def _finite(_context: object, _option: object, seconds: float | None) -> float | None:
    if seconds is not None and not math.isfinite(seconds):
        raise InputError("--timeout must be a number of seconds.")
    return seconds
