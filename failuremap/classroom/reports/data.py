"""The results as data: a table with a row for each learner, and a JSON line for each grade."""

import re
from typing import Any

from failuremap.classroom.grading import Grade, Grading
from failuremap.classroom.hand_ins.work import Account
from failuremap.classroom.marks.sheets import BOM, as_csv

# Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")
_WORDS = {True: "yes", False: "no", None: ""}


def gradebook(grading: Grading) -> str:
    lessons = grading.lessons
    details = [f"{name} {what}" for name in lessons for what in ("status", "fix seen")]
    about = ["id", "late", "handed in"]
    rows = [
        [
            "learner",
            "passed",
            "out of",
            *lessons,
            "problems",
            *about,
            *details,
            "notices",
            "matched by",
        ]
    ]
    for name, row in grading.grades.items():
        learner, accounts = grading.hand_ins[name].learner, grading.hand_ins[name].accounts
        marks = [int(grading.status(name, lesson) == "passed") for lesson in lessons]
        problems = " ".join(grade.reason for grade in row.values() if grade.status == "problem")
        cells = [problems, learner.id, _WORDS[learner.late], learner.time]
        for lesson in lessons:
            cells += [grading.status(name, lesson), _fix_seen(accounts.get(lesson))]
        notices = [f"{g.lesson}: {g.status}, not assigned." for g in grading.extras_of(name)]
        notices += [f"{g.lesson}: {g.notes[-1]}" for g in row.values() if g.recorded]
        notices += ["A draft that was never submitted."] * learner.is_draft
        cells += [" ".join(notices), learner.matched_by]
        rows.append(
            [_as_text(str(cell)) for cell in (name, sum(marks), len(marks), *marks, *cells)]
        )
    return BOM + as_csv(rows)


def as_json(grading: Grading, grade: Grade) -> dict[str, Any]:
    learner, account = grading.hand_ins[grade.learner].learner, grade.account
    return {
        "learner": grade.learner,
        "lesson": grade.lesson,
        "passed": grade.passed,
        "reason": grade.reason,
        "status": grade.status,
        "file": grade.repair and grade.repair.file or None,
        "resembles": grade.verdict and grade.verdict.resembles,
        "step": account and account.standing.step or None,
        "hints": account and account.standing.hints,
        "id": learner.id or None,
        "late": learner.late,
        "handed_in": learner.time or None,
        "draft": learner.is_draft,
        "matched_by": learner.matched_by or None,
        "counts": grade.lesson in grading.lessons,
        "fix_seen": account and account.fix_seen,
        "fix_seen_first": account and account.fix_seen_first,
        "recorded": grade.recorded
        and {"passed": grade.recorded.passed, "reason": grade.recorded.reason},
    }


def _fix_seen(account: Account | None) -> str:
    if account and account.fix_seen and not account.fix_seen_first:
        return "after passing"
    return _WORDS[account.fix_seen if account else None]


def _as_text(cell: str) -> str:
    return _FORMULA.sub(r"\1'", cell.encode("utf-8", "backslashreplace").decode("utf-8"))
