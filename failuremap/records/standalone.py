"""A lesson's program and checks as one script that needs nothing but Python."""

import ast
import math
import sys
from collections.abc import Sequence
from string import Template
from typing import Any

from failuremap.core.source import bound_by, statements_of
from failuremap.core.values import source_of_same
from failuremap.model import Check, Family

# The names with a $ are the harness's own. They give way to any that the program uses.
_SCRIPT = Template('''\
"""Exported from the failuremap workbook. Python standard library only."""
${future}import json
import sys

$N = $number

$program

$equality

def $for_json(value):
    if isinstance(value, (set, frozenset)):
        return "{" + ", ".join(sorted(map(repr, value))) + "}"
    if isinstance(value, (list, tuple)):
        return (tuple if isinstance(value, tuple) else list)(map($for_json, value))
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {key: $for_json(item) for key, item in value.items()}
    is_number = isinstance(value, int) or isinstance(value, float) and value - value == 0
    return value if is_number or value is None or isinstance(value, str) else repr(value)


def $check(label, args, expected):$before
    try:
        actual = solve(*args)
    except Exception as error:
        actual = "error:" + type(error).__name__$after
    $observations.append({
        "check": label,
        "actual": $for_json(actual),
        "expected": $for_json(expected),
        "passed": $same(actual, expected, $tolerance),
    })


$observations = []
$fixtures = [
$rows]
for $fixture in $fixtures[$N - 1]:
    $check(*$fixture)
$passed = all(row["passed"] for row in $observations)
sys.stdout.reconfigure(encoding="utf-8")
print(json.dumps({"observations": $observations, "passed": $passed}, ensure_ascii=False))
raise SystemExit(0 if $passed else 1)
''')
_OWN_NAMES = ("N", "same", "for_json", "check", "observations", "fixtures", "fixture", "passed")
_BEFORE = "\n    before = repr(args)"
_AFTER = '\n    if repr(args) != before:\n        actual = "error:changed its input"'


def obstacle(family: Family) -> str | None:
    """Why the lesson cannot be a standalone script."""
    contract = family.contract
    if not family.starter.is_cell:
        return "its program is a folder of files"
    if contract.driver:
        return "its checks need a driver, and a fresh program for each case"
    if contract.compare == "rule":
        return "its results are judged by a rule"
    statements = (s for program in family.programs.values() for s in statements_of(program))
    imported = {name for s in statements for node in s.parts for name in _imports(node)}
    if foreign := imported - sys.stdlib_module_names:
        return f"it imports {min(foreign)}, and a record may use only the standard library"
    return None


def standalone(family: Family, role: str, variants: Sequence[Sequence[Check]], number: int) -> str:
    program = family.programs[role]
    statements = statements_of(program)
    futures = [s.text + "\n" for s in statements if "__future__" in _imports(s.nodes[0])]
    for line in futures:
        program = program.replace(line, "", 1)
    taken = set[str]().union(*(bound_by(statements_of(one)) for one in family.programs.values()))
    strict = family.contract.keeps_input
    return _SCRIPT.substitute(
        {name: _unused(name, taken) for name in _OWN_NAMES},
        future="".join(futures),
        number=number,
        equality=source_of_same(_unused("same", taken)),
        tolerance=family.contract.tolerance,
        program=program.strip("\n") + "\n",
        before=_BEFORE if strict else "",
        after=_AFTER if strict else "",
        rows="".join(map(_rows, variants)),
    )


def _imports(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Import):
        return {alias.name.partition(".")[0] for alias in node.names}
    return {(node.module or ".").split(".")[0]} if isinstance(node, ast.ImportFrom) else set()


def _unused(name: str, taken: set[str]) -> str:
    return _unused(name + "_", taken) if name in taken else name


def _rows(checks: Sequence[Check]) -> str:
    rows = (f"        {_code((one.label, one.args, one.expected))},\n" for one in checks)
    return f"    [\n{''.join(rows)}    ],\n"


def _code(value: Any) -> str:
    """Like repr, but valid for infinity, and with sets in a fixed order."""
    if isinstance(value, list):
        return f"[{', '.join(map(_code, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_code, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_code(k)}: {_code(v)}" for k, v in value.items()) + "}"
    if isinstance(value, set | frozenset):
        return f"{type(value).__name__}([{', '.join(sorted(map(_code, value)))}])"
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    return repr(value)
