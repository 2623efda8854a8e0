"""A repair in a project's own files."""

from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path
from types import ModuleType

from failuremap.core.backend import backend
from failuremap.core.errors import InputError
from failuremap.core.files import write_whole
from failuremap.lesson.drafts import Draft, is_of_another_edition
from failuremap.lesson.live_import import LivePackage
from failuremap.lesson.workspace import Workspace
from failuremap.model import Family, Program
from failuremap.model.program import is_test
from failuremap.workbook.folder import BACKUPS
from failuremap.workbook.project_folder import ProjectFolder


class FolderWorkspace(Workspace):
    name = "your files"
    takes_text = False
    package: LivePackage

    def __init__(self, family: Family, workbook: Path) -> None:
        super().__init__(family)
        self._project = ProjectFolder(family, workbook)
        try:
            self._project.update()
        except OSError:  # A folder that cannot be written to can still be checked.
            if not self._project.path.is_dir():
                raise
        tops = {name.removesuffix(".py").partition("/")[0] for name in family.starter.code}
        apart = tops if family.origin else ()
        self.package = LivePackage(self._project.path, family.starter.module, apart)

    def read(self) -> Program:
        return self._project.read()

    def imported(self) -> AbstractContextManager[ModuleType]:
        return self.package.fresh()

    @property
    def how_to_repair(self) -> str:
        return f"Edit the files in {self.family.id}/, save them, and check again."

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.is_outdated:
            return ()
        return (
            "These files are from an earlier edition of the lesson, so some of the differences may "
            f"not be yours. {backend().how_to_reset(self.family.id)} gives the current ones, and "
            "keeps a backup.",
        )

    @property
    def is_outdated(self) -> bool:
        return self._project.is_of_another_edition

    def untouched(self, program: Program) -> set[str]:
        return self._project.untouched(program)

    def repair(self) -> Program | None:
        """The broken code of another edition is nobody's repair either."""
        program = super().repair()
        if not (program and self.is_outdated):
            return program
        given = {n for n in self._project.given() or () if n.endswith(".py") and not is_test(n)}
        return None if given <= self.untouched(program) else program

    def restore(self, draft: Draft) -> str:
        files, changed = draft.program.files, draft.program.files_unlike(self.family.starter)
        try:
            if is_of_another_edition(draft.event, self.family):
                copy = self._copy({n: text for n, text in files.items() if n in draft.event.files})
                return (
                    "This draft is from an earlier edition of the lesson, and may not fit your "
                    f"files, which are as they were. The files that you had changed are in {copy}/."
                )
            if self._holds_work(changed):
                copy = self._copy(dict(files))
                return f"Your files hold other work, and are as they were. The draft is in {copy}/."
            for name in changed:
                if name in files:
                    write_whole(self._project.path / name, files[name])
                else:
                    (self._project.path / name).unlink()
        except OSError as error:
            raise InputError(f"Could not write {error.filename}: {error.strerror}.") from None
        return (
            f"The files are back in {self.family.id}/. If one is open, choose File ▸ Reload from "
            "Disk. Then run this cell again."
        )

    def _copy(self, files: dict[str, str]) -> str:
        workbook = self._project.path.parent
        names = (f"{BACKUPS}/{self.family.id}-draft-{number}" for number in count(1))
        folder = next(name for name in names if not (workbook / name).exists())
        for name, text in files.items():
            write_whole(workbook / folder / name, text)
        return folder

    def _holds_work(self, names: list[str]) -> bool:
        starter, folder = self.family.starter, self._project.path
        try:
            is_edited = bool(self.read().files_unlike(starter))
        except InputError:
            return True
        return is_edited or any(
            (folder / name).is_symlink() or (name not in starter.files and (folder / name).exists())
            for name in names
        )
