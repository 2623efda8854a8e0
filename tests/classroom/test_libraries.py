import shutil

import pytest

from failuremap.course import wheels
from failuremap.notebook.compose import lesson_notebook
from failuremap.notebook.install import update_folder
from failuremap.workbook.folder import Workbook
from failuremap.workbook.project_folder import ProjectFolder
from tests.classroom.handing_in import graded, put, put_all
from tests.libraries.conftest import ATTEMPT, FIXED, fetched, offline, published  # noqa: F401
from tests.support import cli

LESSON = "too-quiet"


@pytest.fixture
def hand_ins(fetched, tmp_path):  # noqa: F811
    family = Workbook(fetched.workbook).find(LESSON)
    for learner, code in {"right": FIXED, "tempted": ATTEMPT, "idle": None}.items():
        ProjectFolder(family, tmp_path / "in" / learner).update()
        if code:
            put(tmp_path / "in" / learner / LESSON / "shouting" / "__init__.py", code.encode())
    put(tmp_path / "in" / "unopened" / "n.ipynb", lesson_notebook(family))
    return tmp_path / "in"


def test_a_library_lesson_is_graded_offline_from_the_workshops_wheels(hand_ins, tmp_path):
    shutil.move(wheels.cache_folder(), tmp_path / "workbook" / "wheels")
    found = graded(hand_ins, "--lessons", tmp_path / "workbook", "--html", tmp_path / "report")
    assert {learner: (x["status"], x["resembles"]) for (learner, _), x in found.items()} == {
        "right": ("passed", None),
        "tempted": ("failed", "attempt"),
        "idle": ("not attempted", None),
        "unopened": ("not attempted", None),
    }


@pytest.mark.slow
def test_a_wheel_that_cannot_be_fetched_fails_no_learner(hand_ins, tmp_path):
    shutil.rmtree(wheels.cache_folder())
    result = cli("grade", hand_ins, "--lessons", tmp_path / "workbook")
    assert result.exit_code == 2 and "Could not fetch" in result.stderr and not result.stdout


@pytest.mark.usefixtures("offline")
@pytest.mark.slow
def test_libraries_that_no_one_opened_are_not_fetched(tmp_path):
    update_folder(tmp_path / "in" / "a")
    put_all(tmp_path / "in" / "a", {"scratch.py": b"", "workbook.toml": b"format = 1"})
    assert {line["status"] for line in graded(tmp_path / "in").values()} == {"not attempted"}
