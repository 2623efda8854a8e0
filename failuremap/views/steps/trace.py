"""The debugger in a lesson: the step in which the faulty line is found, and two versions' runs."""

from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from os.path import commonprefix
from typing import Any

from failuremap.core import html as h
from failuremap.core.errors import InputError
from failuremap.core.text import shorten
from failuremap.core.values import Snippet
from failuremap.debugger.sentences import as_code, literal
from failuremap.debugger.viewer.content import Run
from failuremap.debugger.viewer.widget import Debugger, to_html
from failuremap.lesson.lesson import Lesson
from failuremap.model import Check, Trace
from failuremap.steps.trace import TraceStep
from failuremap.views import results
from failuremap.views.form import Button, Choice, Form, Values
from failuremap.views.panel import Panel, Screen, reporting
from failuremap.views.show import view
from failuremap.views.typed import input_field, typed_args

_LONGEST = 90


@view
def trace(lesson: Lesson) -> Panel:
    return _TraceView(lesson).panel


class _TraceView:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._step = lesson, lesson.step(TraceStep)
        self._problem, self._answer = Screen(), Screen()
        self._debugger = Debugger(on_pick=self._on_pick)
        example, takes_input = lesson.reported.check, lesson.judge.takes_input
        typed = replace(input_field(lesson), hidden=not takes_input)
        self._reported = typed.value
        passing = [(check.label, check) for check in _passing_checks(lesson)]
        versions = [(version, version) for version in (*lesson.family.versions, "yours")]
        versions.remove(("fixed", "fixed"))
        form = Form(
            typed,
            Button("trace", "Trace", action=self._retrace, hidden=not takes_input),
            Choice("version", "Code", options=versions, action=self._retrace, new_row=True),
            Choice(
                "beside",
                "Beside a passing input",
                options=[("none", None), *passing],
                action=self._retrace,
                hidden=not passing,
            ),
            screen=self._problem,
        )
        first = self._step.trace_on(example, "broken")
        self._debugger.show(self._run_on(example, "broken", first))
        self._recall()
        children = [form, self._problem, self._debugger, self._answer]
        text = f"Trace of the broken code: {first.outcome.brief}"
        self.panel = Panel(
            children,
            h.paragraph(to_html(_summary(example, first))),
            text,
            reporting(lambda: self._follow(form.values), self._problem),
        )

    def _follow(self, values: Values) -> None:
        if values["version"] == "yours":
            self._retrace(values)

    def _retrace(self, values: Values) -> None:
        self._debugger.show()
        self._problem.show()
        lesson, version = self._lesson, values["version"]
        check = lesson.reported.check
        if values["input"] != self._reported:
            check = lesson.judge.check_of("", typed_args(lesson, values["input"]))
        beside = values["beside"]
        if beside and beside.python:  # So that both runs begin alike.
            beside = lesson.judge.check_of(beside.label, (Snippet(beside.python),))
        checks = filter(None, (check, beside))
        self._debugger.show(
            *(self._run_on(c, version, self._step.trace_on(c, version)) for c in checks)
        )

    def _run_on(self, check: Check, version: str, found: Trace) -> Run:
        title = f"{version.capitalize()}: {_named(check)}"
        example = self._lesson.reported
        is_wrong_value = not (example.passed or example.right_value or check.indirect or check.test)
        if version == "broken" and check is example.check and is_wrong_value:
            run = _run(title, found, unlike=check.expected)
            right = _value(check.expected, unlike=found.outcome.value)
            return replace(
                run, ending=f"{run.ending}; it should return {right}", failed=True, pickable=True
            )
        return replace(_run(title, found), pickable=version == "broken")

    def _on_pick(self, file: str, line: int) -> None:
        reporting(lambda: self._pick(line, file), self._answer)()

    def _pick(self, line: int, file: str) -> None:
        self._answer.show(results.feedback(self._step.pick_line(line, file)))

    def _recall(self) -> None:
        """Show the feedback on the line that was last picked."""
        if event := self._lesson.history.last("trace"):
            file, _, line = event.answer.rpartition(":")
            with self._lesson.history.recalling(), suppress(InputError, ValueError):
                self._pick(int(line), file)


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
        traces = {
            version: self._lesson.step(TraceStep).trace_on(check, version) for version in order
        }
        runs = (
            _run(one.capitalize(), traces[one], unlike=traces[other].outcome.value)
            for one, other in ((left, right), (right, left))
        )
        self.show(*runs, at_difference=True)


def step_through(lesson: Lesson, test: Check) -> list[Any]:
    """A button that opens the debugger on the learner's code, as it runs one test."""
    debugger, problem = Debugger(), Screen()

    def show(_values: Values) -> None:
        found = lesson.step(TraceStep).trace_on(test, "yours")
        debugger.show(_run(f"Yours: {as_code(shorten(test.label, _LONGEST))}", found))

    button = Button("debug", "Step through this test", action=show)
    return [Form(button, screen=problem), problem, debugger]


def _passing_checks(lesson: Lesson) -> list[Check]:
    """Those that the broken code passes, starting with the one most like the reported input."""
    found = lesson.judge.run_checks(lesson.family.starter, lesson.judge.variants[0])
    reported = lesson.example.check.call[:500]
    return sorted(
        (result.check for result in found if result.passed),
        key=lambda check: -SequenceMatcher(None, reported, check.call[:500]).ratio(),
    )


def _run(title: str, found: Trace, unlike: object = None) -> Run:
    if fault := found.outcome.fault:
        ending = literal(fault.message.rstrip("."))
    else:
        ending = f"returned {_value(found.outcome.value, unlike)}"
    note = "" if _count_steps(found) else "There is nothing to step through."
    return Run(title, found.recording, ending, failed=fault is not None, note=note)


def _value(value: object, unlike: object) -> str:
    """Of a long value, the part where it begins to differ from another."""
    text, other = repr(value), repr(unlike)
    same = len(commonprefix([text, other]))
    if text != other and same > _LONGEST // 2 and max(len(text), len(other)) > _LONGEST:
        text = "…" + text[same - _LONGEST // 4 :]
    return as_code(shorten(text, _LONGEST))


def _count_steps(found: Trace) -> int:
    return sum(event[0] == "step" for event in found.recording)


def _summary(check: Check, found: Trace) -> str:
    """For the saved view, so with nothing that depends on the machine or the version of Python."""
    steps = "more steps than are kept" if found.cut else f"{_count_steps(found):,} steps"
    result = as_code(shorten(found.outcome.brief, _LONGEST))
    return f"The broken code takes {steps} on {_named(check)}. Its outcome: {result}"


def _named(check: Check) -> str:
    if check.python:
        return literal(check.label or "your snippet")
    return as_code(shorten(check.call, _LONGEST))
