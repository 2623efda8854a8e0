"""Faults that show only when a lesson is set beside others."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from failuremap.core.errors import InputError
from failuremap.course.index import CONTENT, course
from failuremap.course.load import lesson_folders
from failuremap.course.spoilers import shown_in
from failuremap.model import Family


def course_lesson_named_like(folder: Path) -> Path | None:
    """The lesson of the course, other than this one, that has this folder's id."""
    for ours in lesson_folders(CONTENT):
        if ours.name == folder.name.replace("-", "_") and ours != folder.resolve():
            return ours
    return None


def clashes(family: Family, earlier: Sequence[Family]) -> Iterator[str]:
    assert family.folder
    if course_lesson_named_like(family.folder):
        yield f"The course has a lesson named {family.id}. Rename this lesson's folder."
    for other in earlier:
        if other.id == family.id:
            yield f"{other.folder} has the same name. Rename one of the two folders."
        elif other.contract.folder == family.contract.folder and other.starter == family.starter:
            yield (
                f"The broken program is the same as in {other.id}. "
                "Give one of the two a fault of its own under [[broken]] in family.toml."
            )
    yield from _spoilers_on_the_path(family, earlier)


def _spoilers_on_the_path(family: Family, audited: Sequence[Family]) -> Iterator[str]:
    if not family.path:
        return
    others = {other.id: other for other in audited}
    with suppress(InputError):  # A fault in another lesson is told where that one is audited.
        others |= {other.id: other for other in course()}
    for other in others.values():
        first, then = sorted([other, family], key=lambda lesson: lesson.path or 0)
        if other.path and shown_in(then, [first]):
            yield (
                f"{first.id} comes before {then.id} on the path, and shows its fix. Give one of "
                "the two code of its own, or remove its `path` to make it practice for review."
            )


def unfinished_lessons(path: Path) -> list[Path]:
    """Folders with a lesson's prose and no family.toml, which other commands skip."""
    pages = (page for depth in range(3) for page in path.glob("*/" * depth + "lesson.md"))
    return sorted(
        page.parent
        for page in pages
        if not page.with_name("family.toml").exists()
        and not any(part.startswith(".") for part in page.relative_to(path).parts)
    )
