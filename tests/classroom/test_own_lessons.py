"""An instructor's own lessons: their images, their dollar signs, and the command for CI."""

import json
import re
from base64 import b64encode

import pytest

from failuremap import open_lesson
from failuremap.authoring.rendering import mathematics_in, rendering_complaints
from failuremap.course.load import load_families
from failuremap.notebook.compose import lesson_notebook
from failuremap.workbook.folder import Workbook
from failuremap.workbook.own_lessons import copy_lesson
from tests.classroom.handing_in import put, snapshot
from tests.support import ROOT, cli


def add_after(path, heading, text):
    put(path, path.read_bytes().replace(heading.encode(), f"{heading}\n\n{text}\n".encode(), 1))


@pytest.mark.parametrize(
    "text, found",
    [
        ("It costs $5, or $7 late.", ["$5, or $"]),
        ("From **$5** to\n$7.", ["$5 to $"]),
        (r"From \$5 to \$7.", ["$5 to $"]),
        ("Under $HOME/$USER.", ["$HOME/$"]),
        (r"From \\$5 to \\$7.", []),
        ("From `$5` to `$7`, or $9.\n\nOr $3.\n\n    $a $b\n\n| $1 | $2 |\n|--|--|", []),
        (r"It takes $n^2$ steps, or $n \log n$. $$a + b$$", []),
    ],
)
def test_dollar_signs_that_would_pair_up_are_found(text, found):
    assert list(mathematics_in(text)) == found


def test_the_audit_names_dollar_signs_and_lost_images(own_lesson):
    text = "From $5 to $7. ![a](gone.png) ![b](../../secret.png) `![c](example.png)`"
    put(own_lesson.parent / "secret.png", b"")
    add_after(own_lesson / "my_lesson" / "lesson.md", "## Report", text)
    result = cli("audit", own_lesson, "--quick")
    assert result.exit_code == 1 and "example.png" not in result.output
    for told in ("'$5 to $' as mathematics", "gone.png is not there", "secret.png lies outside"):
        assert told in result.output


def test_grade_says_how_to_assign_lessons_that_a_folder_only_makes_known(tmp_path, own_lesson):
    put(tmp_path / "class" / "ada" / "my-lesson.py", b"def solve(place): pass")
    arguments = ["grade", tmp_path / "class", "--lessons", own_lesson]
    assert "give --lessons a workshop's folder or each lesson's id" in cli(*arguments).stdout
    followed = cli(*arguments, "--lessons", "my-lesson").stdout
    assert "ada: passed 0 of 1" in followed and "--lessons" not in followed


def test_images_come_along_into_a_workbook(tmp_path, own_lesson):
    lesson = own_lesson / "my_lesson"
    shown = {
        "my_lesson/my map.png": (lesson / "lesson.md", "## Report", '![A map](my%20map.png "Map")'),
        "shared/b.svg": (lesson / "lesson.md", "## Primer", '<img src="../shared/b.svg" width=9>'),
        "c.jpg": (own_lesson / "contract.md", ".", "![c][three]\n\n[three]: c.jpg"),
        "my_lesson/d.gif": (lesson / "lesson.md", "## Principle", '![a "<b>"](d.gif)'),
    }
    for name, place in shown.items():
        put(own_lesson / name, name.encode())
        add_after(*place)
    copy_lesson(*load_families(own_lesson), tmp_path / "workbook")
    family = Workbook(tmp_path / "workbook").find("my-lesson")
    debrief = open_lesson("my-lesson", tmp_path / "workbook").show.debrief()
    pages = json.dumps(lesson_notebook(family)) + debrief._repr_mimebundle_()["text/html"]
    assert all(f";base64,{b64encode(name.encode()).decode()}" in pages for name in shown)
    assert 'alt="a &#34;&lt;b&gt;&#34;"' in pages and not list(rendering_complaints(family))


@pytest.mark.slow
def test_the_workflows_command_fails_on_whatever_is_stale(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    workflow = (ROOT / "docs" / "examples" / "lessons.yml").read_text(encoding="utf-8")
    command = re.search(r"run: failuremap (.*)", workflow)[1].split()
    cli("new", "lessons/ordinals")
    assert cli(*command).exit_code == 1 and not (tmp_path / "workbook").exists()
    assert cli("import", "lessons", "--into", "workbook").exit_code == 0
    before = snapshot(tmp_path)
    assert cli(*command).exit_code == 0 and snapshot(tmp_path) == before

    (source,) = tmp_path.glob("lessons/*/*/lesson.md")
    add_after(source, "## Report", "One more sentence.")
    stale = cli(*command)
    assert stale.exit_code == 1 and "ordinals.ipynb is out of date" in stale.output
    assert "lesson.md is out of date" in stale.output
    assert cli(*command, "--update").exit_code == 0
    assert b"One more sentence." in (tmp_path / "workbook" / "ordinals.ipynb").read_bytes()
    (backup,) = tmp_path.glob("workbook/backups/*/ordinals.ipynb")
    assert backup.read_bytes() == before[tmp_path / "workbook" / "ordinals.ipynb"][0]

    add_after(source, "## Report", "From $5 to $7.")
    assert "as mathematics" in cli(*command).output


@pytest.mark.slow
def test_a_notebook_that_runs_differently_each_time_fails_in_nbval(tmp_path, capfd):
    cli("new", tmp_path / "ordinals")
    (table,) = tmp_path.glob("ordinals/*/family.toml")
    put(table, b'explore = "import uuid; print(uuid.uuid4())"\n' + table.read_bytes())
    assert cli("ci", tmp_path / "ordinals", tmp_path / "workbook", "--update").exit_code == 1
    assert "1 failed" in capfd.readouterr().out
