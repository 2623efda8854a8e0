"""The files that a learner's folder starts with."""

import ast
from collections.abc import Mapping

from failuremap.core.diffs import lines_of
from failuremap.core.source import parsed
from failuremap.model import Family

Holder = ast.Module | ast.ClassDef
Function = ast.FunctionDef | ast.AsyncFunctionDef


def given_files(family: Family) -> Mapping[str, str]:
    """A snippet's ticket comes as at work: without the tests that were written for its fix.

    Those that do not count go too, since they may pin that fix.
    """
    if not (family.snippet and family.failing_tests):
        return family.starter.files
    ignored = [test for test in family.contract.ignored_tests if "[" not in test]
    tests = {test.partition("[")[0] for test in (*family.failing_tests, *ignored)}
    sources = {name: text for name, text in family.starter.tests.items() if name.endswith(".py")}
    defined = {file: _functions(file, source) for file, source in sources.items()}
    # A test that is inherited goes from wherever it is defined.
    elsewhere = (test.split("::") for test in tests.difference(*defined.values()))
    inherited = {parts[-1] for parts in elsewhere if parts[0] in sources}
    files = dict(family.starter.files)
    for file, functions in defined.items():
        found = [p for test, p in functions.items() if test in tests or p[1].name in inherited]
        files[file] = _without(found, sources[file]) if found else sources[file]
    return files


def _functions(file: str, source: str) -> dict[str, tuple[Holder, Function]]:
    """By the ids that pytest would give them."""
    tree = parsed(source)
    return {
        "::".join(filter(None, (file, getattr(holder, "name", ""), node.name))): (holder, node)
        for holder in (ast.walk(tree) if tree else ())
        if isinstance(holder, Holder)
        for node in holder.body
        if isinstance(node, Function)
    }


def _without(found: list[tuple[Holder, Function]], source: str) -> str:
    lines, gone = lines_of(source), {node for _, node in found}
    for holder, node in sorted(found, key=lambda pair: -pair[1].lineno):
        start = min(one.lineno for one in (node, *node.decorator_list)) - 1
        while start and lines[start - 1].strip()[:1] in ("", "#"):
            start -= 1
        is_all = node is holder.body[0] and gone.issuperset(holder.body)
        lines[start : node.end_lineno] = [" " * node.col_offset + "pass"] * is_all
    return "".join(f"{line}\n" for line in lines)
