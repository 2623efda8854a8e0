"""Fields for a lesson's inputs and results, and putting an earlier answer back in them."""

import re
from collections.abc import Callable
from contextlib import suppress
from textwrap import dedent
from typing import Any

from failuremap.core.errors import InputError
from failuremap.core.values import LONGEST_TYPED_TEXT, Args, Snippet, read_args, read_value
from failuremap.lesson.lesson import Lesson
from failuremap.model import Check
from failuremap.views.form import Form, Text, Values


def _checks(lesson: Lesson) -> tuple[Check, ...]:
    return lesson.judge.checks(lesson.judge.variants[0])


def input_field(lesson: Lesson, label: str = "Input") -> Text:
    """It starts with the reported call, which shows the shape and is easy to vary."""
    check = lesson.reported.check
    if lesson.family.takes_snippets:
        what = "Python" if lesson.family.snippet else "Python or a test's name"
        label = re.sub("(an i|I)nput", what, label)
        return Text("input", label, value=check.call, lines=True)
    return Text("input", label, value="" if check.args is None else check.call)


def recall(lesson: Lesson, form: Form, judge: Callable[[Values], None], **values: Any) -> None:
    """Fill in an earlier answer, and judge it again for its feedback. Nothing is recorded."""
    for name, value in values.items():
        form.change(name, value=value)
    # A plain method takes values that cannot be typed, and those stay without feedback.
    with lesson.history.recalling(), suppress(InputError):
        judge(form.values)


def typed_args(lesson: Lesson, text: str) -> Args:
    if lesson.family.takes_snippets:
        if not 0 < len(text.strip()) <= LONGEST_TYPED_TEXT:
            raise InputError(f"Type some Python, of up to {LONGEST_TYPED_TEXT:,} characters.")
        return (Snippet(dedent(text).strip()),)
    is_text = all([*map(type, check.args or ())] == [str] for check in _checks(lesson))
    return read_args(text, is_text=is_text)


def typed_result(lesson: Lesson, text: str) -> Any:
    return read_value(text, is_text=all(type(check.expected) is str for check in _checks(lesson)))
