"""Reading a program's files from a folder."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from failuremap.core.errors import InputError
from failuremap.core.files import UnreadableText, read_text
from failuremap.core.names import CELL_FILE
from failuremap.model import Program
from failuremap.model.imports import used_files
from failuremap.model.program import is_test

MOST_FILES = 500
_MOST_UNUSED_TEXT = 5_000_000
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


def read_files(folder: Path) -> dict[str, str]:
    """All of an author's files."""
    names = list(islice(files_under(folder), MOST_FILES + 1))
    if len(names) > MOST_FILES:
        raise UnreadableText(f"{folder}: holds over {MOST_FILES} files. Move the others away.")
    return {name: read_text(folder / name) for name in names}


def program_from(names: Iterable[str], read: Callable[[str], str], starter: Program) -> Program:
    """The program among a learner's files. Only those that it imports must be readable."""
    ours = {
        name
        for name in names
        if name in starter.files or (name.endswith(".py") and not name.startswith(f"{HISTORY}/"))
    }
    files, unread = used_files(starter.code, ours, read), {}
    others = sorted(ours - files.keys(), key=lambda n: (n not in starter.files, not is_test(n), n))
    room = _MOST_UNUSED_TEXT
    for name in others[:MOST_FILES]:
        try:
            if room > 0 or name in starter.files:
                files[name] = read(name)
                room -= len(files[name])
        except InputError as error:
            unread[name] = str(error)
    return Program(dict(sorted(files.items())), starter.module, unread=unread)


def read_program(path: Path, starter: Program) -> Program:
    """A repair of `starter`: a folder, or one file where the lesson has only one."""
    if not starter.is_cell:
        if not path.is_dir():
            problem = "is a file" if path.exists() else "is not there"
            raise InputError(f"{path}: {problem}. Give the folder that holds {starter.module}.")
        return program_from(files_under(path), lambda name: read_text(path / name), starter)
    if path.is_dir():
        found = [path / CELL_FILE] if (path / CELL_FILE).exists() else sorted(path.glob("*.py"))
        if len(found) != 1:
            raise InputError(
                f"{path}: is a folder, so it must hold {CELL_FILE} or one Python file."
            )
        path = found[0]
    return Program.of(read_text(path))
