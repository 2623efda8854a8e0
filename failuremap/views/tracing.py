"""The step in which the learner watches a run, and picks the faulty line."""

from failuremap.diffs import lines_of
from failuremap.lesson.actions import Lesson
from failuremap.model import Check, Place, Trace
from failuremap.values import shorten
from failuremap.views import html as h
from failuremap.views import results, steps
from failuremap.views.debugger.widget import Debugger, Run
from failuremap.views.panel import (
    Panel,
    Screen,
    Stepper,
    button,
    dropdown,
    reporting,
    row,
    set_visible,
)
from failuremap.views.typed import input_box, typed_args


class VersionPair(Debugger):
    """Two versions on one input, opened where their runs first differ. It starts blank."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self._lesson = lesson

    def clear(self) -> None:
        self.show()

    def compare(self, check: Check, left: str = "broken", right: str = "fixed") -> None:
        """Tracing the fixed code counts as seeing it."""
        self.clear()
        # The fix last, so that nothing is revealed if the other version is missing.
        order = sorted((left, right), key=lambda version: version == "fixed")
        traces = {version: self._lesson.trace_on(check, version) for version in order}
        runs = (_run(version.capitalize(), traces[version]) for version in (left, right))
        self.show(*runs, at_difference=True)


def _run(title: str, trace: Trace) -> Run:
    outcome = trace.outcome
    ending = outcome.told.rstrip(".") if outcome.fault else f"returned `{_brief(outcome.value)}`"
    has_steps = any(event[0] == "step" for event in trace.recording)
    note = "" if has_steps else "There is nothing to step through."
    return Run(title, trace.recording, ending, failed=outcome.fault is not None, note=note)


def _brief(value: object) -> str:
    return shorten(repr(value), 120)


def trace(lesson: Lesson) -> Panel:
    current = lesson.trace()
    stepper = Stepper(lambda index: steps.moment(current, index))
    stepper.load(len(current.steps))
    version = dropdown("Code", ["broken", "attempt", "yours"])
    typed, answer = input_box(lesson), Screen()
    reported = typed.value

    def retrace() -> None:
        nonlocal current
        args = () if typed.value == reported else typed_args(lesson, typed.value)
        current = lesson.trace(*args, version=version.value)
        stepper.load(len(current.steps))

    code = lesson.family.starter.code
    places = dict.fromkeys(sorted(step.place for step in current.steps if len(code) > 1)) or (
        Place(file, n) for file, text in code.items() for n in range(1, len(lines_of(text)) + 1)
    )
    texts = {place: lines_of(code[place.file])[place.line - 1].strip() for place in places}
    lines = [(f"{place}: {shorten(text, 70)}", place) for place, text in texts.items() if text]
    line = dropdown("Faulty line of the broken code", [("choose…", 0), *lines])

    def pick() -> None:
        if line.value:
            answer.show(results.feedback(lesson.pick_line(line.value.line, line.value.file)))
        else:
            answer.show(results.warnings("Choose a line first."))

    version.observe(reporting(retrace, stepper.screen), "value")
    set_visible(typed, lesson.judge.takes_input)
    children = [
        row(version, typed, button("Trace", retrace, stepper.screen)),
        stepper.controls,
        stepper.screen,
        row(line, button("This line", pick, answer)),
        answer,
    ]
    static = steps.moment(current, 0) if current.steps else h.EMPTY
    return Panel(children, static, f"Trace of the broken code: {current.outcome.brief}")
