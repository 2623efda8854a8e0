"""`grade` from end to end: find the hand-ins, match them to a roster, judge them, and write."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from failuremap.classroom.grading import Grader
from failuremap.classroom.hand_ins.collecting import FEEDBACK_MARK
from failuremap.classroom.hand_ins.layouts import submissions_in
from failuremap.classroom.hand_ins.reading import read_hand_in
from failuremap.classroom.marks.filling import Marks
from failuremap.classroom.reports.anonymity import without_names
from failuremap.classroom.reports.data import gradebook
from failuremap.classroom.syllabus import syllabus_from
from failuremap.core.errors import InputError
from failuremap.core.outputs import check_outputs, remove_output, write_output
from failuremap.core.text import counted


@dataclass(frozen=True)
class Options:
    """Each is the command's option of that name."""

    folder: Path
    lessons: Sequence[str] = ()
    html: Path | None = None
    csv: Path | None = None
    feedback: Path | None = None
    roster: Path | None = None
    column: str | None = None
    id_column: str | None = None
    match: Sequence[str] = ()
    hide_names: bool = False
    timeout: float | None = None


class GradedClass:
    """Unusable input is refused before any code runs. `shown` is `grading`, less hidden names."""

    def __init__(self, options: Options) -> None:
        for flag in ("column", "id_column", "match"):
            if getattr(options, flag) and not options.roster:
                raise InputError(f"--{flag.replace('_', '-')} needs --roster.")
        self._options = options
        self._marks: Marks | None = None
        self.syllabus = syllabus = syllabus_from(options.lessons)
        with self._naming_learners("The hand-ins cannot be told apart"):
            found = submissions_in(options.folder, syllabus)
        if options.roster:
            self._marks = Marks(
                options.roster, found, options.column, options.id_column, options.match
            )
            found = self._marks.submissions
        self._check_outputs([node.holder for one in found for node in one.nodes])
        hand_ins = [read_hand_in(one.learner, one.nodes, syllabus) for one in found]
        self.grading = grading = Grader(syllabus, options.timeout).grade(hand_ins)
        self.shown = without_names(grading, syllabus.families) if options.hide_names else grading

    def write(self, on_error: Callable[[object], None]) -> Iterator[str]:
        """Says what it wrote. A file that cannot be written costs none of the others."""

        @contextmanager
        def apart() -> Iterator[None]:
            try:
                yield
            except InputError as error:
                on_error(error)

        options = self._options
        if options.csv:
            with apart():
                write_output(options.csv, gradebook(self.shown))
        if options.html:
            from failuremap.classroom.reports.report import report  # Pages are slow to load.

            name = "" if options.hide_names else f": {options.folder.resolve().name}"
            with apart():
                write_output(options.html, report(self.shown, f"Class report{name}"))
        if marks := self._marks:
            with apart():
                write_output(marks.path, marks.content(self.grading))
                yield from marks.account(self.grading, options.hide_names)
        if folder := options.feedback:
            with apart(), self._naming_learners(f"A page in {folder} was not written"):
                yield f"Wrote {counted(self._write_feedback(folder), 'feedback page')} to {folder}."

    def questions(self) -> list[str]:
        """What the instructor must settle before every hand-in has its mark."""
        return list(self._marks.questions(self._options.hide_names)) if self._marks else []

    def _write_feedback(self, folder: Path) -> int:
        from failuremap.classroom.reports.feedback import feedback_pages, pages_in

        pages = {folder / name: page for name, page in feedback_pages(self.grading)}
        check_outputs(pages)
        if not (folder / FEEDBACK_MARK).exists():
            write_output(folder / FEEDBACK_MARK, "Feedback pages, not a hand-in.\n")
        for path in pages_in(folder):
            if path not in pages:
                remove_output(path)
        for path, page in pages.items():
            write_output(path, page)
        return len(pages)

    @contextmanager
    def _naming_learners(self, problem: str) -> Iterator[None]:
        """Around work whose errors name learners' files."""
        try:
            yield
        except InputError:
            if not self._options.hide_names:
                raise
            raise InputError(f"{problem}. Run without --hide-names to see why.") from None

    def _check_outputs(self, hand_ins: list[Path]) -> None:
        options, given = self._options, self._options.folder
        named = {f"--{n}": getattr(options, n) for n in ("html", "csv", "feedback", "roster")}
        named["the roster's marks"] = self._marks and self._marks.path
        protected = {os.path.realpath(path) for path in (*hand_ins, *[given] * given.is_file())}
        targets: dict[Path, str] = {}
        for option, path in named.items():
            if path is None:
                continue
            target = Path(os.path.realpath(path))
            if (twin := targets.setdefault(target, option)) != option:
                raise InputError(f"{twin} and {option} name the same file.")
            is_class = option == "--feedback" and target == Path(os.path.realpath(given))
            if is_class or any(map(target.is_relative_to, protected)):
                raise InputError(f"{path} would change a hand-in. Write it somewhere else.")
        check_outputs(path for option, path in named.items() if path and option != "--roster")
        if options.feedback:
            from failuremap.classroom.reports.feedback import pages_in

            with self._naming_learners(f"{options.feedback} holds a page that must be kept"):
                check_outputs(pages_in(options.feedback))
