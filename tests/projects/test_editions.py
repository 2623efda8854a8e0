"""A learner's copy of a project lesson that has since been given another fault."""

import json

import pytest

from failuremap.views.outdated import edition_notice
from failuremap.workbook.folder import Workbook
from failuremap.workbook.journal import Journal
from tests.progress.learner import editing, lesson_in, replace_in
from tests.projects.shop import BROKEN, FIXED, LESSON, PRICES
from tests.support import cli

NOTEBOOK, FILES = f"Explore cell of {LESSON}.ipynb", f"files in {LESSON}/"


def new_edition(folder):
    reference = folder / "lessons/till/reference"
    replace_in(reference / "shop/till.py", "sold %d", "rang up %d")
    for test in (reference / "tests").glob("test_*.py"):
        test.write_text(test.read_text(encoding="utf-8") + "# Newer.\n", encoding="utf-8")


def told(folder, name=LESSON):
    notice = edition_notice(folder, Workbook(folder).find(name))
    return repr(notice) if notice else ""


@pytest.mark.parametrize("edits_files", [True, False])
@pytest.mark.parametrize("edits_notebook", [True, False])
def test_the_notice_names_what_is_old_until_a_reset(folder, edits_notebook, edits_files):
    if edits_notebook:
        with editing(folder / f"{LESSON}.ipynb") as notebook:
            notebook.cells[1].source += "  # mine"
    if edits_files:
        replace_in(folder / LESSON / PRICES, BROKEN, FIXED)
    assert told(folder) == ""
    new_edition(folder)
    cli("init", folder)
    assert (NOTEBOOK in told(folder), FILES in told(folder)) == (edits_notebook, edits_files)
    assert (f"failuremap reset {LESSON}" in told(folder)) == (edits_notebook or edits_files)
    assert lesson_in(folder, LESSON).check().passed == edits_files
    cli("reset", LESSON, folder)
    assert told(folder) == ""


@pytest.mark.parametrize(
    ("name", "is_old"), [("open-until-five", True), ("switch-never-syncs", False)]
)
def test_a_released_notebook_is_old_only_if_its_lesson_has_changed(tmp_path, name, is_old):
    stamp = {"failuremap": {"format": 1, "lesson": name}}
    (tmp_path / "mine.ipynb").write_text(json.dumps({"metadata": stamp}), encoding="utf-8")
    assert ("Explore cell of mine.ipynb" in told(tmp_path, name)) == is_old


def test_untouched_code_and_tests_of_an_earlier_edition_are_no_attempt(folder):
    (folder / LESSON / "README.md").write_text("My notes keep it as it is.", encoding="utf-8")
    new_edition(folder)
    lesson = lesson_in(folder, LESSON)
    verdict = lesson.check()
    assert verdict.status == "not attempted" and "earlier edition" in verdict.notes[0]
    assert lesson.guard().feedback.headline == "Not attempted."
    assert Journal(folder).read().events == ()


@pytest.mark.slow
def test_tests_for_an_earlier_fault_are_not_called_weak(folder):
    test = folder / LESSON / "tests/test_mine.py"
    test.write_text("def test_it():\n    import shop.till\n", encoding="utf-8")
    assert lesson_in(folder, LESSON).guard().feedback.status == "too weak"
    replace_in(folder / LESSON / PRICES, BROKEN, FIXED)  # Or opening would refresh the files.
    new_edition(folder)
    feedback = lesson_in(folder, LESSON).guard().feedback
    assert feedback.right is None and "earlier edition" in feedback.detail
