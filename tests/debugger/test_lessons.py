"""The debugger in a lesson's trace step, and on two of its versions."""

import os
import re
import sysconfig
from dataclasses import replace

import pytest

from failuremap.core.errors import InputError
from failuremap.debugger.viewer.widget import Debugger
from failuremap.model import Place, Program
from failuremap.views.notebook import NotebookLesson
from failuremap.views.steps.trace import VersionPair
from failuremap.workbook.journal import Journal
from tests.debugger.recorded import of_kind
from tests.debugger.test_debug import sent_by
from tests.lesson.kernel import kernel_in
from tests.records.making import LAYOUTS
from tests.records.making import judge as record_judge
from tests.support import RURAL, judge_of
from tests.views.user import User


@pytest.fixture
def lesson(tmp_path):
    return NotebookLesson(judge_of(RURAL).family, tmp_path)


class Learner(User):
    def __init__(self, lesson):
        super().__init__(lesson.show.trace())
        (self.debugger,) = (w for w in self.visible() if isinstance(w, Debugger))

    @property
    def runs(self):
        return sent_by(self.debugger, {"type": "load"})[0]["runs"]

    def pick(self, line, file="solution.py"):
        pick = {"type": "pick", "revision": self.debugger.revision, "file": file, "line": line}
        self.debugger._handle_custom_msg(pick, [])
        return self.text


def sources(run):
    return {name: source for name, source, _ in of_kind("file", run["events"])}


def events(lesson):
    return [event.event for event in Journal(lesson.folder).read().events]


def test_each_version_and_input_gets_its_own_trace(lesson):
    user = Learner(lesson)
    assert "returned 'RR21 BOX 3'; it should return 'RR 21 BOX 3'" in user.text
    assert [run["pickable"] for run in user.runs] == [True]
    user.set("Code", "attempt")
    (run,) = user.runs
    assert sources(run) == {"solution.py": lesson.family.programs["attempt"]}
    assert not run["pickable"]
    yours = "def solve(line):\n    return line * 2\nprint(solve('shown, but not run'))\n"
    lesson.check(yours)
    user.set("Input", "ab")
    assert "Yours: solve('ab'): 2 steps, returned 'abab'" in user.set("Code", "yours")
    assert sources(user.runs[0]) == {"solution.py": yours}


def test_what_cannot_be_traced_leaves_no_earlier_trace(lesson):
    user = Learner(lesson)
    assert "no repair yet" in user.set("Code", "yours") and not user.runs
    assert "no repair yet" not in user.set("Code", "broken") and user.runs
    user.set("Input", "'unclosed")
    assert "Could not read" in user.click("Trace") and not user.runs
    user.set("Input", "a")
    lesson.check("def solve(line:")
    assert "nothing to step through" in user.set("Code", "yours")


def test_a_failing_run_stands_beside_a_passing_one(lesson):
    user = Learner(lesson)
    assert "they take different paths" in user.set("Beside", user.control("Beside")["options"][1])
    assert [run["failed"] for run in user.runs] == [True, False]


def test_a_picked_line_is_judged_and_remembered(lesson):
    user = Learner(lesson)
    for line, answer in [(15, "No step"), (10, "Step on"), (19, "Yes")]:
        assert answer in user.pick(line)
    again = Learner(NotebookLesson(lesson.family, lesson.folder))
    assert "Yes: line 19" in again.text and "Yes" not in str(again.panel._repr_mimebundle_())
    assert events(lesson) == ["trace"] * 3


def test_another_line_of_the_faulty_statement_is_close(lesson):
    broken = Program.of("def solve(line):\n    return (\n        line\n        + 'x'\n    )\n")
    versions = {**lesson.family.versions, "broken": broken}
    family = replace(lesson.family, versions=versions, faulty=(Place("solution.py", 4),))
    assert "right statement" in NotebookLesson(family, lesson.folder).pick_line(2).detail


def test_a_right_pick_in_an_earlier_edition_is_not_called_wrong(lesson):
    assert "Yes" in Learner(lesson).pick(lesson.family.faulty[0].line)
    moved = replace(lesson.family, faulty=(Place("solution.py", 1),))
    assert "not on" not in Learner(NotebookLesson(moved, lesson.folder)).text


@pytest.mark.slow
def test_a_project_is_followed_across_its_files(tmp_path):
    lesson = NotebookLesson(judge_of("total-falls-short").family, tmp_path)
    user = Learner(lesson)
    assert len({step.file for step in lesson.trace().steps}) > 3
    returned, _, right = user.runs[0]["ending"].partition("; it should return")
    assert "754.63" in right and "754.63" not in returned
    file, line = lesson.family.faulty[0]
    assert file in sources(user.runs[0])
    assert f"Yes: line {line} of {file}" in user.pick(line, file)
    assert "Yes" in Learner(NotebookLesson(lesson.family, tmp_path)).text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_imported_record_is_traced_and_its_line_picked(layout, tmp_path):
    lesson = NotebookLesson(record_judge(layout).family, tmp_path)
    user = Learner(lesson)
    assert ("Input" in user.labels) == lesson.judge.takes_input
    if "trace" in lesson.family.steps:
        assert of_kind("step", user.runs[0]["events"])
        assert sources(user.runs[0]) == lesson.family.starter.files
        assert "Yes" in user.pick(lesson.family.faulty[0].line)


def test_two_versions_reveal_the_fix_only_when_they_show_it(lesson):
    pair, check = VersionPair(lesson), lesson.example.check
    pair.compare(check, "broken", "attempt")
    assert "First difference" in pair.static_text
    with pytest.raises(InputError, match="no repair yet"):
        pair.compare(check, "fixed", "yours")
    assert (pair.static_text, events(lesson)) == ("", [])
    pair.compare(check)
    assert "['RR', '21']" in pair.static_text and events(lesson) == ["reveal"]


@pytest.mark.slow
def test_the_four_ways_in_work_as_the_first_project_prints_them(tmp_path, monkeypatch):
    family = judge_of("total-falls-short").family
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    load, magic, imports, call, tests, script = re.findall(
        "`(.+?)`", family.primer[family.primer.index("| A cell") :]
    )
    project = tmp_path / family.id
    with kernel_in(tmp_path) as kernel:
        kernel.run(f"from failuremap import open_lesson\nlesson = open_lesson({family.id!r})")
        kernel.run(load)
        kernel.run(f"{magic}\n{family.explore}")
        followed = "print('def read_journal' in str(_.runs[0].events))"
        assert kernel.run(followed) == "True\n"
        assert kernel.run(f"{imports}\nprint({call}.result)") == "719.63 EUR\n"
        (project / "try.py").write_text(family.explore, encoding="utf-8")
        failing = "from ledger import Books\ndef test_it(): assert not Books()"
        (project / "tests/test_regression.py").write_text(failing, encoding="utf-8")
        assert "1 failed" in kernel.run(tests)
        assert "719.63" in kernel.run(script)
    assert len([*project.rglob("*.html")]) == 2
