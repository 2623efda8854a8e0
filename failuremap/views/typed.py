"""Text boxes for a lesson's inputs and results."""

from typing import Any

from failuremap.lesson.actions import Lesson
from failuremap.model import Check
from failuremap.values import Args, read_args, read_value, write_args
from failuremap.views.panel import text_box


def _checks(lesson: Lesson) -> tuple[Check, ...]:
    return lesson.judge.checks(lesson.judge.variants[0])


def input_box(lesson: Lesson) -> Any:
    """It starts with the reported input, which shows the shape and is easy to vary."""
    return text_box("Input", write_args(lesson.example.check.args or ()))


def typed_args(lesson: Lesson, text: str) -> Args:
    is_text = all([*map(type, check.args or ())] == [str] for check in _checks(lesson))
    return read_args(text, is_text=is_text)


def typed_result(lesson: Lesson, text: str) -> Any:
    return read_value(text, is_text=all(type(check.expected) is str for check in _checks(lesson)))
