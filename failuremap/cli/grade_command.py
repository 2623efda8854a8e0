import json
import os
from collections.abc import Iterable
from pathlib import Path

import click

from failuremap.classroom.gradebook import gradebook
from failuremap.classroom.grading import Grading, grade_class
from failuremap.classroom.hand_in import read_hand_in
from failuremap.classroom.layouts import Submission, submissions_in
from failuremap.classroom.syllabus import syllabus_from
from failuremap.cli.options import EXISTING_FOLDER, timeout_option
from failuremap.cli.output import counted, say
from failuremap.errors import InputError
from failuremap.files import write_whole

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("grade")
@click.argument("folder", metavar="DIR", type=EXISTING_FOLDER)
@click.option("--json", "as_json", is_flag=True, help="Print a line per learner and lesson.")
@click.option("--html", metavar="FILE", type=_FILE, help="Write the class report.")
@click.option("--csv", metavar="FILE", type=_FILE, help="Write a table for a gradebook.")
@click.option("--hide-names", is_flag=True, help="Number the learners and their files.")
@click.option(
    "--lessons",
    metavar="PATH",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="Your workshop or workbook folder, an author's folder, or a record file.",
)
@timeout_option(None, "The limit for one case: 2 seconds, unless the contract sets another.")
def command(
    folder: Path,
    as_json: bool,
    html: Path | None,
    csv: Path | None,
    hide_names: bool,
    lessons: tuple[Path, ...],
    timeout: float | None,
) -> None:
    """Judge a class's saved repairs. DIR has a sub-folder or a zip for each learner.

    This runs the learners' code with your permissions. Hand-ins are only read.
    """
    syllabus, found = syllabus_from(lessons), submissions_in(folder)
    _check_outputs([path for path in (html, csv) if path], found)
    if hide_names:
        from failuremap.classroom import anonymity

        nodes = {one.learner: one.nodes for one in found}
        hand_ins = [
            read_hand_in(alias, nodes[learner], syllabus, anonymity.file_numberer())
            for learner, alias in anonymity.aliases(nodes).items()
        ]
    else:
        hand_ins = [read_hand_in(one.learner, one.nodes, syllabus) for one in found]
    grading = grade_class(hand_ins, syllabus, timeout)
    if hide_names:
        grading = anonymity.without_names(grading, nodes)
    for learner, remarks in grading.remarks.items():
        for remark in remarks:
            say(f"{learner}: {remark}", err=True)
    try:  # Neither a closed pipe nor a full disk costs the other form of the results.
        if csv:
            write_whole(csv, gradebook(grading))
        if html:
            from failuremap.classroom.report import report  # Its libraries are slow to load.

            title = "Class report" + ("" if hide_names else f": {folder.resolve().name}")
            write_whole(html, report(grading, title))
    finally:
        if as_json:
            click.echo("\n".join(json.dumps(grade.as_json()) for grade in grading))
        else:
            _tell(grading)
    raise SystemExit(0 if all(grade.passed for grade in grading) else 1)


def _check_outputs(outputs: list[Path], found: Iterable[Submission]) -> None:
    targets = {Path(os.path.realpath(path)): path for path in outputs}
    if len(targets) < len(outputs):
        raise InputError("--html and --csv name the same file.")
    for hand_in in (os.path.realpath(n.path) for one in found for n in one.nodes if n.path):
        for target, given in targets.items():
            if target.is_relative_to(hand_in):
                raise InputError(f"{given} would change a hand-in. Write it somewhere else.")


def _tell(grading: Grading) -> None:
    for learner, row in grading.grades.items():
        say(f"{learner}: passed {grading.passed_by(learner)} of {len(grading.judges)}")
        idle = []
        for lesson, grade in row.items():
            if grade.status == "not attempted" and not grade.notes:
                idle += [lesson] if lesson in grading.judges else []
            elif grade.notes or not grade.passed:
                told = " ".join(grade.notes) if grade.passed else grade.reason
                say(f"  {' '.join(filter(None, [grade.status.upper(), lesson]))}: {told}")
        absent = [lesson for lesson in grading.judges if lesson not in row]
        for label, lessons in (("NOT ATTEMPTED", idle), ("NOT HANDED IN", absent)):
            if lessons:
                say(f"  {label} {', '.join(lessons)}")
    say("")
    for lesson in grading.judges:
        grades = grading.on(lesson)
        passed = sum(grade.passed for grade in grades)
        tempted = sum(bool(g.verdict and g.verdict.resembles == "attempt") for g in grades)
        fell = f"; {tempted} fell for the tempting patch" if tempted else ""
        say(f"{lesson}: {passed} of {len(grading.grades)} passed{fell}")
    if grading.untouched:
        say(f"Left out: {counted(grading.untouched, 'lesson')} that no one began.")
