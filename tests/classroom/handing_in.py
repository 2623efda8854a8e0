"""Synthetic hand-ins, made from the notebooks that learners get."""

import copy
import json
import zipfile
from functools import cache

import pytest

from failuremap.notebook.compose import lesson_notebook
from tests.support import RURAL, cli, json_lines, judge_of

ENDLESS = "def solve(*arguments):\n    while True:\n        pass\n"


def all_but_the_first_slow(values):
    first, *others = values
    return [first, *(pytest.param(value, marks=pytest.mark.slow) for value in others)]


def program(role, lesson=RURAL):
    return judge_of(lesson).family.programs[role]


@cache
def _blank(lesson):
    return json.dumps(lesson_notebook(judge_of(lesson).family))


def notebook(role_or_source="broken", lesson=RURAL):
    content = json.loads(_blank(lesson))
    programs = judge_of(lesson).family.programs
    repair_cell(content)["source"] = programs.get(role_or_source, role_or_source)
    return content


def repair_cell(content):
    return next(cell for cell in content["cells"] if cell["id"] == "repair")


def with_second_repair(content, source):
    content["cells"].append({**copy.deepcopy(repair_cell(content)), "source": source})
    return content


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_bytes(content))
    return path


def put_zip(path, members, method=zipfile.ZIP_DEFLATED):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, as_bytes(content))
    return path


def graded(folder, *flags):
    """The lines of `grade --json` by learner and lesson, of which each must come once."""
    result = cli("grade", folder, "--json", *flags)
    lines = json_lines(result)
    found = {(line["learner"], line["lesson"]): line for line in lines}
    assert len(found) == len(lines)
    assert result.exit_code == (0 if all(line["passed"] for line in lines) else 1), result.output
    return found


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def put_all(folder, members):
    for name, content in members.items():
        put(folder / name, content)
    return folder
