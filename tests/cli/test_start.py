import os
import sys

import pytest

from tests.support import RURAL, cli


@pytest.fixture
def launched(monkeypatch, tmp_path):
    commands = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "execv", lambda _, command: commands.append(command))
    monkeypatch.setattr("subprocess.call", lambda command: commands.append(command) or 0)
    return commands


def test_start_without_a_folder_passes_flags_on(launched, tmp_path):
    assert cli("start", "--port", "8899", "--no-browser").exit_code == 0
    assert (tmp_path / "my-workbook" / f"{RURAL}.ipynb").exists()
    assert launched[0][0] == sys.executable
    assert launched[0][-3:] == ["--port", "8899", "--no-browser"]


def test_a_faulty_lesson_or_setting_does_not_lock_the_learner_out(launched, tmp_path):
    faulty = tmp_path / "lessons" / "mine" / "first"
    faulty.mkdir(parents=True)
    (faulty / "family.toml").write_text("not toml", encoding="utf-8")
    assert "left out" in cli("start", tmp_path).stdout
    assert "left out" in cli("status", tmp_path).stderr
    (tmp_path / "workbook.toml").write_text("format = ", encoding="utf-8")
    assert "workbook.toml" in cli("start", tmp_path).stderr
    assert len(launched) == 2
