"""What can be said of a project's files without running them."""

import ast
from collections.abc import Iterator
from difflib import SequenceMatcher

from failuremap.core.source import parsed
from failuremap.model import Fault, Place, Program
from failuremap.model.program import is_test
from failuremap.runner.child.faults import LoadFailure
from failuremap.runner.child.loading import compile_file

_RESTORE = "Running the notebook's first cell again restores a missing file, and keeps your edits."


def inspect_files(program: Program, starter: Program) -> tuple[Fault | None, tuple[str, ...]]:
    """A fault that keeps the program from being judged, and notes on its other files."""
    if starter.is_cell:
        return None, ()
    if not program.code.keys() & starter.code.keys():
        message = f"has none of the files of {starter.module}. {_RESTORE}"
        return Fault("missing", message), ()
    faults, notes = [], []
    added = [name for name in program.code if name not in starter.files]
    for name in sorted(starter.files.keys() - program.files.keys()):
        twin = next((new for new in added if _is_copy(program.files[new], starter.files[name])), "")
        renamed = f" If you renamed it to {twin}, give it its old name back." if twin else ""
        if name not in starter.code:
            notes.append(f"{name} is missing. {_RESTORE}")
            continue
        user = next(_importers(program, name), None)
        if not (user or twin) and any(_importers(starter, name)):
            continue  # The code has done without it, as an earlier edition of the lesson may.
        why = f", which {user} imports" if user else ""
        faults.append(Fault("missing", f"lacks the file {name}{why}.{renamed} {_RESTORE}"))
    for name, text in program.files.items():
        is_used = name in starter.code or (name in added and any(_importers(program, name)))
        if name in added:
            fate = "was checked with the rest" if is_used else "no import statement names it"
            notes.append(f"{name} is a new file, and {fate}.")
        if name.endswith(".py") and text != starter.files.get(name):
            try:
                compile_file(text, name)
            except LoadFailure as failure:
                fault = Fault(*failure.fault)  # type: ignore[arg-type]
                if is_used:
                    faults.append(fault)
                else:
                    notes.append(f"Beside the code that was checked, the folder {fault.message}")
    return next(iter(faults), None), tuple(notes)


def _is_copy(text: str, original: str) -> bool:
    return SequenceMatcher(None, text.split("\n"), original.split("\n")).ratio() > 0.6


def _importers(program: Program, file: str) -> Iterator[Place]:
    module = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    for name, text in program.files.items():
        tree = parsed(text) if name.endswith(".py") and not is_test(name) else None
        for node in ast.walk(tree) if tree else ():
            if isinstance(node, ast.Import | ast.ImportFrom) and module in _imported(node, name):
                yield Place(name, node.lineno)


def _imported(node: ast.Import | ast.ImportFrom, file: str) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    parents = file.split("/")[: -node.level] if node.level else []
    base = ".".join([*parents, *filter(None, [node.module])])
    return [base, *(f"{base}.{alias.name}" for alias in node.names)]
