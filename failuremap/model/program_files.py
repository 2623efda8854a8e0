"""Reading a program's files from a folder."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from failuremap.core.errors import InputError
from failuremap.core.files import UnreadableText, read_text
from failuremap.core.names import CELL_FILE
from failuremap.model import Program

MOST_FILES = 500
# A lesson's git repository stands in its folder, under this name.
HISTORY = "history"

_NOT_THE_PROGRAM = ("__pycache__", "node_modules", "site-packages")


def files_under(folder: Path) -> Iterator[str]:
    """Relative paths, without hidden files, caches and virtual environments."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if not (name.startswith(".") or name in _NOT_THE_PROGRAM)
            and not os.path.exists(os.path.join(parent, name, "pyvenv.cfg"))
        )
        for name in sorted(files):
            if not name.startswith(".") and os.path.isfile(path := Path(parent, name)):
                yield path.relative_to(folder).as_posix()


def read_files(folder: Path, wanted: Callable[[str], bool] = bool) -> dict[str, str]:
    files: dict[str, str] = {}
    for name in filter(wanted, files_under(folder)):
        if len(files) == MOST_FILES:
            raise UnreadableText(f"{folder}: holds over {MOST_FILES} files. Move the others away.")
        files[name] = read_text(folder / name)
    return files


def belongs_to(starter: Program, name: str) -> bool:
    """Whether a file in a learner's folder is part of their program. Their notes are not."""
    return (name.endswith(".py") and not name.startswith(f"{HISTORY}/")) or name in starter.files


def read_program(path: Path, starter: Program) -> Program:
    """A repair of `starter`: a folder, or one file where the lesson has only one."""
    if not starter.is_cell:
        if not path.is_dir():
            problem = "is a file" if path.exists() else "is not there"
            raise InputError(f"{path}: {problem}. Give the folder that holds {starter.module}.")
        return Program(read_files(path, lambda name: belongs_to(starter, name)), starter.module)
    if path.is_dir():
        found = [path / CELL_FILE] if (path / CELL_FILE).exists() else sorted(path.glob("*.py"))
        if len(found) != 1:
            raise InputError(
                f"{path}: is a folder, so it must hold {CELL_FILE} or one Python file."
            )
        path = found[0]
    return Program.of(read_text(path))
