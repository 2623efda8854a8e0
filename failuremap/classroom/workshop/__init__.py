"""Write a workshop: a folder for the attendees and, apart from it, one for the instructor."""

import json
import os
import re
import shutil
from pathlib import Path

from failuremap.classroom.syllabus import ATTENDEES, INSTRUCTOR
from failuremap.classroom.workshop.guide import guide
from failuremap.classroom.workshop.plan import Plan
from failuremap.core.errors import InputError
from failuremap.core.files import read_text, write_whole
from failuremap.core.outputs import check_outputs, write_output
from failuremap.core.scratch import scratch_folder
from failuremap.course.wheels import bring_wheels
from failuremap.model import Family
from failuremap.notebook.install import add_lessons, update_folder
from failuremap.workbook.folder import SETTINGS_FILE, Workbook

GUIDE, README = "guide.html", "README.txt"

_LISTING = re.compile(r"^lessons\s*=\s*\[[^]]*]", re.MULTILINE)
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


def lessons_in(folder: Path) -> list[Family]:
    """Those of the workshop that is there already, if any."""
    workbook = Workbook(folder / INSTRUCTOR)
    return list(workbook.families()) if workbook.settings().lessons else []


def write_workshop(folder: Path, plan: Plan) -> None:
    """An earlier workshop is brought up to date. Whatever was edited in it stays."""
    attendees, instructor = folder / ATTENDEES, folder / INSTRUCTOR
    is_update = bool(lessons_in(folder))
    for target in () if is_update else (attendees, instructor):
        if os.path.lexists(target) and (not target.is_dir() or any(target.iterdir())):
            raise InputError(f"{target} is already there and may hold work. Choose another -o.")
    check_outputs([attendees / README, instructor / GUIDE])
    page, lessons = guide(plan, folder.resolve()), [family.id for family in plan.families]
    # Built aside, so that a faulty lesson leaves nothing in the way of another try.
    with scratch_folder() as scratch:
        draft = scratch / "draft"  # A temporary folder itself is private to its owner.
        Workbook(draft).write_settings(lessons=lessons, presenter=False)
        _install(draft, plan)
        for target in (attendees, instructor):
            if (settings := target / SETTINGS_FILE).exists():
                listing = f"lessons = {json.dumps(lessons)}"
                write_whole(settings, _LISTING.sub(listing, read_text(settings)))
                _install(target.resolve(), plan)
            else:
                shutil.copytree(draft, target, dirs_exist_ok=True, copy_function=_copy_if_new)
                Workbook(target).write_settings(lessons=lessons, presenter=target == instructor)
    write_output(attendees / README, _readme(plan))
    write_output(instructor / GUIDE, page)


def _install(folder: Path, plan: Plan) -> None:
    bring_wheels(folder, plan.families)
    add_lessons(folder, plan.families)
    update_folder(folder)


def _copy_if_new(source: str, target: str) -> None:
    if not os.path.lexists(target):
        shutil.copy2(source, target)
