"""A small workbook, for the tests of keeping work."""

import shutil

from failuremap.lesson.project_folder import ProjectFolder
from failuremap.library import Library
from failuremap.workbook.compose import lesson_notebook
from failuremap.workbook.execute import as_file
from tests.progress.learner import tiny_course
from tests.support import ROOT

PROJECT, PRICES = "short-bill", "short-bill/shop/prices.py"


def workbook(folder):
    """With a function lesson and a project lesson, both untouched."""
    tiny_course(folder)
    lessons = ROOT / "tests" / "stored" / "format-2" / "lessons"
    shutil.copytree(lessons, folder / "lessons", dirs_exist_ok=True)
    library = Library(folder)
    notebook = as_file(lesson_notebook(library.find("alpha")))
    (folder / "alpha.ipynb").write_text(notebook, encoding="utf-8")
    ProjectFolder(library.find(PROJECT), folder).update()
    return folder
