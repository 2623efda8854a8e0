"""Write a workshop: a folder for the attendees and, apart from it, one for the instructor."""

import os
import shutil
import tempfile
from pathlib import Path

from failuremap.classroom.syllabus import ATTENDEES, INSTRUCTOR
from failuremap.classroom.workshop.guide import guide
from failuremap.classroom.workshop.plan import Plan
from failuremap.core.errors import InputError
from failuremap.core.files import write_whole
from failuremap.course.wheels import bring_wheels
from failuremap.notebook.install import add_lessons, update_folder
from failuremap.workbook.folder import Workbook

GUIDE = "guide.html"

_README = """\
Debugging workshop

1. Get failuremap's own folder as your instructor describes, and open a terminal in it.
2. Run "python run.py doctor". It installs what is needed, and checks your set-up.
3. Run "python run.py start FOLDER", where FOLDER is the path of the folder that holds
   this file. It opens JupyterLab at the list of lessons.
4. At the end, save everything, and hand in this whole folder or a zip of it.

If you installed failuremap with pip, write "failuremap" in place of "python run.py".

What is graded:
{graded}

The file progress.jsonl also shows your instructor which steps and hints you used; you
may leave it out.

The answers ship with the package. This is for learning, not for exams.
"""


def _readme(plan: Plan) -> str:
    graded = (
        f"- the saved files in the folder {family.id}, not its notebook"
        if family.files
        else f"- the saved repair cell of {family.notebook}"
        for family in plan.families
    )
    return _README.format(graded="\n".join(graded))


def write_workshop(folder: Path, plan: Plan) -> None:
    attendees, instructor = folder / ATTENDEES, folder / INSTRUCTOR
    for target in (attendees, instructor):
        if os.path.lexists(target) and (not target.is_dir() or any(target.iterdir())):
            raise InputError(f"{target} is already there and may hold work. Choose another -o.")
    page, lessons = guide(plan, folder.resolve()), [family.id for family in plan.families]
    # Built aside, so that a faulty lesson leaves nothing in the way of another try.
    with tempfile.TemporaryDirectory(prefix="failuremap-") as name:
        draft = Path(name, "draft").resolve()  # A temporary folder itself is private to its owner.
        Workbook(draft).write_settings(lessons=lessons, presenter=False)
        bring_wheels(draft, plan.families)
        add_lessons(draft, plan.families)
        update_folder(draft)
        for target in (attendees, instructor):
            shutil.copytree(draft, target, dirs_exist_ok=True)
    Workbook(instructor).write_settings(lessons=lessons, presenter=True)
    write_whole(attendees / "README.txt", _readme(plan))
    write_whole(instructor / GUIDE, page)
