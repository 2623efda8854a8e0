"""Hiding who wrote what, for a report that goes on the projector."""

import builtins
import io
import keyword
import random
import re
import tokenize
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from failuremap.classroom.grading import Grade, Grading
from failuremap.model import Fault, Result
from failuremap.values import Opaque

_HIDDEN = "NAME"
_WORD = re.compile(r"[^\W\d_]+")
_PYTHON = {*keyword.kwlist, *dir(builtins)}


def aliases(learners: Collection[str]) -> dict[str, str]:
    """Shuffled, since numbers in alphabetical order would give the names away."""
    width = len(str(len(learners)))
    shuffled = enumerate(random.sample(list(learners), len(learners)), 1)
    return {learner: f"Learner {number:0{width}}" for number, learner in shuffled}


def file_numberer() -> Callable[[str], str]:
    numbers: dict[str, int] = {}
    return lambda name: f"file {numbers.setdefault(name, len(numbers) + 1)}"


def without_names(grading: Grading, learners: Collection[str]) -> Grading:
    """Take the class's names out of all that its members wrote, raised or returned."""
    parts = {
        part
        for learner in learners
        for text in (learner, re.sub(r"(?<=[a-z])(?=[A-Z])", " ", learner))
        for part in _WORD.findall(text)
        if len(part) > 2 or not part.isascii()
    }
    names = sorted({*parts, *(one for one in learners if len(one) > 1)}, key=len, reverse=True)
    either = "|".join(map(re.escape, names)) or "(?!)"
    pattern = re.compile(rf"(?:(?<![A-Za-z])|(?=[A-Z]))(?i:{either})(?![a-z])")

    def hide(spared: Collection[str], text: str) -> str:
        return pattern.sub(lambda found: found[0] if found[0] in spared else _HIDDEN, text)

    grades = {alias: dict(row) for alias, row in grading.grades.items()}
    for lesson, judge in grading.judges.items():
        programs = judge.family.programs
        # A learner called Max must not cost the class its calls of max.
        hide_here = partial(hide, _PYTHON.union(*map(_WORD.findall, programs.values())))
        for grade in grading.on(lesson):
            grades[grade.learner][lesson] = _hidden(grade, programs["broken"], hide_here)
    return replace(grading, grades=grades)


def _hidden(grade: Grade, starter: str, hide: Callable[[str], str]) -> Grade:
    verdict, repair = grade.verdict, grade.repair
    if not verdict or not repair or verdict.passed:
        return grade
    verdict = replace(
        verdict,
        fault=verdict.fault and _hidden_fault(verdict.fault, hide),
        counterexample=verdict.counterexample and _hidden_result(verdict.counterexample, hide),
    )
    code = hide(_without_own_comments(repair.code, starter))
    return replace(grade, verdict=verdict, repair=replace(repair, code=code))


def _hidden_fault(fault: Fault, hide: Callable[[str], str]) -> Fault:
    return replace(fault, message=hide(fault.message), error=hide(fault.error))


def _hidden_result(result: Result, hide: Callable[[str], str]) -> Result:
    outcome = result.outcome
    if fault := outcome.fault:
        outcome = replace(outcome, fault=_hidden_fault(fault, hide))
    elif hide(outcome.brief) != outcome.brief:
        outcome = replace(outcome, value=Opaque(hide(outcome.brief)))
    return replace(result, outcome=outcome)


def _without_own_comments(code: str, starter: str) -> str:
    """Comments are where people sign their work, also with names that no folder has."""
    lines = code.split("\n")
    try:
        for token in tokenize.generate_tokens(io.StringIO(code).readline):
            if token.type == tokenize.COMMENT and token.string not in starter:
                row, column = token.start
                lines[row - 1] = lines[row - 1][:column] + "# …"
    except (tokenize.TokenError, SyntaxError, ValueError, SystemError):
        return re.sub(r"#.*", lambda found: found[0] if found[0] in starter else "# …", code)
    return "\n".join(lines)
