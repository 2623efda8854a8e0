"""Start a contract or a lesson from the sample beside this file, or from one's own code."""

import re
import shutil
from collections.abc import Callable, Mapping
from itertools import chain
from pathlib import Path

from failuremap.authoring.conflicts import course_lesson_named_like
from failuremap.authoring.projects import suite_complaints, verdict_complaints
from failuremap.core.errors import InputError
from failuremap.core.files import read_text, write_bytes_whole
from failuremap.core.scratch import scratch_folder
from failuremap.course.load import LESSON_NAME, load_lesson
from failuremap.judge.suite_judge import SuiteJudge
from failuremap.model import Family

SAMPLE = Path(__file__).with_name("sample")


def is_contract(folder: Path) -> bool:
    return (folder / "contract.toml").exists()


def new_contract(
    folder: Path, name: str | None, files: Callable[[str], Mapping[str, str | bytes]] | None = None
) -> Path:
    """Make a contract's folder with one lesson in it, and give the lesson's folder.

    It is the sample, or else the `files` for the name of that folder.
    """
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        # Whatever lies beside a contract travels with it into learners' folders.
        raise InputError(f"{folder}: is not empty, and holds no contract.toml. Name a new folder.")
    if is_contract(folder.resolve().parent):
        raise InputError(
            f"{folder}: would stand inside a contract. To add a lesson to that contract, give "
            "its folder and --lesson NAME."
        )
    if folder.resolve().name.startswith("."):
        raise InputError(f"{folder}: hidden folders are skipped. Begin its name with no dot.")
    lesson = _lesson_folder(folder, folder.resolve().name if name is None else name)
    if files:
        with scratch_folder() as aside:
            draft = aside / "draft"  # A temporary folder itself is private to its owner.
            for file, data in files(lesson.name).items():
                write_bytes_whole(draft / file, data.encode() if isinstance(data, str) else data)
            _try_out(load_lesson(draft / lesson.name))
            shutil.copytree(draft, folder, dirs_exist_ok=True)
        return lesson
    _copy_files(SAMPLE, folder)
    _copy_files(SAMPLE / "lesson", lesson)
    return lesson


def new_lesson(contract: Path, name: str) -> Path:
    """Add the sample's lesson to a contract, as a draft, and give its folder."""
    lesson = _lesson_folder(contract, name)
    _copy_files(SAMPLE / "lesson", lesson)
    return lesson


def _try_out(family: Family) -> None:
    """A lesson that is meant to work unedited is written only if it does."""
    judge = SuiteJudge(family)
    if family.contract.has_only_tests and (
        fault := next(chain(verdict_complaints(judge), suite_complaints(judge)), "")
    ):
        raise InputError(f"The lesson would not work, so nothing was written. {fault}")


def _lesson_folder(contract: Path, name: str) -> Path:
    spelled = re.sub(r"[\s-]+", "_", name.strip().lower())
    if not (LESSON_NAME.fullmatch(spelled) and len(spelled) <= 80):
        raise InputError(
            f"{name!r} cannot name a lesson. Give --lesson NAME, with up to 80 of a-z, digits and "
            "hyphens, a letter first."
        )
    lesson = contract / spelled
    if course_lesson_named_like(lesson):
        raise InputError(f"The course has a lesson named {name}. Give another with --lesson NAME.")
    for present in contract.glob("*"):
        if present.name.lower().replace("-", "_") == spelled:
            raise InputError(f"{present}: is there already. Give another name with --lesson NAME.")
    return lesson


def _copy_files(source: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for file in source.iterdir():
        if file.suffix in (".py", ".md", ".toml"):
            with (target / file.name).open("x", encoding="utf-8", newline="\n") as copy:
                copy.write(read_text(file))
