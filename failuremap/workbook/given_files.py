"""The files that a learner's folder starts with."""

import ast
from collections.abc import Collection, Mapping

from failuremap.core.diffs import lines_of
from failuremap.core.source import parsed
from failuremap.model import Family


def given_files(family: Family) -> Mapping[str, str]:
    """A snippet's ticket comes as at work: without the tests that were written for its fix.

    Those that do not count go too, since they may pin that fix.
    """
    ignored = [test for test in family.contract.ignored_tests if "[" not in test]
    withheld: dict[str, set[str]] = {}
    for test in (
        (*family.failing_tests, *ignored) if family.snippet and family.failing_tests else ()
    ):
        file, _, name = test.partition("[")[0].partition("::")
        withheld.setdefault(file, set()).add(name)
    files = family.starter.files
    return {n: _without(withheld[n], text) if n in withheld else text for n, text in files.items()}


def _without(tests: Collection[str], source: str) -> str:
    """A test that is inherited goes from where it is defined."""
    tree, lines = parsed(source), lines_of(source)
    holders = [
        n for n in (ast.walk(tree) if tree else ()) if isinstance(n, ast.Module | ast.ClassDef)
    ]
    members = {
        f"{getattr(holder, 'name', '')}::{node.name}".removeprefix("::"): (holder, node)
        for holder in holders
        for node in holder.body
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    }
    inherited = {test.rpartition("::")[2] for test in tests if test not in members}
    found = [pair for name, pair in members.items() if name in tests or pair[1].name in inherited]
    gone = {node for _, node in found}
    for holder, node in sorted(found, key=lambda pair: -pair[1].lineno):
        start = min(one.lineno for one in (node, *node.decorator_list)) - 1
        while start and lines[start - 1].strip()[:1] in ("", "#"):
            start -= 1
        is_all = node is holder.body[0] and gone.issuperset(holder.body)
        lines[start : node.end_lineno] = [" " * node.col_offset + "pass"] * is_all
    return "".join(f"{line}\n" for line in lines)
