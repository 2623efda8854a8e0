"""A project lesson's files in a learner's folder. An edited file is never written to."""

import json
import os
from pathlib import Path
from typing import Literal

from failuremap.core.errors import InputError
from failuremap.core.files import read_text, write_bytes_whole, write_whole
from failuremap.core.text import digest
from failuremap.model import Family, Program
from failuremap.model.program import is_test
from failuremap.model.program_files import read_program
from failuremap.workbook.given_files import given_files

# What the files were when they were given, so that edits can be told from an older edition.
MANIFEST = ".failuremap.json"
FORMAT = 1

State = Literal["current", "added", "restored", "refreshed", "kept", "linked", "foreign"]


class ProjectFolder:
    def __init__(self, family: Family, workbook: Path) -> None:
        self.path = workbook / family.id
        self._family = family
        self._files = given_files(family)
        self._wanted = {name: digest(text) for name, text in self._files.items()}

    def read(self) -> Program:
        if not self.path.is_dir():
            raise InputError(
                f"The folder {self.path} is gone. If you renamed or moved it, put it back; "
                "otherwise run the notebook's first cell for a clean copy."
            )
        return read_program(self.path, self._family.starter)

    def update(self) -> State:
        """Code of two editions may not work together, so all are refreshed or none is."""
        wanted, given = self._wanted, self.given()
        present = self._present(given or {})
        if given is None:
            if self.path.is_symlink():
                return "linked"
            if self.path.exists() and not self._is_ours_without_manifest():
                return "foreign"
            state: State = "restored" if any(present.values()) else "added"
        elif given == wanted:
            state = "restored" if None in present.values() else "current"
        elif self.path.is_symlink() or any((self.path / name).is_symlink() for name in present):
            return "linked"
        elif self._has_other_code(given) and self._is_edited(present, given):
            return "kept"
        else:
            state = "refreshed"
        for name, found in present.items():
            if found not in (None, (given or {}).get(name)):
                continue
            if name not in wanted:
                (self.path / name).unlink(missing_ok=True)
            elif found is None or (state == "refreshed" and found != wanted[name]):
                write_whole(self.path / name, self._files[name])
        for name, content in self._family.contract.assets.items():
            if not os.path.lexists(self.path / name):
                write_bytes_whole(self.path / name, content)
        # Written last, and only if it is true: it is what marks the folder as complete.
        if given != wanted:
            self._write_manifest()
        return state

    @property
    def is_of_another_edition(self) -> bool:
        given = self.given()
        return given is not None and self._has_other_code(given)

    def untouched(self, program: Program) -> set[str]:
        """The files that are as they were given, in whichever edition."""
        given = self.given() or {}
        return {name for name, text in program.files.items() if digest(text) == given.get(name)}

    @property
    def is_kept_from_another_edition(self) -> bool:
        """It was edited, so it is not refreshed."""
        given = self.given()
        if given is None or not self._has_other_code(given):
            return False
        return self._is_edited(self._present(given), given)

    def _has_other_code(self, given: dict[str, str]) -> bool:
        return _code_of(given) != _code_of(self._wanted)

    def _present(self, given: dict[str, str]) -> dict[str, str | None]:
        return {name: self._digest_of(name) for name in self._wanted | given}

    def _is_edited(self, present: dict[str, str | None], given: dict[str, str]) -> bool:
        return any(
            found not in (None, given.get(name), self._wanted.get(name))
            for name, found in present.items()
        )

    def _write_manifest(self) -> None:
        manifest = {"format": FORMAT, "lesson": self._family.id, "files": self._wanted}
        write_whole(self.path / MANIFEST, json.dumps(manifest, indent=1) + "\n")

    def _is_ours_without_manifest(self) -> bool:
        """Copying may drop a hidden file, and laying out may be cut short or still under way."""
        if not self.path.is_dir():
            return False
        if (self.path / MANIFEST).exists():
            return self.given() is not None
        shown = [path for path in self.path.rglob("[!.]*") if path.is_file()]
        return not shown or not self._present({}).items().isdisjoint(self._wanted.items())

    def given(self) -> dict[str, str] | None:
        """The digest of each file as it was given, from the manifest."""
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
            return digest(read_text(path))
        except InputError:
            return "unreadable"


def _code_of(digests: dict[str, str]) -> dict[str, str]:
    """Other tests or another README do not make another edition."""
    return {n: known for n, known in digests.items() if not (is_test(n) or n.endswith(".md"))}
