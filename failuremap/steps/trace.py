"""Trace: step through a run, and pick the faulty line."""

from typing import Any

from failuremap.core.diffs import lines_of
from failuremap.core.errors import InputError
from failuremap.core.names import CELL_FILE, SNIPPET_FILE
from failuremap.model import Check, Place, Trace
from failuremap.model.program import is_test
from failuremap.steps.answers import Feedback
from failuremap.steps.step import Step


class TraceStep(Step[None]):
    name = "trace"
    heading = "Trace"
    skill = "locate"
    actions = ("trace", "pick_line")
    events = ("trace",)
    guidance = {
        "first": (
            "Now watch the code run. Press **Step** to run the marked line; variables that change "
            "are marked too. Before each press, say what you expect. The fault is at the first "
            "surprise, and **Back** lets you look again. When you have seen it, click that line "
            "and press **Pick as faulty**."
        ),
        "easy": (
            "Step through the run until a value or a turn surprises you. Click a value to go back "
            "to where it was made. Then click the faulty line, and pick it."
        ),
        "default": ("Find the line at which the run first goes wrong."),
        "library": (
            "A real run can take thousands of steps, so do not read them all. Step **Over** a "
            "call and look at what it gave, and go into it only if that is wrong. The list of "
            "calls takes you straight to any of them. Then pick the line at which the run first "
            "goes wrong."
        ),
    }

    def trace(self, *args: Any, version: str = "broken") -> Trace:
        """Run one version line by line, on `args` or else on the reported input."""
        return self.trace_on(Check("", args, None) if args else self.lesson.example.check, version)

    def trace_on(self, check: Check, version: str) -> Trace:
        program = self.lesson.version(version)
        if version == "fixed":
            self.lesson.reveal()
        return self.judge.trace(program, check)

    def pick_line(self, number: int, file: str | None = None) -> Feedback:
        """Name the faulty line of the broken code and, in a project, its file."""
        code, faulty = self.family.starter.code, self.family.faulty
        place = Place((file or CELL_FILE).removeprefix(f"{self.family.id}/"), number)
        if place.file == SNIPPET_FILE or is_test(place.file):
            detail = "It only calls the code. Step into that call."
            return Feedback("wrong", False, "The fault is not on that line.", detail)
        if place.file not in code:
            raise InputError(f"Name the line's file too: one of {', '.join(code)}.")
        if not 1 <= number <= (lines := len(lines_of(code[place.file]))):
            raise InputError(f"{file or 'The broken code'} has lines 1 to {lines}.")
        if place in faulty:
            feedback = Feedback("right", True, f"Yes: {place} is a place to repair it.")
        else:
            detail = _steer(self.trace_on(self.lesson.reported.check, "broken"), place, faulty)
            feedback = Feedback("wrong", False, f"The fault is not on {place}.", detail)
        return self.lesson.answered(
            "trace", feedback, answer=f"{place.file}:{number}".removeprefix(f"{CELL_FILE}:")
        )


def _steer(trace: Trace, picked: Place, faulty: tuple[Place, ...]) -> str:
    """What to say to someone who has picked a line that is not at fault."""
    has_run = False
    waiting_at: int | None = None  # The depth of the outermost call that stands at the line.
    for depth, lines in trace.statements():
        is_faulty = not lines.isdisjoint(faulty)
        if waiting_at is None or depth <= waiting_at:
            waiting_at = depth if picked in lines else None
        if picked in lines and is_faulty:
            return "Close: it is the right statement. Look at its other lines."
        if waiting_at is not None and is_faulty:
            return "Close: it goes wrong while that line runs. Look inside the function it calls."
        has_run |= picked in lines
    if has_run:
        return (
            "Step on to the first value or turn that the contract would not lead you to expect. "
            "If a wrong value arrives on this line, look at where it was made."
        )
    return "No step of the reported run stops there. Pick a line that the trace marks."
