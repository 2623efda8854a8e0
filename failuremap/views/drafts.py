"""Offering the repairs that a learner checked earlier. Nothing is ever overwritten."""

from typing import Any

import ipywidgets as widgets

from failuremap.core import html as h
from failuremap.core.backend import backend
from failuremap.lesson.drafts import Draft, drafts_in
from failuremap.lesson.lesson import Lesson
from failuremap.model import Program
from failuremap.steps.repair import RepairStep
from failuremap.views.code import changes_to
from failuremap.views.form import Button, Choice, Form, Values
from failuremap.views.panel import Screen, reporting


class DraftOffer:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._starter = lesson, lesson.family.starter
        self._notice, self._screen = Screen(), Screen()
        self._is_open = False
        self._form = Form(
            Button("open", "", action=self._open),
            Choice("draft", "Checked repair", action=self._draw, hidden=True),
            Button("copy", "Copy the code", hidden=True),
            Button("restore", "Bring back these files", action=self._restore, hidden=True),
            screen=self._screen,
        )
        self.widget: Any = widgets.VBox([self._notice, self._form, self._screen])
        self.refresh = reporting(self._refresh, self._screen)
        self._refresh()

    def _refresh(self) -> None:
        history, current = self._lesson.history, self._lesson.readable_repair
        drafts = [d for d in drafts_in(history.events, self._starter) if not _alike(d, current)]
        lost = self._lost(current)
        self._notice.show(*(self._tell_of(lost) if lost else ()), self._about_review())
        self._is_open &= bool(drafts)
        label = "Show my last checked repair" if lost else f"Earlier drafts ({len(drafts)})"
        self._form.change(
            "open", label=label, primary=bool(lost), hidden=self._is_open or not drafts
        )
        options = [(_label(draft), draft.program) for draft in drafts]
        self._form.change("draft", options=options, hidden=not self._is_open)
        if not self._is_open:
            self._form.change("draft", value=lost and lost.program)
        self._draw(self._form.values)

    def _lost(self, current: Program | None) -> Draft | None:
        """Where the last sitting ended, if the work is now at an earlier point."""
        history = self._lesson.history
        earlier = drafts_in(history.recent_at_opening, self._starter)
        since = drafts_in(history.recent[len(history.recent_at_opening) :], self._starter)
        if not earlier:
            return None
        works = [draft.program for draft in since] + ([current] if current else [])
        is_behind = all(any(_alike(draft, work) for draft in earlier[1:]) for work in works)
        return earlier[0] if is_behind and not any(_alike(earlier[0], w) for w in works) else None

    def _tell_of(self, lost: Draft) -> list[str]:
        place = self._lesson.workspace.name
        headline = h.strong(f"The repair that you checked last time is not in {place}. ")
        return [h.box(h.BLUE, h.paragraph(headline, f"It is kept: {_label(lost)}."))]

    def _about_review(self) -> str:
        last = self._lesson.history.last("verdict")
        if not (last and last.repeat and self._lesson.history.recent_at_opening):
            return ""
        text = (
            "This repair has passed before, so it does not count as a review. To work the lesson "
            f"afresh, close it and use {backend().how_to_reset(self._lesson.family.id)}."
        )
        return h.paragraph(h.faint(h.with_code(text)))

    def _open(self, _values: Values) -> None:
        self._lesson.take_draft()
        self._is_open = True
        self._refresh()

    def _draw(self, values: Values) -> None:
        program = values["draft"] if self._is_open else None
        copied = ""
        if program and self._lesson.workspace.takes_text:
            # In a script, a blank first line stands for the magic.
            text = (
                program.text if self._lesson.judge.takes_input else program.text.removeprefix("\n")
            )
            copied = self._lesson.step(RepairStep).as_cell(text)
        self._form.change("copy", hidden=not copied, copies=copied)
        self._form.change("restore", hidden=bool(copied) or not program)
        if program is None:
            self._screen.show()
            return
        advice = "Copy it, and paste it into the repair cell. " * bool(copied)
        told = h.paragraph(advice, "Against the broken code, it changes this:")
        self._screen.show(told, changes_to(self._starter, program))

    def _restore(self, values: Values) -> None:
        drafts = drafts_in(self._lesson.history.events, self._starter)
        draft = next(draft for draft in drafts if draft.program == values["draft"])
        told = self._lesson.workspace.restore(draft)
        if _alike(draft, self._lesson.readable_repair):
            self._is_open = False
            self._refresh()
        self._screen.show(h.box(h.BLUE, h.paragraph(told)))


def _alike(draft: Draft, work: Program | None) -> bool:
    return work is not None and not any(
        draft.program.files.get(name, "").strip() != work.files.get(name, "").strip()
        for name in work.files_unlike(draft.program)
    )


def _label(draft: Draft) -> str:
    time = draft.time.astimezone()
    return f"{time.day} {time:%b %H:%M:%S}, {'passed' if draft.passed else 'failed'}"
