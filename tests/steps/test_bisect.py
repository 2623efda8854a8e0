"""The history in a learner's folder, with real git."""

import re
import shutil
import subprocess
import sys

import pytest

from failuremap.core.errors import InputError
from failuremap.notebook.projects import update_project
from failuremap.steps.bisect import repository
from failuremap.workbook.backups import reset_project
from tests.steps.tally import ANSWER, lesson_in
from tests.views.user import User

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def git(folder, *arguments):
    command = ["git", "-C", folder / "off" / "history", *arguments]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def write_script(folder, text):
    (folder / "off" / "history" / "check.py").write_text(text, encoding="utf-8")


def test_the_button_finds_the_commit_and_the_answer_comes_back(tmp_path):
    user = User(lesson_in(tmp_path).show.bisect())
    assert "passes on the newest commit" in user.click("Run git bisect")
    write_script(tmp_path, "assert False")
    assert "fails on the first commit too" in user.click("Run git bisect")
    write_script(tmp_path, ANSWER)
    found = re.search(r"(\w{40}) is the first", user.click("Run git bisect"))[1]
    assert git(tmp_path, "log", "-1", "--format=%s", found) == "Tidy\n"
    for name, told in (("main", "came before"), ("good", "came after"), (found, "Yes: ")):
        user.set("First bad commit", git(tmp_path, "rev-parse", "--short", name))
        assert told in user.click("Name it")
    assert "Yes: " in User(lesson_in(tmp_path).show.bisect()).text


def test_a_bisection_in_a_terminal_leaves_the_repair_alone(tmp_path):
    lesson = lesson_in(tmp_path)
    fixed = lesson.family.versions["fixed"].files["tally/sums.py"]
    (tmp_path / "off" / "tally" / "sums.py").write_text(fixed, encoding="utf-8")
    write_script(tmp_path, ANSWER)
    assert git(tmp_path, "status", "--short") == ""
    assert len(set(git(tmp_path, "log", "--format=%T").split())) == 60
    git(tmp_path, "bisect", "start", "main", "good")
    git(tmp_path, "bisect", "run", sys.executable, "-B", "check.py")
    assert lesson_in(tmp_path).name_commit(git(tmp_path, "rev-parse", "bisect/bad")).right
    verdict = lesson.check()
    assert (verdict.passed, verdict.notes) == (True, ())
    assert update_project(tmp_path, lesson.family) == []


def test_the_learners_own_git_takes_no_part(tmp_path, monkeypatch):
    plain, odd = tmp_path / "plain", tmp_path / "odd"
    lesson_in(plain)
    settings = "[core]\nautocrlf = true\n[init]\ndefaultBranch = trunk\n"
    (tmp_path / ".gitconfig").write_text(settings, encoding="utf-8")
    with monkeypatch.context() as patched:
        patched.setenv("HOME", str(tmp_path))
        patched.setenv("GIT_DIR", str(tmp_path / "theirs"))
        lesson_in(odd)
    assert git(odd, "rev-parse", "HEAD") == git(plain, "rev-parse", "HEAD")
    assert not (tmp_path / "theirs").exists()
    assert (tmp_path / ".gitconfig").read_text(encoding="utf-8") == settings


def test_a_new_edition_keeps_the_script_and_a_reset_backs_it_up(tmp_path):
    lesson_in(tmp_path)
    write_script(tmp_path, ANSWER)
    lesson = lesson_in(tmp_path, swap=('"Tidy"', '"Tidy up"'))
    assert "Tidy up" in git(tmp_path, "log", "--format=%s")
    assert (tmp_path / "off" / ".history-1" / ".git").is_dir()
    assert lesson.bisect().status == "ran"
    backup = reset_project(tmp_path, lesson.family)
    assert (backup / "history" / "check.py").read_text(encoding="utf-8") == ANSWER
    assert lesson.bisect().status == "too weak"


@pytest.mark.parametrize(
    ("script", "told"), [("while True: pass", "timed out"), ("print('x' * 2 * 10**6)", "printed")]
)
def test_a_script_that_runs_away_is_stopped(tmp_path, monkeypatch, script, told):
    if told == "timed out":
        monkeypatch.setattr(repository, "LIMITS", repository.LIMITS.with_seconds(0.3))
    lesson = lesson_in(tmp_path)
    write_script(tmp_path, script)
    with pytest.raises(InputError, match=told):
        lesson.bisect()


def test_without_git_the_step_says_so_and_the_rest_works(tmp_path, monkeypatch):
    monkeypatch.setattr(repository.shutil, "which", lambda name: None)
    lesson = lesson_in(tmp_path)
    assert "This step needs git" in User(lesson.show.bisect()).text
    assert lesson.reduce("9, 202").right
    assert not list((tmp_path / "off").glob("*history*"))
