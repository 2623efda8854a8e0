"""A learner's folder. A notebook that they have edited is never written to, except by `reset`."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from nbformat import NotebookNode

from failuremap.core.errors import InputError
from failuremap.core.files import copy_whole, write_whole
from failuremap.course.index import course
from failuremap.course.wheels import fetch_for
from failuremap.model import Family
from failuremap.notebook.compose import lesson_notebook, start_notebook
from failuremap.notebook.execute import as_file, executed
from failuremap.notebook.projects import update_project
from failuremap.notebook.shipped import built_copy, sealed
from failuremap.records import store
from failuremap.runner.parallel import in_parallel
from failuremap.steps.guard.pytest_file import set_up_pytest
from failuremap.workbook.backups import backup_path, record_reset, reset_project
from failuremap.workbook.folder import SETTINGS_FILE, START_PAGE, Workbook
from failuremap.workbook.naming import lesson_meant
from failuremap.workbook.notebook_index import NotebookIndex
from failuremap.workbook.own_lessons import copy_lesson
from failuremap.workbook.stamp import Copy, copy_at, marks_in

_NAMED_AT_MOST = 5


def update_folder(folder: Path) -> list[str]:
    """Create the folder or bring it up to date, and say what was done."""
    folder.mkdir(parents=True, exist_ok=True)
    workbook = Workbook(folder)
    families = workbook.families()
    found = NotebookIndex(folder)
    places = [(found.start_page, start_notebook(families, found))]
    places += [(found.place_for(family), lesson_notebook(family)) for family in families]
    outcomes, failures = {}, {}
    for path, notebook in places:
        name = path.relative_to(folder).as_posix()
        try:
            outcomes[name] = _place(path, notebook)
        except OSError as error:
            failures[name] = error.strerror or str(error)
    if not os.path.lexists(folder / SETTINGS_FILE):
        with suppress(OSError):  # It marks the workbook's top, for notebooks in sub-folders.
            workbook.write_settings(lessons=None, presenter=False)
    with suppress(OSError):
        set_up_pytest(folder)
    lines = _summary(folder, outcomes) + workbook.problems
    for family in families:
        try:
            lines += update_project(folder, family)
        except OSError as error:
            failures[f"{family.id}/"] = error.strerror or str(error)
        for former in family.former_ids:
            if (folder / f"{former}.ipynb").exists():
                lines.append(f"{former}.ipynb still works; that lesson is now {family.notebook}.")
    if failures:
        name, cause = next(iter(failures.items()))
        others = f" and {len(failures) - 1} more" if len(failures) > 1 else ""
        problem = (
            f"Could not write {name}{others} in {folder}: {cause}. Nothing was lost. Fix that and "
            "run this again."
        )
        raise InputError("\n".join([problem, *lines]))
    return lines or ["Everything is up to date."]


def add_lessons(folder: Path, families: Iterable[Family]) -> list[str]:
    """Put lessons in a folder, with whatever their notebooks need in order to run there."""
    folder.mkdir(parents=True, exist_ok=True)
    built_in = {family.id: family.folder for family in course()}
    names = []
    for family in families:
        if family.id in built_in and family.folder != built_in[family.id]:
            raise InputError(f"The course has a lesson named {family.id}. Rename yours.")
        if not family.folder:
            store.save(folder, family)
        elif family.id not in built_in:
            copy_lesson(family, folder)
        names.append(family.id)

    def add(name: str) -> str:
        family = Workbook(folder).find(name)
        fetch_for([family])
        on_files = update_project(folder, family)
        path = NotebookIndex(folder).place_for(family)
        outcome = _place(path, lesson_notebook(family), run=True)
        return " ".join([_tell(folder, path.relative_to(folder).as_posix(), outcome), *on_files])

    return list(in_parallel(add, names))


def reset_lesson(folder: Path, name: str) -> list[tuple[Path, Path | None]]:
    """Give a clean notebook and clean files. Each path comes with its backup, if it has one."""
    workbook, found = Workbook(folder), NotebookIndex(folder)
    family = lesson_meant(workbook, name)
    if family is None:
        return [
            _reset_notebook(folder, found.start_page, start_notebook(workbook.families(), found))
        ]
    done = []
    if family.files:
        project = folder / family.id
        done.append((project, reset_project(folder, family)))
    notebook = _reset_notebook(folder, found.place_for(family), lesson_notebook(family))
    record_reset(folder, family)
    return [notebook, *done]


def _reset_notebook(folder: Path, path: Path, notebook: NotebookNode) -> tuple[Path, Path | None]:
    text, backup = _with_outputs(path, notebook, run=False), None
    try:
        if path.exists():
            backup = backup_path(folder, _usual_name(notebook))
            copy_whole(path, backup)
        write_whole(path, text)
    except OSError as error:
        step = f"keep a backup in {backup.parent}" if backup and not backup.exists() else "write"
        raise InputError(f"{path} is unchanged. Could not {step}: {error.strerror}.") from error
    return path, backup


def _usual_name(notebook: NotebookNode) -> str:
    stamp = notebook.metadata.failuremap
    return f"{stamp.lesson}.ipynb" if "lesson" in stamp else START_PAGE


def build_course(
    folder: Path, families: Sequence[Family], chosen: Sequence[Family]
) -> dict[str, str]:
    """The text of the start page and of the chosen lessons' notebooks, freshly run in `folder`."""
    fetch_for(chosen)  # Or the outputs would tell of the download.
    notebooks = {family.notebook: lesson_notebook(family) for family in chosen}
    notebooks[START_PAGE] = start_notebook(families)
    texts = in_parallel(lambda notebook: sealed(executed(notebook, folder)), notebooks.values())
    return dict(zip(notebooks, texts, strict=True))


def _place(path: Path, notebook: NotebookNode, *, run: bool = False) -> str:
    if (outcome := _outcome(path, notebook)) in ("added", "refreshed"):
        text = _with_outputs(path, notebook, run=run)
        # Running takes seconds, in which the learner may have saved.
        if (outcome := _outcome(path, notebook)) in ("added", "refreshed"):
            write_whole(path, text)
    return outcome


def _outcome(path: Path, notebook: NotebookNode) -> str:
    copy = copy_at(path)
    if copy and copy.edition == notebook.metadata.failuremap.edition:
        return "current"
    if path.is_symlink():
        return "linked"
    if copy is None:
        return "foreign" if path.exists() else "added"
    if copy.lesson != notebook.metadata.failuremap.get("lesson"):
        return "taken"
    return "kept" if _is_edited(copy, notebook) else "refreshed"


def _is_edited(copy: Copy, notebook: NotebookNode) -> bool:
    return copy.cells_edited or not copy.marks <= marks_in(notebook)


def _with_outputs(path: Path, notebook: NotebookNode, *, run: bool) -> str:
    built = built_copy(_usual_name(notebook), notebook.metadata.failuremap.edition)
    return built or as_file(executed(notebook, path.parent) if run else notebook)


def _summary(folder: Path, outcomes: dict[str, str]) -> list[str]:
    """Routine work is counted, so that it does not bury what needs the learner's eye."""
    counted = {"added": "Added {} notebooks.", "refreshed": "Refreshed {} unedited notebooks."}
    lines = []
    for wanted in ("added", "refreshed", "kept", "linked", "taken", "foreign"):
        names = [name for name, outcome in outcomes.items() if outcome == wanted]
        if wanted in counted and len(names) > _NAMED_AT_MOST:
            lines.append(counted[wanted].format(len(names)))
        else:
            lines += [_tell(folder, name, wanted) for name in names]
    return lines


def _tell(folder: Path, name: str, outcome: str) -> str:
    stem = name.removesuffix(".ipynb")
    argument = stem if re.fullmatch(r"[\w./-]+", stem) else "NUMBER"
    reset = f"`failuremap reset {argument}` in {folder} gives it, and keeps a backup."
    return {
        "added": f"Added {name}.",
        "refreshed": f"Refreshed {name}, which you had not edited.",
        "current": f"{name} is up to date.",
        "kept": f"Kept your edited {name}. There is a newer version: {reset}",
        "linked": f"Left {name} alone: it is a link. For the current version, {reset}",
        "taken": f"Could not add {name}: another lesson's notebook has that name. Rename it.",
        "foreign": f"Left {name} alone: it is damaged, or this release did not make it. "
        f"For a clean copy, {reset}",
    }[outcome]
