"""A repair and its regression cases as a pytest file."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from failuremap.core.diffs import lines_of
from failuremap.core.files import write_whole
from failuremap.core.source import parsed, runnable
from failuremap.core.values import source_of_same
from failuremap.model import Contract, Program

_TESTS = """

import runpy
import types

import pytest

CASES = [
{rows}]


{equality}

@pytest.mark.parametrize("case", CASES)
def test_case(case):
    *arguments, expected = case
    program = types.SimpleNamespace(**runpy.run_path(__file__))  # A fresh one for each case.
{call}
    assert is_same(result, expected, {tolerance}){rule}
"""
_SETTINGS = """\
[pytest]
# A project's tests need its own settings. To run them, name its folder: pytest FOLDER
norecursedirs = *
"""
_SOLVE = "    result = program.solve(*arguments)"
_DRIVE = """\
    driver = {{}}
    exec({driver!r}, driver)
    result = driver["observe"](program, *arguments)
    if isinstance(result, types.CoroutineType):
        result = __import__("asyncio").run(result)"""
_RULE = ' or runpy.run_path({path!r})["accepts"](result, expected, *arguments)'


def pytest_source(program: Program, contract: Contract, cases: Sequence[Sequence[Any]]) -> str:
    rule_file = str(Path(contract.folder or "", "inputs.py"))
    text = _without_trials(program, contract).rstrip() + "\n"
    return text + _TESTS.format(
        rows="".join(f"    {tuple(case)!r},\n" for case in cases),
        equality=source_of_same("is_same"),
        call=_DRIVE.format(driver=contract.driver) if contract.driver else _SOLVE,
        tolerance=contract.tolerance,
        rule=_RULE.format(path=rule_file) if contract.compare == "rule" else "",
    )


def save_tests(folder: Path, name: str, text: str) -> Path:
    """Never over an earlier file."""
    stem = "test_" + name.replace("-", "_")
    paths = (folder / (f"{stem}.py" if n == 1 else f"{stem}_{n}.py") for n in count(1))
    path = next(path for path in paths if not path.exists())
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
    set_up_pytest(folder)
    return path


def set_up_pytest(folder: Path) -> None:
    """Without settings, pytest would use those of a project that the workbook stands in."""
    path = folder / "pytest.ini"
    if not path.exists() or path.read_bytes().strip() == b"[pytest]":
        write_whole(path, _SETTINGS)


def _without_trials(program: Program, contract: Contract) -> str:
    """`runnable` turns a trial call into `()`, which keeps line numbers but reads badly."""
    text = runnable(program.text, driven=bool(contract.driver))
    tree, lines = parsed(text), lines_of(text)
    for node in reversed(tree.body if tree else ()):
        span = slice(node.lineno - 1, node.end_lineno)
        if re.fullmatch(r"\(\s*\)\s*(#.*)?", "\n".join(lines[span])):
            del lines[span]
    return "\n".join(lines)
