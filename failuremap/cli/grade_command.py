import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import click

from failuremap.classroom.collecting import FEEDBACK_MARK
from failuremap.classroom.gradebook import as_json as json_of
from failuremap.classroom.gradebook import gradebook
from failuremap.classroom.grading import Grader, Grading
from failuremap.classroom.hand_in import read_hand_in
from failuremap.classroom.layouts import Submission, submissions_in
from failuremap.classroom.marks import Target, is_locked, marked, target_in
from failuremap.classroom.matching import Matching, match
from failuremap.classroom.roster import Roster, read_roster
from failuremap.classroom.sheets import WESTERN
from failuremap.classroom.summary import summary
from failuremap.classroom.syllabus import syllabus_from
from failuremap.cli.options import FOLDER, timeout_option
from failuremap.cli.output import Problems, say
from failuremap.core.errors import InputError
from failuremap.core.files import write_output
from failuremap.core.text import counted

_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


@click.command("grade")
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print a line per learner and lesson.")
@click.option("--html", metavar="FILE", type=_FILE, help="Write the class report.")
@click.option("--csv", metavar="FILE", type=_FILE, help="Write a table of all results.")
@click.option("--feedback", metavar="DIR", type=FOLDER, help="Write a page for each learner.")
@click.option(
    "--roster",
    "roster_file",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A Canvas gradebook, a Moodle grading worksheet or a list. Marks go to FILE-marks.csv.",
)
@click.option("--column", metavar="TITLE", help="The roster's column that takes the marks.")
@click.option("--hide-names", is_flag=True, help="Number the learners and their files.")
@click.option(
    "--lessons",
    metavar="PATH",
    multiple=True,
    help="Your workshop or workbook folder, an author's folder, a record file or a lesson's id.",
)
@timeout_option(None, "The limit for one case: 2 seconds, unless the contract sets another.")
def command(
    folder: Path,
    as_json: bool,
    html: Path | None,
    csv: Path | None,
    feedback: Path | None,
    roster_file: Path | None,
    column: str | None,
    hide_names: bool,
    lessons: tuple[str, ...],
    timeout: float | None,
) -> None:
    """Judge a class's saved repairs.

    DIR has a sub-folder or a zip for each learner, or is a learning platform's download, zipped
    or not. This runs the learners' code with your permissions. Hand-ins are only read.
    """
    if column and not roster_file:
        raise InputError("--column names a column of the roster, so it needs --roster.")
    syllabus = syllabus_from(lessons)
    found, marks = submissions_in(folder, syllabus), None
    if roster_file:
        roster = read_roster(roster_file)
        marks = _Marks(roster, target_in(roster, column), match(roster, found))
        found = marks.matching.submissions
    outputs = {"--html": html, "--csv": csv, "--feedback": feedback}
    rosters = {"--roster": roster_file, "the roster's marks": marks.path if marks else None}
    _check_outputs(outputs | rosters, folder, found)
    grader = Grader(syllabus, timeout)
    grading = shown = grader.grade([read_hand_in(s.learner, s.nodes, syllabus) for s in found])
    if hide_names:
        from failuremap.classroom.anonymity import graded_without_names

        shown = graded_without_names(grader, found, syllabus)
    problems = Problems()
    try:  # Neither a closed pipe nor a locked file costs the other forms of the results.
        if csv:
            _write(csv, partial(gradebook, shown), problems)
        if html:
            from failuremap.classroom.report import report  # Its libraries are slow to load.

            title = "Class report" + ("" if hide_names else f": {folder.resolve().name}")
            _write(html, partial(report, shown, title), problems)
        if marks and _write(marks.path, partial(marks.text, grading), problems):
            for line in marks.account(hide_names):
                say(line, err=True)
        if feedback:
            _write_feedback(feedback, grading, problems)
    finally:
        for learner, hand_in in shown.hand_ins.items():
            for remark in hand_in.remarks:
                say(f"{learner}: {remark}", err=True)
        if as_json:
            click.echo("\n".join(json.dumps(json_of(shown, grade)) for grade in shown))
        else:
            for line in summary(shown, told_what_counts=bool(syllabus.assigned)):
                say(line)
    all_passed = all(grade.passed or grading.is_extra(grade) for grade in grading)
    raise SystemExit(2 if problems.count else 0 if all_passed else 1)


class _Marks:
    def __init__(self, roster: Roster, target: Target, matching: Matching) -> None:
        self.roster, self.target, self.matching = roster, target, matching
        self.path = roster.path.with_name(f"{roster.path.stem}-marks.csv")
        learners = (one.learner for one in matching.submissions)
        self._absent = [learner.label for learner in learners if learner.absent]
        self._present = {n: m for n, m in matching.members.items() if n not in self._absent}

    def text(self, grading: Grading) -> str:
        if not grading.lessons:
            raise InputError("No one began a known lesson. Say with --lessons what was assigned.")
        passed = {member: grading.passed_by(name) for name, member in self._present.items()}
        return marked(self.roster, self.target, passed, len(grading.lessons))

    def account(self, hide_names: bool) -> Iterator[str]:
        locked = [n for n, m in self._present.items() if is_locked(self.roster, self.target, m)]
        count = counted(len(self._present) - len(locked), "mark")
        yield f"Wrote {count} to {self.path}, in the column {self.target.title!r}."
        if self.roster.sheet.encoding == WESTERN:
            yield "The roster is not UTF-8. If names look wrong, save it as CSV UTF-8."
        for told, names in (
            ("Handed in nothing, so left unmarked", self._absent),
            ("Matched no one on the roster", self.matching.strangers),
            ("Matched by name, for want of an id", self.matching.by_name),
            ("Excused or locked, so left as they were", locked),
        ):
            if names:
                yield f"{told}: {len(names) if hide_names else '; '.join(names)}"


def _check_outputs(named: dict[str, Path | None], given: Path, found: Iterable[Submission]) -> None:
    hand_ins: Sequence[Path] = [node.holder for one in found for node in one.nodes]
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


def _write(path: Path, text: Callable[[], str], problems: Problems) -> bool:
    try:
        write_output(path, text())
    except InputError as error:
        problems.tell(error)
        return False
    return True


def _write_feedback(folder: Path, grading: Grading, problems: Problems) -> None:
    from failuremap.classroom.feedback import feedback_pages

    if _write(folder / FEEDBACK_MARK, lambda: "Feedback pages, not a hand-in.\n", problems):
        pages = feedback_pages(grading)
        count = sum(_write(folder / name, partial(str, page), problems) for name, page in pages)
        say(f"Wrote {counted(count, 'feedback page')} to {folder}.", err=True)
