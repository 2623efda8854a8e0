"""The map's logic, through its own controls, and the same in a terminal."""

import re
from xml.etree import ElementTree

import pytest

from failuremap import course_map
from failuremap.progress.journal import Journal
from failuremap.views import course
from tests.progress.learner import RIGHT, files_in, lesson_in, replace_in, standings_in, status
from tests.support import cli

HIDDEN = "Kind not shown yet"


class Map:
    def __init__(self, folder):
        self._top, controls, self._chart = course_map(folder).children
        self.search, self.state, self.all_kinds, self.refresh = controls.children

    @property
    def top(self):
        return self._top.outputs[0]["data"]["text/html"]

    @property
    def chart(self):
        return self._chart.outputs[0]["data"]["text/html"]

    @property
    def places(self):
        """Each linked lesson's domain and column."""
        rows = list(ElementTree.fromstring(self.chart).iter("tr"))
        return {
            link.get("href").removesuffix(".ipynb"): (row[0].text, heading.text)
            for row in rows[1:]
            for heading, cell in zip(rows[0], row, strict=True)
            for link in cell.iter("a")
        }


def links(html):
    return re.findall(r'href="([^"]+)"', html)


def solve_long_ago(folder, name):
    """Only for the first event of a folder."""
    lesson_in(folder, name).check(RIGHT)
    (event,) = Journal(folder).read().events
    replace_in(Journal(folder).path, event.time.isoformat(), "2020-01-01T00:00:00+00:00")


def test_a_kind_is_hidden_until_solved_or_asked_for(folder):
    lesson_in(folder, "beta").hint()
    drawn = Map(folder)
    assert {kind for _, kind in drawn.places.values()} == {HIDDEN}
    assert "boundary" not in drawn.top + drawn.chart and "stale" not in drawn.top + drawn.chart
    lesson_in(folder).check(RIGHT)
    drawn.refresh.click()
    assert drawn.places == {
        "alpha": ("Libraries", "boundary"),
        "beta": ("Libraries", HIDDEN),
        "gamma": ("Shops", HIDDEN),
    }
    drawn.all_kinds.value = True
    assert drawn.places["beta"] == ("Libraries", "stale state")
    assert drawn.places["gamma"] == ("Shops", "boundary")


def test_search_does_not_give_a_kind_away(folder):
    lesson_in(folder).check(RIGHT)
    drawn = Map(folder)
    drawn.search.value = "stale"
    assert "No lesson matches" in drawn.chart
    drawn.search.value = "boundary"
    assert set(drawn.places) == {"alpha"}
    drawn.all_kinds.value = True
    assert set(drawn.places) == {"alpha", "gamma"}


@pytest.mark.parametrize(
    "search, found",
    [("SHOPS", {"gamma"}), (" beta  librar ", {"beta"}), ("beta shops", set()), (".*(", set())],
)
def test_search_wants_every_word_as_plain_text(folder, search, found):
    drawn = Map(folder)
    drawn.search.value = search
    assert set(drawn.places) == found


def test_the_filter_shows_one_state(folder):
    solve_long_ago(folder, "alpha")
    lesson_in(folder, "beta").hint()
    drawn, shown = Map(folder), {}
    for state in ("new", "begun", "solved", "due"):
        drawn.state.value = state
        shown[state] = set(drawn.places)
    assert shown == {"new": {"gamma"}, "begun": {"beta"}, "solved": set(), "due": {"alpha"}}


def test_there_is_one_continue_link_and_the_terminal_agrees(folder):
    assert (links(Map(folder).top), status(folder)[0]) == (["alpha.ipynb"], "alpha")
    solve_long_ago(folder, "alpha")
    assert (links(Map(folder).top), status(folder)[0]) == (["gamma.ipynb"], "gamma")
    assert "(review," in Map(folder).top and "1 of 3 solved" in Map(folder).top
    for name in ("beta", "gamma"):
        lesson_in(folder, name).check(RIGHT)
    assert (links(Map(folder).top), status(folder)[0]) == ([], None)


def test_after_a_lesson_come_the_next_one_and_one_for_review(folder):
    lesson = lesson_in(folder)
    lesson.check(RIGHT)
    assert links(course.next_lessons(lesson.family, standings_in(folder))) == [
        "beta.ipynb",
        "gamma.ipynb",
    ]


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
        "Libraries",
        "   1  alpha  solved, no help recorded; due for review  [boundary]",
        "   2  beta   begun, at predict",
        "Shops",
        "   3  gamma  new",
        "",
        f"1 of 3 solved in {folder}.",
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
