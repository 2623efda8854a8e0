"""Start a contract or a lesson from the sample beside this file, or from one's own code."""

import re
from pathlib import Path

from failuremap.authoring.conflicts import course_lesson_named_like
from failuremap.authoring.from_sources import contract_files
from failuremap.core.errors import InputError
from failuremap.core.files import read_text, write_whole
from failuremap.course.load import LESSON_NAME

SAMPLE = Path(__file__).with_name("sample")


def is_contract(folder: Path) -> bool:
    return (folder / "contract.toml").exists()


def new_contract(folder: Path, name: str | None, sources: tuple[Path, Path] | None = None) -> Path:
    """Make a contract's folder with one lesson in it, and give the lesson's folder.

    It is the sample, or else a skeleton around `sources`: a broken and a fixed version.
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
    if sources:
        for file, text in contract_files(*sources, lesson.name).items():
            write_whole(folder / file, text)
        return lesson
    _copy_files(SAMPLE, folder)
    _copy_files(SAMPLE / "lesson", lesson)
    return lesson


def new_lesson(contract: Path, name: str) -> Path:
    """Add the sample's lesson to a contract, as a draft, and give its folder."""
    lesson = _lesson_folder(contract, name)
    _copy_files(SAMPLE / "lesson", lesson)
    return lesson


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
