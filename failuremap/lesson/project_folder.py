"""A project lesson's files in a learner's folder. An edited file is never written to."""

import hashlib
import json
import shutil
import uuid
from pathlib import Path
from typing import Literal

from failuremap.catalog.programs import read_program
from failuremap.commands import how_to_reset
from failuremap.errors import InputError
from failuremap.files import move, read_text, write_whole
from failuremap.host import IN_BROWSER
from failuremap.lesson.live import LivePackage
from failuremap.model import Family, Program
from failuremap.model.program import is_test

# What the files were when they were given, so that edits can be told from an older edition.
MANIFEST = ".failuremap.json"
FORMAT = 1

State = Literal["current", "added", "restored", "refreshed", "kept", "linked", "foreign"]


class ProjectFolder:
    def __init__(self, family: Family, workbook: Path) -> None:
        self.path = workbook / family.id
        self._family = family
        self._files = family.starter.files
        self._wanted = {name: _digest(text) for name, text in self._files.items()}

    def read(self) -> Program:
        if not self.path.is_dir():
            raise InputError(
                f"The folder {self.path} is gone. If you renamed or moved it, put it back; "
                "otherwise run the notebook's first cell for a clean copy."
            )
        return read_program(self.path, self._family.starter)

    def give(self, source: str) -> None:
        raise InputError(f"This lesson is checked from the saved files in {self.path}.")

    def update(self) -> State:
        """Files of two editions may not work together, so all are refreshed or none is."""
        wanted, given = self._wanted, self._given()
        present = self._present(given or {})
        if given is None:
            if self.path.is_symlink():
                return "linked"
            if self.path.exists() and not self._is_ours_without_manifest(present, wanted):
                return "foreign"
            # A browser renames a folder by copying each file, which is slow and not one step.
            if not IN_BROWSER and not self.path.exists() and self._lay_out():
                return "added"
            state: State = "restored" if any(present.values()) else "added"
        elif given == wanted:
            state = "restored" if None in present.values() else "current"
        elif self.path.is_symlink() or any((self.path / name).is_symlink() for name in present):
            return "linked"
        elif self._is_edited(present, given):
            return "kept"
        else:
            state = "refreshed"
        for name, digest in present.items():
            if name not in wanted:
                (self.path / name).unlink(missing_ok=True)
            elif digest is None or (state == "refreshed" and digest != wanted[name]):
                write_whole(self.path / name, self._files[name])
        # Written last, and only if it is true: it is what marks the folder as complete.
        if given != wanted:
            self._write_manifest(self.path)
        return state

    def live(self) -> LivePackage:
        """How a kernel imports these files."""
        starter = self._family.starter
        tops = {name.removesuffix(".py").partition("/")[0] for name in starter.code}
        return LivePackage(self.path, starter.module, apart=tops if self._family.origin else ())

    @property
    def is_of_another_edition(self) -> bool:
        return self._given() not in (None, self._wanted)

    def untouched(self, program: Program) -> set[str]:
        """The files that are as they were given, in whichever edition."""
        given = self._given() or {}
        return {name for name, text in program.files.items() if _digest(text) == given.get(name)}

    def is_earlier_starter(self, program: Program) -> bool:
        """Whether this is the broken code of another edition, and so nobody's repair."""
        if not self.is_of_another_edition:
            return False
        given = {name for name in self._given() or () if name.endswith(".py") and not is_test(name)}
        return given <= self.untouched(program)

    @property
    def is_kept_from_another_edition(self) -> bool:
        """It was edited, so it is not refreshed."""
        given = self._given()
        if given is None or given == self._wanted:
            return False
        return self._is_edited(self._present(given), given)

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.is_of_another_edition:
            return ()
        return (
            "These files are from an earlier edition of the lesson, so some of the differences may "
            f"not be yours. {how_to_reset(self._family.id)} gives the current ones, and keeps "
            "a backup.",
        )

    def _present(self, given: dict[str, str]) -> dict[str, str | None]:
        return {name: self._digest_of(name) for name in self._wanted | given}

    def _is_edited(self, present: dict[str, str | None], given: dict[str, str]) -> bool:
        return any(
            digest not in (None, given.get(name), self._wanted.get(name))
            for name, digest in present.items()
        )

    def _lay_out(self) -> bool:
        """Make the whole folder in one step. False if another kernel has made it meanwhile."""
        draft = self.path.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            for name, text in self._files.items():
                write_whole(draft / name, text)
            self._write_manifest(draft)
            move(draft, self.path)
        except OSError:
            if not self.path.is_dir():
                raise
            return False
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return True

    def _write_manifest(self, folder: Path) -> None:
        manifest = {"format": FORMAT, "lesson": self._family.id, "files": self._wanted}
        write_whole(folder / MANIFEST, json.dumps(manifest, indent=1) + "\n")

    def _is_ours_without_manifest(
        self, present: dict[str, str | None], wanted: dict[str, str]
    ) -> bool:
        """Copying may drop a hidden file, and laying out may have been cut short."""
        if not self.path.is_dir() or (self.path / MANIFEST).exists():
            return False
        shown = [path for path in self.path.rglob("[!.]*") if path.is_file()]
        return not shown or any(present[name] == digest for name, digest in wanted.items())

    def _given(self) -> dict[str, str] | None:
        try:
            manifest = json.loads((self.path / MANIFEST).read_bytes())
            files = dict(manifest["files"])
            is_inside = all(self.path in (self.path / name).parents for name in files)
            is_sound = is_inside and not any(".." in Path(name).parts for name in files)
            return files if manifest["format"] == FORMAT and is_sound else None
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            return None

    def _digest_of(self, name: str) -> str | None:
        path = self.path / name
        if not (path.exists() or path.is_symlink()):
            return None
        try:
            return _digest(read_text(path))
        except InputError:
            return "unreadable"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]
