"""The map's logic, through its own controls, and the same in a terminal."""

import asyncio
import re

import pytest

from failuremap import course_map
from failuremap.notebook.install import update_folder
from failuremap.views.map import widget
from failuremap.views.map.next_lessons import next_lessons
from failuremap.workbook.folder import Workbook
from failuremap.workbook.journal import Journal
from tests.progress.learner import (
    RIGHT,
    files_in,
    lesson_in,
    replace_in,
    status,
    tiny_course,
    write_lesson,
)
from tests.support import cli
from tests.views.user import User, plain


@pytest.fixture
def folder(tmp_path):
    made = tiny_course(tmp_path / "č”🙂")
    update_folder(made)
    return made


class Map(User):
    def __init__(self, folder):
        super().__init__(course_map(folder))

    def _html(self, index):
        html = self.panel.children[index].outputs[0]["data"]["text/html"]
        return re.sub(r"(?s)<style>.*</style>", "", html)

    @property
    def top(self):
        return self._html(0)

    @property
    def chart(self):
        return self._html(2)

    @property
    def rows(self):
        """The text beside each linked lesson."""
        rows = self.chart.split('role="listitem">')[1:]
        return {links(row)[0].removesuffix(".ipynb"): plain(row) for row in rows}


def declare(folder, name, keys):
    (file,) = folder.glob(f"lessons/*/{name}/family.toml")
    replace_in(file, "format = 1", f"format = 2\n{keys}")


@pytest.fixture
def with_path(folder, monkeypatch):
    """The path is beta, then alpha. Gamma is extra practice, on the same code."""
    monkeypatch.setattr("failuremap.workbook.folder.course", tuple)
    Workbook(folder).write_settings(lessons=None, presenter=False)
    declare(folder, "alpha", "path = 2.5")
    declare(folder, "beta", "path = 1")
    return folder


def links(html):
    return re.findall(r'href="([^"]+)"', html)


def solve_long_ago(folder, name):
    """Only for the first event of a folder."""
    lesson_in(folder, name).check(RIGHT)
    (event,) = Journal(folder).read().events
    replace_in(
        Journal(folder).path,
        event.time.isoformat(timespec="milliseconds"),
        "2020-01-01T00:00:00+00:00",
    )


def test_a_kind_and_an_unannounced_skill_are_hidden_until_solved_or_asked_for(folder):
    for name in ("alpha", "beta"):
        declare(folder, name, 'skills = ["state"]')
    lesson_in(folder, "beta").hint()
    drawn = Map(folder)
    assert not re.search("boundary|stale|about state", drawn.top + drawn.chart)
    assert "Locate" in drawn.top
    lesson_in(folder).check(RIGHT)
    drawn = Map(folder)
    assert "boundary · think about state" in drawn.rows["alpha"]
    assert "Think about state ×1" in plain(drawn.top)
    assert "state" not in drawn.rows["beta"] and "boundary" not in drawn.rows["gamma"]
    drawn.set("Kinds and skills", True)
    assert "stale state · think about state" in drawn.rows["beta"]


def test_search_does_not_give_a_kind_away(folder):
    lesson_in(folder).check(RIGHT)
    drawn = Map(folder)
    assert "No lesson matches" in drawn.set("Search", "stale")
    drawn.set("Search", "boundary")
    assert set(drawn.rows) == {"alpha"}
    drawn.set("Kinds and skills", True)
    assert set(drawn.rows) == {"alpha", "gamma"}


@pytest.mark.parametrize(
    "search, found",
    [
        ("SHOPS", {"gamma"}),
        (" beta  librar ", {"beta"}),
        ("beta shops", set()),
        (".*(", set()),
        ("2", {"beta"}),
        ("3. Title of gamma", {"gamma"}),
        ("functions locate", {"alpha", "beta", "gamma"}),
    ],
)
def test_search_takes_what_the_map_shows_as_plain_text(folder, search, found):
    drawn = Map(folder)
    drawn.set("Search", search)
    assert set(drawn.rows) == found


def test_the_filters_show_one_state_or_one_track(folder):
    solve_long_ago(folder, "alpha")
    lesson_in(folder, "beta").hint()
    declare(folder, "beta", 'track = "knots"')
    drawn, shown = Map(folder), {}
    for state in ("New", "Begun", "Solved", "Due", "All"):
        drawn.set("Show", state)
        shown[state] = " ".join(drawn.rows)
    assert [*shown.values()] == ["gamma", "beta", "alpha", "alpha", "alpha beta gamma"]
    drawn.set("Track", "Knots")
    assert set(drawn.rows) == {"beta"}


def test_the_map_follows_progress_by_itself_and_keeps_the_search(folder, monkeypatch):
    monkeypatch.setattr(widget, "_LOOK_SECONDS", 0)

    async def in_a_kernel():
        drawn = Map(folder)
        drawn.set("Search", "alpha")
        lesson_in(folder).check(RIGHT)
        (folder / "beta.ipynb").rename(folder / "b.ipynb")
        for _ in range(3):
            await asyncio.sleep(0)
        return drawn

    drawn = asyncio.run(in_a_kernel())
    assert "solved, no help recorded" in drawn.rows["alpha"] and len(drawn.rows) == 1
    assert links(drawn.top) == ["b.ipynb"]


def test_a_due_review_is_not_hidden_behind_a_begun_lesson(folder):
    solve_long_ago(folder, "alpha")
    lesson_in(folder, "beta").hint()
    assert links(Map(folder).top) == ["beta.ipynb", "gamma.ipynb"]
    assert "Title of gamma after Title of alpha" in plain(Map(folder).top)


def test_continue_follows_the_path_and_the_terminal_agrees(with_path):
    folder, went = with_path, []
    assert list(Map(folder).rows) == ["beta", "alpha", "gamma"]
    solve_long_ago(folder, "beta")
    for _ in range(3):
        name = status(folder)[0]
        assert links(Map(folder).top)[0] == f"{name}.ipynb"
        went.append(name)
        lesson_in(folder, name).check("def solve(books):\n    return (books + 9) // 10")
    assert went == ["alpha", "beta", "gamma"]  # The path, the review, the extra practice.
    assert "2 of 2 solved on the path, 3 of 3 in all" in Map(folder).top


def test_a_lesson_whose_fix_the_path_shows_is_marked_as_review(with_path):
    drawn = Map(with_path)
    assert "More practice: functions" in drawn.chart
    assert "review after 1" in drawn.rows["gamma"] and "review" not in drawn.rows["alpha"]
    assert "lesson 1 shares this code, and shows the fix" in drawn.chart


def test_a_review_is_never_a_lesson_ahead_on_the_path(with_path):
    solve_long_ago(with_path, "gamma")
    assert links(Map(with_path).top) == ["beta.ipynb", "gamma.ipynb"]


def test_chosen_lessons_are_the_path_in_the_chosen_order(with_path):
    Workbook(with_path).write_settings(lessons=["gamma", "alpha"], presenter=False)
    drawn = Map(with_path)
    assert list(drawn.rows) == ["gamma", "alpha", "beta"] and "More practice" not in drawn.chart
    assert status(with_path)[0] == "gamma"


def test_an_unknown_id_in_the_settings_is_named(folder):
    Workbook(folder).write_settings(lessons=["alhpa"], presenter=False)
    told = "workbook.toml lists 'alhpa', but there is no such lesson. Did you mean alpha?"
    assert told in plain(Map(folder).top)
    assert told in cli("status", folder).stderr and told in cli("init", folder).stdout


def test_a_lesson_without_a_notebook_is_listed_but_not_linked(folder):
    write_lesson(folder, "delta")
    drawn = Map(folder)
    assert "Title of delta" in drawn.chart and "delta.ipynb" not in drawn.chart
    assert "1 lesson has no notebook" in drawn.top


def test_after_a_lesson_come_the_next_one_and_one_for_review(folder):
    lesson = lesson_in(folder)
    lesson.check(RIGHT)
    assert links(next_lessons(lesson.family, folder)) == ["beta.ipynb", "gamma.ipynb"]


def test_a_title_stays_text(folder):
    replace_in(folder / "lessons/alpha_contract/alpha/family.toml", "Title of", "<img src=x>")
    drawn = Map(folder)
    assert "&lt;img src=x&gt; alpha" in drawn.chart and "<img" not in drawn.top + drawn.chart


def test_damage_is_told_on_the_map_and_in_the_terminal(folder):
    Journal(folder).path.write_bytes(b'{"format": 1, "ti')
    lesson_in(folder).check(RIGHT)
    assert "1 damaged line" in Map(folder).top
    result = cli("status", folder)
    assert result.exit_code == 0
    assert "1 damaged line" in result.stderr and "1 of 3 solved" in result.stdout


def test_status_shows_states_hides_kinds_and_writes_nothing(folder):
    solve_long_ago(folder, "alpha")
    lesson_in(folder, "beta").predict(1)
    before = files_in(folder)
    assert cli("status", folder).stdout.splitlines() == [
        "The path",
        "   1  Title of alpha  solved, no help recorded; due for review  [boundary]",
        "   2  Title of beta   begun, at predict",
        "   3  Title of gamma  new",
        "",
        f"1 of 3 solved in {folder}.",
        "Review due: gamma.ipynb (after Title of alpha)",
        "Continue: beta.ipynb (where you left off)",
    ]
    assert status(folder)[1]["beta"]["kind"] is None
    assert status(folder, "--kinds")[1]["beta"]["kind"] == "stale state"
    assert files_in(folder) == before


def test_status_finds_the_workbook_from_a_sub_folder(folder, monkeypatch):
    lesson_in(folder).check(RIGHT)
    (folder / "done").mkdir()
    monkeypatch.chdir(folder / "done")
    assert "1 of 3 solved" in cli("status").stdout


def test_status_outside_a_workbook_does_not_report_progress_as_gone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("status")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "There is no workbook here" in result.stderr
