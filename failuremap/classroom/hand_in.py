"""One learner's hand-in, reduced to the repairs to judge and what is to be said about them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import PurePosixPath

from failuremap.classroom.collecting import File, Project, contents_of
from failuremap.classroom.notebooks import Cell, Notebook, read_notebook
from failuremap.classroom.repair_cells import (
    add_notebook,
    add_script,
    cells_by_lesson,
    holds_repair,
)
from failuremap.classroom.syllabus import Syllabus
from failuremap.classroom.tree import Node, Unreadable
from failuremap.classroom.work import SavedRepair, Work
from failuremap.files import UnreadableText, decode_text
from failuremap.lesson.project_folder import _digest as file_digest
from failuremap.library import START_PAGE
from failuremap.model import Program
from failuremap.model.program import is_test
from failuremap.progress.journal import Event, parse_history
from failuremap.progress.summary import LessonProgress, standings


@dataclass
class HandIn:
    """`problems` belong to no lesson. `remarks` are about progress, and affect no verdict."""

    learner: str
    work: dict[str, Work] = field(default_factory=lambda: defaultdict(Work))
    standings: dict[str, LessonProgress] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def read_hand_in(
    learner: str, nodes: Iterable[Node], syllabus: Syllabus, call_file: Callable[[str], str] = str
) -> HandIn:
    """`call_file` gives the name under which a file appears in messages."""
    return _Reader(HandIn(learner), syllabus, call_file).read(nodes)


@dataclass
class _Reader:
    hand_in: HandIn
    syllabus: Syllabus
    call_file: Callable[[str], str]
    documents: list[tuple[File, Notebook]] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)

    def read(self, nodes: Iterable[Node]) -> HandIn:
        projects = []
        for found in contents_of(nodes, self.syllabus):
            if isinstance(found, Project):
                projects.append(found)
            else:
                self._take(found)
        # Copies get longer names than their original.
        self.documents.sort(key=lambda pair: (pair[0].kind, len(pair[0].name), pair[0].name))
        for file, notebook in self.documents:
            self._add_document(file, notebook)
        for project in sorted(projects, key=lambda one: (not one.lesson, len(one.name), one.name)):
            self._add_project(project)
        for lesson, work in self.hand_in.work.items():
            if lesson in self.syllabus.packages and not (work.repairs or work.notes):
                work.notes.append(
                    f"{work.files[0]} came without the folder {lesson}, which holds the work."
                )
        if not (self.hand_in.work or self.hand_in.problems):
            self.hand_in.problems.append("The hand-in holds no notebook or folder of a lesson.")
        self._add_progress()
        return self.hand_in

    def _take(self, file: File) -> None:
        path = PurePosixPath(file.name)
        try:
            if file.problem:
                raise Unreadable(file.problem)
            if file.kind == "progress":
                history = parse_history(file.data.splitlines())
                self.events += history.events
                self.hand_in.remarks += filter(None, [history.problem])
            elif file.kind == "notebook":
                self.documents.append((File(file.name, file.kind), read_notebook(file.data)))
            elif file.kind == "script":
                script = Notebook("", (Cell(0, decode_text(file.data, path)),))
                self.documents.append((File(file.name, file.kind), script))
        except (Unreadable, UnreadableText) as error:
            told = f"{self.call_file(file.name)} {str(error).removeprefix(f'{path}: ')}"
            is_stray = file.kind == "script" and not self.syllabus.lesson_in_name(path.name)
            if file.kind == "progress":
                self.hand_in.remarks.append(told)
            elif not (is_stray or file.kind == "settings" or path.name == START_PAGE):
                self.hand_in.problems.append(told)

    def _add_document(self, file: File, notebook: Notebook) -> None:
        found = cells_by_lesson(notebook, PurePosixPath(file.name).name, self.syllabus)
        for lesson, cells in found.items():
            family = self.syllabus.families.get(lesson)
            if file.kind == "script" and not (lesson and holds_repair(cells, family)):
                continue
            name = self.call_file(file.name)
            if not lesson:
                self.hand_in.problems.append(f"{name} holds a repair, but names no lesson.")
                continue
            work = self.hand_in.work[lesson]
            if family and family.contract.package:
                work.files += [name] * (not work.files)
                continue
            work.files.append(name)
            if family and file.kind == "script":
                add_script(work, name, cells[0])
            elif family:
                add_notebook(work, name, cells, family)

    def _add_project(self, project: Project) -> None:
        name, notes = self.call_file(project.name), []
        if not (lesson := project.lesson):
            if not (possible := self._lessons_for(project.package)):
                return
            if len(possible) > 1:
                self.hand_in.problems.append(
                    f"{name} holds {project.package}, but could be for {' or '.join(possible)}. "
                    "Give that folder its lesson's name."
                )
                return
            lesson = possible[0]
            notes.append(f"{name} names no lesson, and was taken for this one.")
        work = self.hand_in.work[lesson]
        work.files = [*(repair.file for repair in work.repairs), name]
        if project.problem:
            work.notes.append(f"{name} {project.problem}")
        elif lesson in self.syllabus.packages:
            program = Program(project.files, project.package)
            given = {n: digest for n, digest in project.given.items() if not is_test(n)}
            as_given = bool(given) and all(
                n in project.files and file_digest(project.files[n]) == given[n] for n in given
            )
            work.repairs.append(SavedRepair(name, 0, program, " ".join(notes), as_given))

    def _lessons_for(self, package: str) -> list[str]:
        """The lessons that a folder without a name may be for, if they have none yet."""
        work = self.hand_in.work
        on_it = [name for name, used in self.syllabus.packages.items() if used == package]
        likely = [name for name in on_it if name in work]
        likely = likely or [name for name in on_it if name in self.syllabus.assigned] or on_it
        return [name for name in likely if not (name in work and work[name].repairs)]

    def _add_progress(self) -> None:
        known = self.syllabus.families
        named = {self.syllabus.current_id(event.lesson) for event in self.events}
        families = [known[name] for name in named if name in known]
        for standing in standings(families, self.events, datetime.now(UTC)):
            self.hand_in.standings[standing.family.id] = standing
