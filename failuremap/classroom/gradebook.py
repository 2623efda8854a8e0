"""A row for each learner and a column for each lesson, as gradebooks import them."""

import csv
import io
import re

from failuremap.classroom.grading import Grading

# Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


def gradebook(grading: Grading) -> str:
    text = io.StringIO()
    text.write("\N{ZERO WIDTH NO-BREAK SPACE}")  # Without this mark, Excel does not read UTF-8.
    writer = csv.writer(text)
    writer.writerow(["learner", "passed", "out of", *grading.judges, "problems"])
    for learner, row in grading.grades.items():
        marks = [int(name in row and row[name].passed) for name in grading.judges]
        problems = " ".join(grade.reason for grade in row.values() if grade.status == "problem")
        writer.writerow([_as_text(learner), sum(marks), len(marks), *marks, _as_text(problems)])
    return text.getvalue()


def _as_text(cell: str) -> str:
    return _FORMULA.sub(r"\1'", cell.encode("utf-8", "backslashreplace").decode("utf-8"))
