"""One learner's hand-in, reduced to the repairs to judge and what is to be said about them."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import PurePosixPath

from failuremap.classroom.hand_ins.collecting import File, Project, contents_of
from failuremap.classroom.hand_ins.notebooks import Cell, Notebook, read_notebook
from failuremap.classroom.hand_ins.repair_cells import (
    LONGEST_REPAIR,
    add_notebook,
    add_script,
    cells_by_lesson,
    holds_repair,
)
from failuremap.classroom.hand_ins.work import Account, HandIn, Learner, SavedRepair, Work
from failuremap.classroom.syllabus import Syllabus
from failuremap.classroom.tree import Node
from failuremap.core.files import UnreadableText, decode_text
from failuremap.core.text import digest
from failuremap.core.zips import Unreadable
from failuremap.lesson.drafts import drafts_in, is_of_another_edition
from failuremap.migrate import upgraded_events
from failuremap.model import Program
from failuremap.model.program import is_test
from failuremap.workbook.folder import START_PAGE
from failuremap.workbook.journal import History, merged, parse_history
from failuremap.workbook.progress import standings

_COPY_NUMBER = re.compile(r"(-\d+| ?\(\d+\))(?=\.py$)")


def read_hand_in(learner: Learner, nodes: Iterable[Node], syllabus: Syllabus) -> HandIn:
    if learner.absent:
        return HandIn(learner, problems=["Nothing was handed in."])
    return _Reader(HandIn(learner), syllabus).read(nodes)


@dataclass
class _Reader:
    hand_in: HandIn
    syllabus: Syllabus
    documents: list[tuple[File, Notebook]] = field(default_factory=list)
    histories: list[History] = field(default_factory=list)
    is_from_a_browser: bool = False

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
        self._add_loose_files()
        self._add_progress()
        for lesson, work in self.hand_in.work.items():
            # A library's folder is made only when its notebook is first run.
            family = self.syllabus.families.get(lesson)
            has_folder = family and (not family.origin or lesson in self.hand_in.accounts)
            if family and family.files and has_folder and not (work.repairs or work.notes):
                work.notes.append(
                    f"{work.files[0]} came without the folder {lesson}, which holds the work."
                )
        if self.is_from_a_browser:
            self._add_untouched()
        elif not (self.hand_in.work or self.hand_in.problems):
            self.hand_in.problems.append("The hand-in holds no notebook or folder of a lesson.")
        return self.hand_in

    def _take(self, file: File) -> None:
        path = PurePosixPath(file.own_name)
        try:
            if file.problem:
                raise Unreadable(file.problem)
            if file.kind == "progress":
                self.histories.append(parse_history(file.data.splitlines()))
            elif file.kind == "notebook":
                self.documents.append((replace(file, data=b""), read_notebook(file.data)))
            elif file.kind == "settings":
                self._take_settings(file.data)
            elif file.kind == "label":
                self.is_from_a_browser = True
            elif file.kind == "script":
                script = Notebook("", (Cell(0, decode_text(file.data, path)),))
                self.documents.append((replace(file, data=b""), script))
        except (Unreadable, UnreadableText) as error:
            told = f"{file.name} {str(error).removeprefix(f'{path}: ')}"
            is_stray = file.kind == "script" and not self.syllabus.lesson_in_name(path.name)
            if file.kind == "progress":
                self.hand_in.remarks.append(told)
            elif not (is_stray or file.kind == "settings" or path.name == START_PAGE):
                self.hand_in.problems.append(told)

    def _add_document(self, file: File, notebook: Notebook) -> None:
        found = cells_by_lesson(notebook, file.own_name, self.syllabus)
        for lesson, cells in found.items():
            family = self.syllabus.families.get(lesson)
            if file.kind == "script" and not (lesson and holds_repair(cells, family)):
                continue
            name = file.name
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
        name, notes = project.name, []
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
            given = {n: known for n, known in project.given.items() if not is_test(n)}
            as_given = bool(given) and all(
                n in project.files and digest(project.files[n]) == given[n] for n in given
            )
            work.repairs.append(SavedRepair(name, 0, program, " ".join(notes), as_given))

    def _lessons_for(self, package: str) -> list[str]:
        """The lessons that a folder without a name may be for, if they have none yet."""
        work = self.hand_in.work
        on_it = [name for name, used in self.syllabus.packages.items() if used == package]
        likely = [name for name in on_it if name in work]
        likely = likely or [name for name in on_it if name in self.syllabus.assigned] or on_it
        return [name for name in likely if not (name in work and work[name].repairs)]

    def _add_loose_files(self) -> None:
        """Platforms take files but no folders, so some hand in just those that they changed."""
        scripts = {
            _COPY_NUMBER.sub("", file.own_name): (file.name, script.cells[0].text)
            for file, script in self.documents
            if file.kind == "script"
        }
        work, fitting = self.hand_in.work, {}
        for lesson in dict.fromkeys((*work, *self.syllabus.assigned)) if scripts else ():
            if self._awaits_files(lesson):
                paths = self.syllabus.families[lesson].starter.code
                bases = Counter(PurePosixPath(path).name for path in paths)
                named = {p: base for p in paths if bases[base := PurePosixPath(p).name] == 1}
                if found := {
                    path: scripts[base] for path, base in named.items() if base in scripts
                }:
                    fitting[lesson] = found
        fitting = {lesson: fitting[lesson] for lesson in fitting if lesson in work} or fitting
        packages = Counter(self.syllabus.packages[lesson] for lesson in fitting)
        for lesson, found in fitting.items():
            files = [name for name, _ in found.values()]
            if packages[self.syllabus.packages[lesson]] > 1:
                told = f"{files[0]} came without its folder, and fits more than one lesson."
                work[lesson].notes.append(told)
                continue
            starter = self.syllabus.families[lesson].starter
            program = starter.with_files({path: text for path, (_, text) in found.items()})
            note = f"Only {', '.join(found)} came, so the other files were taken as given."
            work[lesson].files = files
            work[lesson].repairs.append(SavedRepair(files[0], 0, program, note))

    def _awaits_files(self, lesson: str) -> bool:
        work = self.hand_in.work
        if lesson not in self.syllabus.packages or (lesson in work and work[lesson].repairs):
            return False
        # To look at a library's files is to fetch them, so a whole course's are left alone.
        is_likely = lesson in self.syllabus.assigned or len(work) == 1
        return is_likely or not self.syllabus.families[lesson].origin

    def _add_progress(self) -> None:
        history, by_lesson = merged(self.histories), defaultdict(list)
        self.hand_in.remarks += filter(None, [history.problem])
        for event in history.events:
            by_lesson[self.syllabus.current_id(event.lesson)].append(event)
        families = [self.syllabus.families[n] for n in by_lesson if n in self.syllabus.families]
        for standing in standings(families, history.events, datetime.now(UTC)):
            family = standing.family
            events = upgraded_events(by_lesson[family.id], family)
            seen = any(event.event in ("reveal", "debrief") for event in events)
            self.hand_in.accounts[family.id] = Account(standing, seen)
            passes = [e for e in events if e.event == "verdict" and e.passed]
            for draft in drafts_in(passes[-1:], family.starter) if passes else ():
                fits = not is_of_another_edition(draft.event, family)
                if fits and len(draft.event.source) <= LONGEST_REPAIR:
                    self.hand_in.recorded[family.id] = draft.program

    def _add_untouched(self) -> None:
        """A download leaves out the notebooks that were not edited, and they are not missing."""
        hand_in = self.hand_in
        known = (*self.syllabus.assigned, *hand_in.listed, *hand_in.accounts)
        for lesson in () if hand_in.problems else known:
            hand_in.work.setdefault(lesson, Work())

    def _take_settings(self, data: bytes) -> None:
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            listed = map(self.syllabus.current_id, tomllib.loads(data.decode())["lessons"])
            known = (lesson for lesson in listed if lesson in self.syllabus.families)
            self.hand_in.listed = self.hand_in.listed or tuple(dict.fromkeys(known))
