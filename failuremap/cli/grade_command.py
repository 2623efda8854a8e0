import json
from pathlib import Path
from typing import Any

import click

from failuremap.classroom.pipeline import GradedClass, Options
from failuremap.classroom.reports.data import as_json as json_of
from failuremap.classroom.reports.summary import summary
from failuremap.cli.options import FOLDER, timeout_option
from failuremap.cli.output import Problems, say
from failuremap.cli.trust import require_trust, trust_option

_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


@click.command("grade")
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print a line per learner and lesson.")
@click.option("--html", metavar="FILE", type=_FILE, help="Write the class report.")
@click.option("--csv", metavar="FILE", type=_FILE, help="Write a table of all results.")
@click.option("--feedback", metavar="DIR", type=FOLDER, help="Write a page for each learner.")
@click.option(
    "--roster",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A platform's gradebook or a list, as CSV or .xlsx. Marks go to a copy, FILE-marks.",
)
@click.option("--column", metavar="TITLE", help="The roster's column that takes the marks.")
@click.option("--id-column", metavar="TITLE", help="The roster's column with the hand-ins' ids.")
@click.option("--match", metavar="HAND-IN=WHO", multiple=True, help="Say whose a hand-in is.")
@click.option(
    "--hide-names", is_flag=True, help="Number the learners, and show none of their text."
)
@click.option(
    "--lessons",
    metavar="PATH",
    multiple=True,
    help="Your workshop or workbook folder, an author's folder, a record file or a lesson's id.",
)
@timeout_option(None, "The limit for one case: 2 seconds, unless the contract sets another.")
@trust_option
def command(as_json: bool, trust: bool, **options: Any) -> None:
    """Judge a class's saved repairs.

    DIR has a sub-folder or a zip for each learner, or is a learning platform's download, zipped
    or not. Hand-ins are only read, and their code runs in a sandbox.
    """
    require_trust(trust)
    graded, problems = GradedClass(Options(**options)), Problems()
    grading, shown = graded.grading, graded.shown
    try:  # Files come first, so that a closed pipe cannot cost them.
        for line in list(graded.write(problems.tell)):
            say(line, err=True)
    finally:
        for learner, hand_in in shown.hand_ins.items():
            for remark in hand_in.remarks:
                say(f"{learner}: {remark}", err=True)
        if as_json:
            click.echo("\n".join(json.dumps(json_of(shown, grade)) for grade in shown))
        else:
            for line in summary(shown, told_what_counts=bool(graded.syllabus.assigned)):
                say(line)
    questions = graded.questions()
    for question in questions:
        say(question, err=True)
    all_passed = all(grade.passed or grading.is_extra(grade) for grade in grading)
    raise SystemExit(2 if problems.count or questions else 0 if all_passed else 1)
