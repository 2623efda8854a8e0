"""Which of a folder's files a program imports."""

import ast
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from failuremap.core.source import parsed
from failuremap.model.program import is_test


def used_files(
    first: Iterable[str], names: Collection[str], read: Callable[[str], str]
) -> dict[str, str]:
    """The `first` files, and all among `names` that they import, directly or not."""
    files: dict[str, str] = {}
    waiting = [name for name in first if name in names]
    others = {name for name in names if name.endswith(".py") and not is_test(name)} - {*waiting}
    while waiting:
        name = waiting.pop()
        files[name] = read(name)
        found = others.intersection(imported_by(name, files[name]) if others else ())
        others -= found
        waiting += sorted(found)
    return files


@lru_cache(maxsize=512)
def imported_by(file: str, source: str) -> dict[str, int]:
    """Each file that the source would import if it were there, with the line that does so."""
    tree, found = parsed(source), dict[str, int]()
    for node in ast.walk(tree) if tree else ():
        for module in _modules(node, file):
            parts = module.split(".")
            for stem in ("/".join(parts[:end]) for end in range(1, len(parts) + 1)):
                found.setdefault(f"{stem}.py", getattr(node, "lineno", 0))
                found.setdefault(f"{stem}/__init__.py", getattr(node, "lineno", 0))
    return found


def _modules(node: ast.AST, file: str) -> list[str]:
    match node:
        case ast.Import(names=aliases):
            return [alias.name for alias in aliases]
        case ast.ImportFrom(module=module, names=aliases, level=level):
            parents = file.split("/")[:-level] if level else []
            base = [*parents, *filter(None, [module])]
            return [".".join([*base, alias.name]) for alias in aliases]
        case ast.Call(func=function, args=[ast.Constant(value=str(name)), *_]):
            called = getattr(function, "attr", None) or getattr(function, "id", None)
            return [name] if called in ("import_module", "__import__") else []
    return []
