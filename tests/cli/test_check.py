import json
import os
import subprocess
import sys

import pytest

from tests.support import CHESS, ROOT, RURAL, cli, json_lines, judge_of

PROGRAMS = judge_of(RURAL).family.programs
FIXED = PROGRAMS["fixed"]


def saved(folder, name, data):
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder / name


def test_json_has_a_line_for_each_file_and_the_worst_exit_code(tmp_path):
    files = [saved(tmp_path, f"{role}.py", source) for role, source in PROGRAMS.items()]
    result = cli("check", "FA-96266", *files, "--json")
    broken, attempt, fixed = json_lines(result)
    assert result.exit_code == 1
    assert (fixed["file"], fixed["passed"], fixed["counterexample"]) == (str(files[2]), True, None)
    assert "known failed repair" in attempt["reason"]
    proof = broken["counterexample"]
    assert (proof["input"].upper(), proof["expected"], proof["actual"]) == ("RR0", "RR 0", "RR0")


@pytest.mark.parametrize(
    "data",
    [
        FIXED.encode("utf-8-sig"),
        FIXED.encode("utf-16"),
        FIXED.replace("\n", "\r\n"),
        FIXED.replace("    ", "\t"),
        f"# coding: cp1252\n# é\n{FIXED}".encode("cp1252"),
        FIXED + "\nif __name__ == '__main__':\n    print(solve(input()))",
        "from __future__ import annotations\nfrom dataclasses import dataclass\n"
        "@dataclass\nclass Word:\n    text: str\n" + FIXED,
    ],
    ids=["bom", "utf-16", "crlf", "tabs", "coding line", "main block", "dataclass"],
)
def test_ordinary_saved_files_pass(tmp_path, data):
    assert cli("check", RURAL, saved(tmp_path, "answer.py", data)).exit_code == 0


@pytest.mark.parametrize("data", [b"", b"\xff\x00\x81", b"def solve(", b"while True: pass"])
def test_faulty_answer_is_a_failed_check(tmp_path, data):
    result = cli("check", RURAL, saved(tmp_path, "answer.py", data), "--timeout", "0.5")
    assert (result.exit_code, result.stdout[:4]) == (1, "FAIL")


def test_unusable_arguments_exit_with_2(tmp_path):
    good = saved(tmp_path, "good.py", FIXED)
    saved(tmp_path, "which.py", FIXED)
    assert "Did you mean undeliverable-mail" in cli("check", "undeliverable", good).stderr
    for arguments in (
        ["nope", good],
        [RURAL],
        [RURAL, tmp_path],
        [RURAL, good, "--timeout", "nan"],
    ):
        assert cli("check", *arguments).exit_code == 2
    result = cli("check", RURAL, tmp_path / "missing.py", good, "--json")
    assert result.exit_code == 2
    assert [line["passed"] for line in json_lines(result)] == [False, True]


@pytest.mark.slow
def test_no_default_encoding_is_relied_on(tmp_path):
    folder = tmp_path / "č”🙂"
    folder.mkdir()
    answer = saved(folder, "č”🙂.py", "print('č”🙂')\n" + FIXED)
    strict = [sys.executable, "-X", "warn_default_encoding", "-W", "always::EncodingWarning"]
    solve = (
        "import pathlib, failuremap; "
        f"source = pathlib.Path({str(answer)!a}).read_bytes().decode(); "
        f"assert failuremap.open_lesson({RURAL!r}).check(source).passed"
    )
    commands = [["-m", "failuremap", *c] for c in (["init", folder], ["check", RURAL, answer])]
    for command in [*commands, ["-c", solve], ["-m", "failuremap", "status"]]:
        environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
        ran = subprocess.run([*strict, *command], cwd=folder, env=environment, capture_output=True)
        assert ran.returncode == 0, ran.stderr
        assert str(ROOT / "failuremap").encode() not in ran.stderr
    assert b"solved, no help recorded" in ran.stdout
    assert "č”🙂" in json.loads((folder / "progress.jsonl").read_bytes())["source"]


def test_list_names_each_notebook_and_record():
    rows = json.loads(cli("list", "--json").stdout)
    notebooks = {path.name for path in (ROOT / "notebooks").glob("*.ipynb")}
    assert {row["notebook"] for row in rows} == notebooks - {"00-start.ipynb"}
    assert {row["id"]: row["record"] for row in rows}[CHESS] == "FA-82666"
    assert {"id", "title", "category", "evaluation_group", "notebook", "record"} <= rows[0].keys()
    assert CHESS in cli("list").stdout
