import pytest

from failuremap.model.hashes import fault_hash
from failuremap.workbook.journal import Journal
from tests.classroom.handing_in import graded, notebook, program, put_all
from tests.classroom.pantry import SHORT, files_of, lesson_in
from tests.classroom.test_report import MARKUP, tags_in, text_of
from tests.support import RURAL, cli, judge_of


def with_cases(role, cases):
    content = notebook(role)
    guard = next(cell for cell in content["cells"] if cell["id"] == "show-guard")
    guard["source"] = f"cases = {cases}\nlesson.show.guard(cases)"
    return content


def pages_of(folder, *flags):
    cli("grade", folder, "--feedback", folder / "feedback", *flags)
    pages = (folder / "feedback").glob("*.html")
    return {path.stem: path.read_text(encoding="utf-8") for path in pages}


def test_each_learner_gets_a_page_on_their_own_work_without_the_fix(tmp_path):
    judge = judge_of(RURAL)
    proofs = [judge.verdict(program(role)).counterexample.check for role in ("broken", "attempt")]
    members = {
        "right/n.ipynb": with_cases("fixed", [(*c.args, c.expected) for c in proofs]),
        "tempted/n.ipynb": with_cases("attempt", [("1 ELM", "1 ELM")]),
        "Idle Ida/n.ipynb": with_cases("broken", f"[open({str(tmp_path / 'ran')!r}, 'w')]"),
        "idle-ida/n.ipynb": notebook(f"def solve(line):\n    return {MARKUP!r}"),
        "con/n.ipynb": b"{",
    }
    pages = pages_of(put_all(tmp_path, members))
    assert pages.keys() == {"right", "tempted", "Idle-Ida", "idle-ida_", "con_"}
    assert not any(tags_in(page) & {"script", "img"} for page in pages.values())
    right, tempted, idle = (text_of(pages[name]) for name in ("right", "tempted", "Idle-Ida"))
    assert "Passed 1 of 1" in right and "reject both the broken code and the attempt" in right
    for told in ("Not yet", proofs[1].call, "What you changed", "would let", "Step through"):
        assert told in tempted
    assert "could not be tried" in idle and not (tmp_path / "ran").exists()
    assert "con/n.ipynb is damaged" in pages["con_"] and "Idle" not in tempted
    lines = {role: set(program(role).split("\n")) for role in ("broken", "attempt", "fixed")}
    (fix,) = lines["fixed"] - lines["broken"] - lines["attempt"]
    assert [name for name, page in pages.items() if fix in text_of(page)] == ["right"]
    assert len({learner for learner, _ in graded(tmp_path)}) == len(members)


@pytest.mark.parametrize("expected, told", [(3, "reject both"), (4, "fails on the fixed code")])
def test_a_projects_tests_are_run_on_each_version(tmp_path, pantry, expected, told):
    test = f"from pantry import total\ndef test_two():\n    assert total([1, 2]) == {expected}\n"
    files = files_of(pantry, "attempt") | {f"{SHORT}/tests/test_regression.py": test.encode()}
    put_all(tmp_path / "a", files)
    page = text_of(pages_of(tmp_path, "--lessons", pantry)["a"])
    assert told in page and "amounts[:-1]" in page and "list(amounts)" not in page


def test_a_pass_that_was_never_saved_is_judged_afresh_and_shown_apart(tmp_path, pantry):
    put_all(tmp_path, {"a/n.ipynb": notebook(), "b/n.ipynb": notebook()})
    put_all(tmp_path / "c", files_of(pantry, "broken"))
    fixed = {"pantry/sums.py": files_of(pantry, "fixed", "")["pantry/sums.py"].decode()}
    Journal(tmp_path / "a").record(RURAL, "verdict", passed=True, source=program("fixed"))
    Journal(tmp_path / "b").record(RURAL, "verdict", passed=True, source=program("attempt"))
    fault = fault_hash(lesson_in(pantry))
    Journal(tmp_path / "c").record(SHORT, "verdict", passed=True, files=fixed, puzzle=fault)
    lines = graded(tmp_path, "--lessons", pantry, "--html", tmp_path / "report.html").values()
    assert all(x["status"] == "not attempted" and "records a pass" in x["reason"] for x in lines)
    assert [line["recorded"]["passed"] for line in lines] == [True, False, True]
    assert "Recorded, but not handed in" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Put your repair back" in pages_of(tmp_path, "--lessons", pantry)["a"]
