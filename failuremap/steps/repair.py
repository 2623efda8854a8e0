"""Repair: the cell to edit, and the hints. The verdict is `Lesson.check`."""

from contextlib import suppress

from failuremap.core.errors import InputError
from failuremap.core.text import digest
from failuremap.core.values import Args, read_args
from failuremap.model import Verdict
from failuremap.model.repair_cell import REPAIR_TAG, SCRIPT_MAGIC
from failuremap.steps.step import CodeCell, Step


class RepairStep(Step[None]):
    name = "repair"
    heading = "Repair"
    actions = ("hint", "set_aside")
    events = ("hint", "verdict", "set_aside")
    guidance = {
        "first": (
            "Your turn. The next cell holds the broken code. Edit it and run it: the verdict "
            "appears underneath. The check runs your cell on its own, so keep everything it needs "
            "inside it. You may add `print` calls, and try `solve` out. If you are stuck, there "
            "are three hints."
        ),
        "easy": (
            "Edit the next cell and run it to get a verdict. Keep all that your repair needs in "
            "that one cell."
        ),
        "default": ("Edit the next cell, and run it to get a verdict."),
        "library": (
            "The code is in the folder `{id}`, and a cell imports it as `{module}`. Fix the fault "
            "in its own file, and **save** it. Then run the next cell."
        ),
        "project": ("Fix the fault in its own file, and **save** it. Then run the next cell."),
    }

    def cells(self) -> list[CodeCell]:
        if self.family.files:
            return [self._showing("lesson.show.check()")]
        source = self.as_cell(self.family.starter.text.rstrip("\n"))
        ours = {"lesson": self.family.id, "given": digest(source)}
        repair = CodeCell(REPAIR_TAG, source, {"tags": [REPAIR_TAG], "failuremap": ours})
        return [repair, self._showing("lesson.show.hints()")]

    def as_cell(self, code: str) -> str:
        return code if self.judge.takes_input else f"{SCRIPT_MAGIC}\n{code}"

    @property
    def hints_shown(self) -> int:
        numbers = (event.number for event in self.lesson.history.answers("hint"))
        return min(max(numbers, default=0), len(self.family.hints))

    def hint(self) -> str:
        """The next hint. After the last, the last again."""
        if not self.family.hints:
            raise InputError("This lesson has no hints.")
        if self.hints_shown < len(self.family.hints):
            self.lesson.record("hint", number=self.hints_shown + 1)
        return self.family.hints[self.hints_shown - 1]

    @property
    def inputs_set_aside(self) -> tuple[Args, ...]:
        inputs = []
        for event in self.lesson.history.answers("set_aside"):
            with suppress(InputError):  # An edited line must not stop every check.
                inputs.append(read_args(event.answer))
        return tuple(inputs)

    def set_aside(self) -> Verdict:
        """Call the input on which the repair differs outside the contract, and check again."""
        verdict = self.lesson.verdict
        if not (verdict and verdict.status == "differs" and verdict.counterexample):
            raise InputError("Only an input on which your repair differs can be set aside.")
        self.lesson.record("set_aside", answer=verdict.counterexample.check.call)
        return self.lesson.check()
