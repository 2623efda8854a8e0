"""What can be said of a project's files without running them."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import islice

from failuremap.model import Fault, Place, Program
from failuremap.model.imports import imported_by, used_files
from failuremap.model.program import is_test
from failuremap.runner.child.faults import LoadFailure
from failuremap.runner.child.loading import compile_file

_RESTORE = "Running the notebook's first cell again restores a missing file, and keeps your edits."
_MOST_NOTES = 8


def inspect_files(program: Program, starter: Program) -> tuple[Fault | None, tuple[str, ...]]:
    """A fault that keeps the program from being judged, and notes on its other files."""
    if starter.is_cell:
        return None, ()
    if not program.code.keys() & starter.code.keys():
        message = f"has none of the files of {starter.module}. {_RESTORE}"
        return Fault("missing", message), ()
    used = imported_files(program, starter)
    faults = [*_missing_code(program, starter, used), *_syntax_errors(program, starter, used)]
    return next(iter(faults), None), tuple(islice(_notes(program, starter, used), _MOST_NOTES))


def imported_files(program: Program, starter: Program) -> dict[str, str]:
    return used_files(starter.code, program.files, program.files.__getitem__)


def _missing_code(program: Program, starter: Program, used: Mapping[str, str]) -> Iterator[Fault]:
    added = [name for name in program.code if name not in starter.files]
    for name in sorted(starter.code.keys() - program.files.keys()):
        twin = next((new for new in added if _is_copy(program.files[new], starter.files[name])), "")
        renamed = f" If you renamed it to {twin}, give it its old name back." if twin else ""
        user = next(_importers(used, name), None)
        if not (user or twin) and any(_importers(starter.code, name)):
            continue  # The code has done without it, as an earlier edition of the lesson may.
        why = f", which {user} imports" if user else ""
        yield Fault("missing", f"lacks the file {name}{why}.{renamed} {_RESTORE}")


def _syntax_errors(program: Program, starter: Program, names: Iterable[str]) -> Iterator[Fault]:
    for name in names:
        if name.endswith(".py") and program.files[name] != starter.files.get(name):
            try:
                compile_file(program.files[name], name)
            except LoadFailure as failure:
                yield Fault(*failure.fault)  # type: ignore[arg-type]


def _notes(program: Program, starter: Program, used: Collection[str]) -> Iterator[str]:
    for name in sorted(starter.files.keys() - program.files.keys() - program.unread.keys()):
        if not (name in starter.code or is_test(name)):
            yield f"{name} is missing. {_RESTORE}"
    for name in program.code:
        if name in used and name not in starter.files:
            hides = name.partition("/")[0].removesuffix(".py") in sys.stdlib_module_names
            warning = " It hides the standard module of that name." * hides
            yield f"{name} is a new file, and was checked with the rest.{warning}"
    yield from (f"A file was left out. {why}" for why in program.unread.values())
    unused = [name for name in program.files if name not in used]
    if new := [name for name in unused if name not in starter.files and not is_test(name)]:
        others = f" and {len(new) - 3} more" * (len(new) > 3)
        yield f"New, and named by no import statement: {', '.join(new[:3])}{others}."
    for fault in _syntax_errors(program, starter, unused):
        yield f"Beside the code that was checked, the folder {fault.message}"


def _is_copy(text: str, original: str) -> bool:
    return SequenceMatcher(None, text.split("\n"), original.split("\n")).ratio() > 0.6


def _importers(code: Mapping[str, str], file: str) -> Iterator[Place]:
    for name, text in code.items():
        if line := imported_by(name, text).get(file):
            yield Place(name, line)
