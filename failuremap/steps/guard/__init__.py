"""Guard: write regression cases or tests that would have stopped the bug and the attempt."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from failuremap.core.errors import InputError
from failuremap.core.source import parsed
from failuremap.model.wording import explain_failure
from failuremap.steps.answers import Feedback
from failuremap.steps.guard.pytest_file import pytest_source, save_tests
from failuremap.steps.guard.strength import Guard, guard_with_cases, guard_with_tests
from failuremap.steps.step import CodeCell, Step


class GuardStep(Step[None]):
    name = "guard"
    heading = "Guard it"
    actions = ("guard", "save_tests")
    events = ("guard",)
    guidance = {
        "first": (
            "A repaired bug can come back. A *regression test* is an input with its right result, "
            "kept so that it is noticed if it does. Add a few to the list, one tuple each, such "
            'as `("bx 7", "BOX 7"),`. Between them they must catch both the broken code and the '
            "attempt."
        ),
        "easy": (
            "List cases that the fixed code passes and that catch both the broken code and the "
            "attempt. How many other wrong programs can you catch?"
        ),
        "default": ("Write cases that would have stopped both the bug and the attempt."),
        "project": (
            "The tests in the folder pass in spite of the bug. In "
            "[tests/test_regression.py]({id}/tests/test_regression.py), write pytest tests that "
            "would have stopped both the bug and the attempt. Save, and run the next cell to try "
            "them on every version."
        ),
        "library": (
            "In [tests/test_regression.py]({id}/tests/test_regression.py), write pytest tests "
            "that would have stopped both the bug and the attempt. Save, and run the next cell to "
            "try them on every version."
        ),
    }

    _cases: Sequence[Sequence[Any]] = ()

    def cells(self) -> list[CodeCell]:
        if self.family.files:
            return super().cells()
        shape = ", ".join([*(self._parameters() or ["input"]), "right result"])
        return [self._showing(f"cases = [\n    # ({shape}),\n]\nlesson.show.guard(cases)")]

    def guard(self, cases: Sequence[Sequence[Any]] | None = None) -> Guard:
        """Try regression cases, each a tuple of the arguments and then the right result.

        Without them, try the pytest tests that you have added to a project.
        """
        if cases is None and self.family.files:
            guard = self._guard_with_tests()
            answer = ", ".join(test.name for test in guard.tests.get("fixed", ()))
        else:
            repair = self.lesson.readable_repair
            guard = guard_with_cases(self.judge, [] if cases is None else cases, repair)
            self._cases, answer = guard.cases, repr(cases)
            guard = replace(
                guard, pytest_source=self._pytest_source(), on_reveal=self.lesson.reveal
            )
        if guard.feedback.right is None:
            return guard
        feedback = self.lesson.answered("guard", guard.feedback, answer=answer)
        if feedback.right and guard.own_failure:
            headline = "This is a good guard, but your own code failed it."
            detail = f"{explain_failure(guard.own_failure)}\nRepair it, and run this cell again."
            feedback = replace(feedback, right=None, headline=headline, detail=detail)
        return replace(guard, feedback=feedback)

    def save_tests(self) -> Path:
        """Write the repair as it is now, and the cases last given to `guard`, as a pytest file."""
        if self.family.files:
            raise InputError(f"Your tests are pytest files already, in {self.family.id}/tests/.")
        if not (source := self._pytest_source()):
            raise InputError("There are no valid cases yet.")
        return save_tests(self.lesson.folder, self.family.id, source)

    def _guard_with_tests(self) -> Guard:
        """Tests for another edition's fault may well miss today's, and are not called weak."""
        workspace, repaired = self.lesson.workspace, bool(self.lesson.repair)
        saved = workspace.read()
        untouched = workspace.untouched(saved)
        guard = guard_with_tests(self.judge, saved, repaired=repaired, untouched=untouched)
        if not (workspace.is_outdated and guard.feedback.status == "too weak"):
            return guard
        detail = (
            "They accept the fix. But your files are from an earlier edition of the lesson, and "
            "only the current one's broken code and attempt are here to try them on."
        )
        return replace(guard, feedback=Feedback("not attempted", None, "Not judged.", detail))

    def _pytest_source(self) -> str:
        if not self._cases or self.family.files:
            return ""
        program = self.lesson.repair or self.family.starter
        return pytest_source(program, self.family.contract, self._cases)

    def _parameters(self) -> list[str]:
        driver = self.family.contract.driver
        tree = parsed(driver or self.family.programs["fixed"])
        functions = (n for n in (tree.body if tree else ()) if isinstance(n, ast.FunctionDef))
        entry = next((f for f in functions if f.name == ("observe" if driver else "solve")), None)
        return [argument.arg for argument in entry.args.args[bool(driver) :]] if entry else []
