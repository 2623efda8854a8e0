"""One learner's hand-in, reduced to the repairs to judge and what is to be said about them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from failuremap.classroom.collecting import files_of
from failuremap.classroom.notebooks import Notebook, UnusableNotebook, read_notebook
from failuremap.classroom.syllabus import Syllabus
from failuremap.library import START_PAGE
from failuremap.progress.journal import Event, parse_history
from failuremap.progress.summary import LessonProgress, standings

LONGEST_REPAIR = 200_000


@dataclass(frozen=True)
class SavedRepair:
    file: str
    cell: int
    code: str


@dataclass
class Work:
    """All that a hand-in has on one lesson. In each file, the last repair comes first."""

    files: list[str] = field(default_factory=list)
    repairs: list[SavedRepair] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class HandIn:
    """`problems` belong to no lesson. `remarks` are about progress, and affect no verdict."""

    learner: str
    work: dict[str, Work] = field(default_factory=lambda: defaultdict(Work))
    standings: dict[str, LessonProgress] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def read_hand_in(
    learner: str, paths: Iterable[Path], syllabus: Syllabus, call_file: Callable[[str], str] = str
) -> HandIn:
    """`call_file` gives the name under which a file appears in messages."""
    hand_in = HandIn(learner)
    notebooks: list[tuple[str, Notebook]] = []
    events: list[Event] = []
    for file in (file for path in paths for file in files_of(path)):
        if file.problem:
            told = hand_in.remarks if file.is_progress else hand_in.problems
            told.append(f"{call_file(file.name)} {file.problem}")
        elif file.is_progress:
            history = parse_history(file.data.splitlines())
            events += history.events
            hand_in.remarks += filter(None, [history.problem])
        else:
            try:
                if notebook := read_notebook(file.data):
                    notebooks.append((file.name, notebook))
            except UnusableNotebook as error:
                if PurePosixPath(file.name).name != START_PAGE:
                    hand_in.problems.append(f"{call_file(file.name)} {error}")
    # Copies get longer names than their original.
    for name, notebook in sorted(notebooks, key=lambda pair: (len(pair[0]), pair[0])):
        _add(hand_in, call_file(name), notebook, syllabus)
    if not (hand_in.work or hand_in.problems):
        hand_in.problems.append("The hand-in holds no notebook of a lesson.")
    hand_in.standings = _standings(events, syllabus)
    return hand_in


def _add(hand_in: HandIn, file: str, notebook: Notebook, syllabus: Syllabus) -> None:
    lesson = syllabus.current_id(notebook.lesson)
    work = hand_in.work[lesson]
    work.files.append(file)
    own = [cell for cell in notebook.cells if syllabus.current_id(cell.lesson or lesson) == lesson]
    tagged = [cell for cell in own if cell.tagged]
    if len(own) < len(notebook.cells):
        work.notes.append(f"{file} holds a repair cell of another lesson, which was passed over.")
    if not own:
        work.notes.append(f"{file} has no code cell that is tagged repair or defines solve.")
    elif not tagged:
        work.notes.append(f"{file} has lost its repair tag, so a cell that defines solve stood in.")
    elif len(tagged) < len(own):
        work.notes.append(f"Another cell of {file} defines solve. It is judged too.")
    for cell in sorted(own, key=lambda cell: (not cell.tagged, -cell.number)):
        if len(cell.code) > LONGEST_REPAIR:
            work.notes.append(f"Cell {cell.number} of {file} is too long to be judged.")
        else:
            work.repairs.append(SavedRepair(file, cell.number, cell.code))


def _standings(events: list[Event], syllabus: Syllabus) -> dict[str, LessonProgress]:
    named = {syllabus.current_id(event.lesson) for event in events}
    families = [syllabus.families[name] for name in named if name in syllabus.families]
    found = standings(families, events, datetime.now(UTC))
    return {standing.family.id: standing for standing in found}
