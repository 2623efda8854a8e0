"""A small workbook, for the tests of keeping work."""

import shutil

from failuremap.notebook.compose import lesson_notebook
from failuremap.notebook.execute import as_file
from failuremap.workbook.folder import Workbook
from failuremap.workbook.project_folder import ProjectFolder
from tests.progress.learner import tiny_course
from tests.support import ROOT

PROJECT, PRICES = "short-bill", "short-bill/shop/prices.py"


def workbook(folder):
    """With a function lesson and a project lesson, both untouched."""
    tiny_course(folder)
    lessons = ROOT / "tests" / "stored" / "format-2" / "lessons"
    shutil.copytree(lessons, folder / "lessons", dirs_exist_ok=True)
    library = Workbook(folder)
    notebook = as_file(lesson_notebook(library.find("alpha")))
    (folder / "alpha.ipynb").write_text(notebook, encoding="utf-8")
    ProjectFolder(library.find(PROJECT), folder).update()
    return folder
