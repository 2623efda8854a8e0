import os
import shutil
import subprocess
import sys

import pytest

from tests.progress.learner import tiny_course
from tests.support import RURAL, cli


@pytest.fixture
def launched(monkeypatch, tmp_path):
    commands = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(os, "execv", lambda _, command: commands.append(command))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("subprocess.call", lambda command: commands.append(command) or 0)
    return commands


def test_start_without_a_folder_passes_flags_on(launched, tmp_path):
    assert cli("start", "--port", "8899", "--no-browser").exit_code == 0
    assert (tmp_path / "my-workbook" / f"{RURAL}.ipynb").exists()
    assert launched[0][0] == sys.executable
    assert launched[0][-3:] == ["--port", "8899", "--no-browser"]


@pytest.mark.slow
def test_a_faulty_lesson_or_setting_does_not_lock_the_learner_out(launched, tmp_path):
    faulty = tmp_path / "lessons" / "mine" / "first"
    faulty.mkdir(parents=True)
    (faulty / "family.toml").write_text("not toml", encoding="utf-8")
    assert "left out" in cli("start", tmp_path).stdout
    assert "left out" in cli("status", tmp_path).stderr
    (tmp_path / "workbook.toml").write_text("format = ", encoding="utf-8")
    assert "workbook.toml" in cli("start", tmp_path).stderr
    assert len(launched) == 2


def test_start_opens_the_start_page_wherever_it_is(launched, tmp_path):
    folder = tiny_course(tmp_path / "book")
    cli("init", folder)
    (folder / "my notes").mkdir()
    (folder / "00-start.ipynb").rename(folder / "my notes" / "map.ipynb")
    cli("start", folder)
    assert "--LabApp.default_url=/lab/tree/my%20notes/map.ipynb" in launched[0]
    assert f"--ServerApp.root_dir={folder}" in launched[0]


@pytest.mark.parametrize("flags", [["--notebook-dir", ".."], ["--ServerApp.root_dir=.."]])
def test_a_root_given_as_a_flag_is_respected(launched, tmp_path, flags):
    cli("start", tiny_course(tmp_path / "book"), *flags)
    assert "--LabApp.default_url=/lab/tree/book/00-start.ipynb" in launched[0]
    assert not any("root_dir" in flag for flag in launched[0][: -len(flags)])


@pytest.mark.slow
def test_printed_commands_work_with_nothing_of_ours_on_the_path(launched, tmp_path):
    os.environ["PATH"] = str(tmp_path)
    cli("start", folder := tmp_path / "book")

    def run(program, *arguments):
        command = [shutil.which(program, path=os.environ["PATH"]), *arguments]
        return subprocess.run(command, cwd=folder, env=os.environ, capture_output=True).returncode

    assert run("failuremap", "reset", RURAL) == 0
    assert run("python", "-c", "import failuremap") == 0
    assert run("pytest", "total-falls-short") == 0
    assert run("pytest") == pytest.ExitCode.NO_TESTS_COLLECTED
