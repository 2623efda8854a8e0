"""`grade` from end to end: find the hand-ins, match them to a roster, judge them, and write."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from failuremap.classroom.grading import Grader
from failuremap.classroom.hand_ins.collecting import FEEDBACK_MARK
from failuremap.classroom.hand_ins.layouts import submissions_in
from failuremap.classroom.hand_ins.reading import read_hand_in
from failuremap.classroom.marks.filling import Marks
from failuremap.classroom.reports.data import gradebook
from failuremap.classroom.syllabus import syllabus_from
from failuremap.core.errors import InputError
from failuremap.core.files import write_output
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
    hide_names: bool = False
    timeout: float | None = None


class GradedClass:
    """Unusable input is refused before any code runs. `shown` is `grading`, less hidden names."""

    def __init__(self, options: Options) -> None:
        if options.column and not options.roster:
            raise InputError("--column names a column of the roster, so it needs --roster.")
        self._options = options
        self.syllabus = syllabus = syllabus_from(options.lessons)
        found = submissions_in(options.folder, syllabus)
        self._marks = Marks(options.roster, options.column, found) if options.roster else None
        found = self._marks.matching.submissions if self._marks else found
        self._check_outputs([node.holder for one in found for node in one.nodes])
        grader = Grader(syllabus, options.timeout)
        hand_ins = [read_hand_in(one.learner, one.nodes, syllabus) for one in found]
        self.grading = self.shown = grader.grade(hand_ins)
        if options.hide_names:
            from failuremap.classroom.reports.anonymity import graded_without_names

            self.shown = graded_without_names(grader, found, syllabus)

    def write(self, on_error: Callable[[InputError], None]) -> Iterator[str]:
        """Says what it wrote. A file that cannot be written costs none of the others."""

        def written(path: Path, text: Callable[[], str]) -> bool:
            try:
                write_output(path, text())
            except InputError as error:
                on_error(error)
                return False
            return True

        options, marks = self._options, self._marks
        if options.csv:
            written(options.csv, partial(gradebook, self.shown))
        if options.html:
            from failuremap.classroom.reports.report import report  # Pages are slow to load.

            name = "" if options.hide_names else f": {options.folder.resolve().name}"
            written(options.html, partial(report, self.shown, f"Class report{name}"))
        if marks and written(marks.path, partial(marks.text, self.grading)):
            yield from marks.account(options.hide_names)
        folder = options.feedback
        if folder and written(folder / FEEDBACK_MARK, lambda: "Feedback pages, not a hand-in.\n"):
            from failuremap.classroom.reports.feedback import feedback_pages

            pages = feedback_pages(self.grading)
            count = sum(written(folder / name, partial(str, page)) for name, page in pages)
            yield f"Wrote {counted(count, 'feedback page')} to {folder}."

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
