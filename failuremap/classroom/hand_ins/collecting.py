"""Find the files of one hand-in that may hold work. Nothing is written or run here."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Literal

from failuremap.classroom.syllabus import Syllabus
from failuremap.classroom.tree import MB, Node
from failuremap.core.files import LARGEST_TEXT_FILE, UnreadableText, decode_text
from failuremap.core.zips import Unreadable
from failuremap.model import Program
from failuremap.model.program_files import program_from
from failuremap.workbook.download import LABEL
from failuremap.workbook.folder import BACKUPS, SETTINGS_FILE
from failuremap.workbook.journal import PROGRESS_FILE
from failuremap.workbook.project_folder import MANIFEST

LARGEST_FILE = 20 * MB
LARGEST_HAND_IN = 200 * MB
MOST_ENTRIES = 10_000

# A browser may add an ending of its own to a downloaded notebook.
NOTEBOOKS = (".ipynb", ".ipynb.json", ".ipynb.txt")
OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".tgz", ".gz", ".bz2", ".xz")

FEEDBACK_MARK = ".failuremap-feedback"

_SKIPPED = (BACKUPS, "__MACOSX", "__pycache__", "site-packages", "node_modules")
# These mark an environment, or a lesson's source, which holds its answer.
NOT_WORK = {"pyvenv.cfg", "conda-meta", "contract.toml"}
_SIGNS_OF_CLONE = {"failuremap", "pyproject.toml", "run.py"}
_OURS_IN_CLONE = ("failuremap", "tests", "benchmarks")

Kind = Literal["notebook", "script", "progress", "settings", "label", "other"]


@dataclass(frozen=True)
class File:
    """`problem` completes a sentence that begins with `name`, which is its path.

    `own_name` has nothing that a platform added.
    """

    name: str
    own_name: str
    kind: Kind
    data: bytes = b""
    problem: str = ""


@dataclass(frozen=True)
class Project:
    """A folder with a project's package. `lesson` is empty if nothing in it names one.

    `given` has the digests of the files as they were handed out, if its manifest came along.
    """

    name: str
    lesson: str
    package: str
    files: dict[str, str] = field(default_factory=dict)
    given: Mapping[str, object] = field(default_factory=dict)
    problem: str = ""


def is_skipped(name: str) -> bool:
    return name in _SKIPPED or name.startswith(".")


def kind_of(name: str) -> Kind | None:
    if name.lower().endswith(NOTEBOOKS):
        return "notebook"
    if name.lower().endswith(".py"):
        return None if name.startswith("test_") else "script"
    if name.endswith(".jsonl") and PurePosixPath(PROGRESS_FILE).stem in name:
        return "progress"  # Platforms and browsers add to a file's name.
    if name == SETTINGS_FILE:
        return "settings"
    if name == LABEL:
        return "label"
    return "other" if name.lower().endswith(OTHER_ARCHIVES) else None


def contents_of(tops: Iterable[Node], syllabus: Syllabus) -> Iterator[File | Project]:
    """One at a time, so that a class never has to fit in memory."""
    for top in tops:
        try:
            yield from _Search(top, syllabus).run()
        except _TooMuch as limit:
            yield File(
                top.label, top.name, "other", problem=f"holds over {limit}; the rest were not read."
            )


class _TooMuch(Exception):
    pass


class _Search:
    def __init__(self, top: Node, syllabus: Syllabus) -> None:
        self._top, self._syllabus = top, syllabus
        self._root = top.path and Path(os.path.realpath(top.path))
        self._listed: set[str] = set()
        self._entries, self._bytes = Counter[bool](), 0

    def run(self) -> Iterator[File | Project]:
        """Level by level, so that the limits cost the deepest files first."""
        waiting = [(self._top, False)]
        for node, in_project in waiting:
            kind = kind_of(node.name)
            try:
                if node.is_folder:
                    children = self._children(node)
                    if project := self._project(node, children, in_project):
                        yield project
                    inside = in_project or bool(project)
                    waiting += [(child, inside) for child in _worth_a_look(children)]
                elif kind == "other":
                    raise Unreadable("is an archive, but not a zip. Unpack it first.")
                elif kind and not (kind == "script" and in_project):
                    yield File(node.label, node.name, kind, self._read(node, LARGEST_FILE))
            except Unreadable as error:
                advice = " Clear its outputs and hand it in again." * str(error).endswith(" MB.")
                problem = f"{error}{advice if kind == 'notebook' else ''}"
                yield File(node.label, node.name, kind or "other", problem=problem)

    def _children(self, folder: Node) -> dict[str, Node]:
        self._stay_inside(folder)
        if folder is not self._top and folder.path and folder.path.is_symlink():
            return {}  # It would be read twice, or for ever.
        children = folder.children()
        if NOT_WORK & children.keys() and folder is not self._top:
            return {}
        if folder.label not in self._listed:  # A project's folders are gone through twice.
            self._listed.add(folder.label)
            self._entries.update(child.is_folder for child in children.values())
        for are_folders, count in self._entries.items():
            if count > MOST_ENTRIES:
                raise _TooMuch(f"{MOST_ENTRIES:,} {'folders' if are_folders else 'files'}")
        return children

    def _read(self, file: Node, most: int) -> bytes:
        self._stay_inside(file)
        data = file.read(most)
        self._bytes += len(data)
        if self._bytes > LARGEST_HAND_IN:
            raise _TooMuch(f"{LARGEST_HAND_IN // MB} MB of notebooks and code")
        return data

    def _stay_inside(self, node: Node) -> None:
        is_link = node.path and node.path.is_symlink()
        if is_link and not Path(os.path.realpath(node.path or "")).is_relative_to(self._root or ""):
            raise Unreadable("is a link out of the hand-in, and was not followed.")

    def _project(self, folder: Node, children: dict[str, Node], nested: bool) -> Project | None:
        packages = self._syllabus.packages
        stamped, given = self._manifest(children.get(MANIFEST))
        named = self._syllabus.lesson_in_name(folder.stem, packages)
        present = [one for one in dict.fromkeys(packages.values()) if _holds(children, one)]
        if not (stamped or present or (named and "pytest.ini" in children)):
            return None
        if nested and not (stamped or named):  # Such as the history that a lesson bisects.
            return None
        # The notebook checks the folder of that name, whatever was copied into it.
        lesson = named if named == folder.stem else stamped or named
        package = packages.get(lesson, "") if lesson else present[0]
        if not package:
            return Project(folder.label, lesson, package)
        like = lesson or next(name for name in packages if packages[name] == package)
        starter = self._syllabus.families[like].starter
        try:
            nodes = dict(self._files(children, "", starter))
            read = partial(self._text, nodes, starter)
            files = dict(program_from(nodes, read, starter).files)
        except UnreadableText as error:
            return Project(folder.label, lesson, package, problem=f"cannot be judged: {error}")
        return Project(folder.label, lesson, package, files, given if stamped == lesson else {})

    def _manifest(self, file: Node | None) -> tuple[str, Mapping[str, object]]:
        try:
            manifest = json.loads(self._read(file, LARGEST_TEXT_FILE)) if file else {}
            return self._syllabus.current_id(manifest["lesson"][:100]), dict(manifest["files"])
        except (Unreadable, ValueError, KeyError, TypeError, RecursionError):
            return "", {}

    def _files(
        self, children: dict[str, Node], prefix: str, starter: Program
    ) -> Iterator[tuple[str, Node]]:
        for node in _worth_a_look(children):
            name = prefix + node.name
            if node.is_zip or not node.is_folder:
                yield name, node
                continue
            try:
                yield from self._files(self._children(node), f"{name}/", starter)
            except Unreadable as error:
                if any(one.startswith(f"{name}/") for one in starter.code):
                    raise UnreadableText(f"{name} {error}") from None

    def _text(self, nodes: dict[str, Node], starter: Program, name: str) -> str:
        try:
            text = decode_text(self._read(nodes[name], LARGEST_TEXT_FILE), PurePosixPath(name))
        except Unreadable as error:
            raise UnreadableText(f"{name} {error}") from None
        given = starter.files.get(name)
        return given if given == text else text  # One copy for the whole class.


def _worth_a_look(children: dict[str, Node]) -> list[Node]:
    ours = _OURS_IN_CLONE if children.keys() >= _SIGNS_OF_CLONE else ()
    return [node for name, node in children.items() if not (is_skipped(name) or name in ours)]


def _holds(children: dict[str, Node], package: str) -> bool:
    folder = children.get(package)
    return f"{package}.py" in children or (folder is not None and "__init__.py" in folder.peek())
