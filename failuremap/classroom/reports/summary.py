"""The results as lines for a terminal."""

from collections.abc import Iterator

from failuremap.classroom.grading import Grading


def summary(grading: Grading, *, told_what_counts: bool) -> Iterator[str]:
    for learner in grading.grades:
        yield from _on_learner(grading, learner)
    yield ""
    for lesson in grading.lessons:
        grades = grading.on(lesson)
        passed = sum(grade.passed for grade in grades)
        tempted = sum(bool(g.verdict and g.verdict.resembles == "attempt") for g in grades)
        fell = f"; {tempted} fell for the tempting patch" if tempted else ""
        yield f"{lesson}: {passed} of {len(grading.grades)} passed{fell}"
    if count := grading.untouched:
        yield f"Left out: {count} lesson{'s' * (count != 1)} that no one began."
    if not told_what_counts:
        yield (
            "The lessons that count are those in the workshop folder that most learners handed in."
            if grading.assigned
            else "Every lesson that someone began counts. To choose them, give --lessons a "
            "workshop's folder or each lesson's id."
        )


def _on_learner(grading: Grading, name: str) -> Iterator[str]:
    learner, row = grading.hand_ins[name].learner, grading.grades[name]
    if learner.absent:
        yield f"{name}: handed in nothing"
        return
    remarks = " (draft)" * learner.is_draft + " (late)" * bool(learner.late)
    yield f"{name}: passed {grading.passed_by(name)} of {len(grading.lessons)}{remarks}"
    idle, absent = [], [lesson for lesson in grading.lessons if lesson not in row]
    for lesson, grade in row.items():
        if grade.status == "not attempted" and not grade.notes:
            idle += [lesson] if lesson in grading.lessons else []
        elif lesson and grade.status == "missing" and len(grade.notes) == 1:
            absent.append(lesson)
        elif grading.is_extra(grade) and grade.repair:
            yield f"  NOT ASSIGNED {lesson}: {grade.status}"
        elif grade.notes or not grade.passed:
            told = " ".join(grade.notes) if grade.passed else grade.reason
            yield f"  {' '.join(filter(None, [grade.status.upper(), lesson]))}: {told}"
    for label, lessons in (("NOT ATTEMPTED", idle), ("NOT HANDED IN", absent)):
        if lessons:
            yield f"  {label} {', '.join(lessons)}"
