import re
import shutil

import pytest

from failuremap.authoring.audit import complaints
from failuremap.core.errors import InputError
from failuremap.course.index import CONTENT
from failuremap.course.load import load_contract, load_family
from failuremap.judge.case_judge import CaseJudge
from failuremap.judge.cases import load_cases
from failuremap.model import Check, Outcome, Result
from failuremap.picture import Chart
from failuremap.views.charts import charts
from failuremap.views.results import evidence
from tests.support import judge_of

SALES = "north-wins-the-quarter"


def drawn(expected, actual):
    check = Check("a case", (), expected, plot=lambda bars: Chart(bars, "In <b>pounds</b>"))
    return str(charts(Result(check, Outcome(actual), expected == actual), "Got"))


def heights(html):
    return [int(height) for height in re.findall(r"height:(\d+)px;margin", html)]


def test_both_charts_share_a_scale_and_what_differs_is_marked():
    html = drawn({"a": 10, "b": 5}, {"a": 10, "b": 30})
    assert heights(html) == [30, 15, 30, 90]
    assert re.findall(r'underline">([^<]*)', html) == ["30"]


def test_a_bar_that_one_chart_lacks_is_a_gap_in_its_place():
    html = drawn({"a": 1, "c": 1}, {"b": 1, "c": 1})
    assert re.findall(r'title="([^"]*)', html) == ["a: 1", "b: –", "c: 1", "a: –", "b: 1", "c: 1"]


def test_bars_may_be_negative_or_zero():
    assert heights(drawn({"a": -10, "b": 20}, {"a": 0, "b": 20})) == [30, 60, 0, 60]


def test_text_stays_text_and_nothing_needs_trust():
    html = drawn({'"><img>': 1}, {"<svg>": 2})
    assert set(re.findall(r"<(\w+)", html)) == {"div", "b", "span"}
    assert "&lt;b&gt;pounds" in html
    assert "var(" not in html


def test_a_chart_with_nothing_or_too_much_to_show_is_left_out():
    assert drawn({"a": 0}, {"b": 0}) == drawn({}, {}) == ""
    assert drawn({"a": 1}, dict.fromkeys(map(str, range(30)), 1)) == ""


def test_a_lessons_evidence_shows_its_chart():
    result = judge_of(SALES).known_results("broken")[0]
    assert re.findall(r'title="(North[^"]*)', evidence(result, "Got")) == [
        "North: 340",
        "North: 680",
    ]


@pytest.mark.parametrize(
    "wrong", [None, {"rows": [["a", "1"]]}, {"rows": [["a", float("inf")]]}, {"rows": [[1, 1]]}]
)
def test_a_result_that_cannot_be_charted_leaves_the_expected_chart(wrong):
    check = judge_of(SALES).cases.variants[0][0]
    assert len(heights(charts(Result(check, Outcome(wrong), False), "Got"))) == 3


def lesson_with(picture, tmp_path):
    folder = shutil.copytree(CONTENT / "sound_levels", tmp_path / "sound_levels")
    (folder / "picture.py").write_text(picture, encoding="utf-8")
    return load_family(folder / "the_silent_lorry", load_contract(folder))


@pytest.mark.parametrize(("body", "said"), [("1 / 0", "ZeroDivisionError"), ("[1]", "or a Chart")])
def test_the_audit_names_a_chart_function_that_misbehaves(body, said, tmp_path):
    family = lesson_with(f"def chart(result):\n    return {body}\n", tmp_path)
    assert any(said in str(complaint) for complaint in complaints(CaseJudge(family)))


def test_a_picture_file_must_draw_something(tmp_path):
    with pytest.raises(InputError, match="must define draw or chart"):
        load_cases(lesson_with("", tmp_path))
