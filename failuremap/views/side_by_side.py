"""The widget that runs all versions together."""

from failuremap.lesson.actions import Lesson
from failuremap.lesson.answers import Comparison, Divergence
from failuremap.model import Check
from failuremap.views import comparison as view
from failuremap.views import html as h
from failuremap.views import results, steps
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

_COVERED = h.box(h.GREY, h.paragraph(h.faint("Hidden until you press “Show the fixed code”.")))


class SideBySide:
    def __init__(self, lesson: Lesson, *, revealed: bool) -> None:
        self._lesson, self._revealed = lesson, revealed
        self._code, self._table, self._notice = Screen(), Screen(), Screen()
        self._variant = dropdown("Variant", lesson.judge.variants)
        self._typed = input_box(lesson)
        self._check = dropdown("Check", [])
        self._checks: list[Check] = []
        self._drawn: object = None
        self._divergence: Divergence | None = None
        self._stepper = Stepper(
            lambda index: steps.parting(self._divergence, index) if self._divergence else h.EMPTY
        )
        self._reveal = button("Show the fixed code", self._uncover, self._notice)
        self.refresh = reporting(self._run_variant, self._table)
        self._variant.observe(self.refresh, "value")

        own = row(self._typed, button("Run all on this input", self._run_input, self._table))
        own.layout.flex = "1"
        jump = "Jump to where broken and fixed diverge (shows the fix)"
        parting = row(self._check, button(jump, self._diverge, self._stepper.screen))
        set_visible(own, lesson.judge.takes_input)
        set_visible(parting, "trace" in lesson.family.steps or lesson.judge.takes_input)
        set_visible(self._stepper.controls, False)
        first = lesson.compare()
        self._show(first)
        children = [
            row(self._reveal),
            self._notice,
            self._code,
            row(self._variant, button("Run variant", self._run_variant, self._table), own),
            self._table,
            parting,
            self._stepper.controls,
            self._stepper.screen,
        ]
        code = view.programs(first.versions, view.fixed_behind_a_click(first.versions))
        static = h.join([code, view.outcomes(first)])
        self.panel = Panel(children, static, view.as_text(first))

    def _run_variant(self) -> None:
        self._show(self._lesson.compare(self._variant.value))

    def _run_input(self) -> None:
        self._show(self._lesson.compare_on(*typed_args(self._lesson, self._typed.value)))

    def _show(self, comparison: Comparison) -> None:
        self._versions = comparison.versions
        self._draw_code()
        self._table.show(view.outcomes(comparison))
        broken = comparison.results["broken"]
        self._checks = [result.check for result in broken]
        self._check.options = [(check.label, index) for index, check in enumerate(self._checks)]
        self._check.value = min(range(len(broken)), key=lambda i: broken[i].passed, default=None)

    def _draw_code(self) -> None:
        verdict = self._lesson.verdict
        self._revealed |= verdict is not None and verdict.passed
        # Left alone, the listing keeps the folds that the learner has opened.
        if self._drawn != (self._versions, self._revealed):
            self._drawn = (self._versions, self._revealed)
            self._code.show(view.programs(self._versions, None if self._revealed else _COVERED))
            set_visible(self._reveal, not self._revealed)

    def _uncover(self) -> None:
        self._lesson.reveal()
        self._after_reveal()

    def _diverge(self) -> None:
        self._divergence = found = self._lesson.diverge_on(self._checks[self._check.value])
        set_visible(self._stepper.controls, True)
        self._stepper.load(max(len(found.broken.steps), len(found.fixed.steps)), found.step or 0)
        self._after_reveal()

    def _after_reveal(self) -> None:
        self._revealed = True
        self._notice.show(results.warnings(self._lesson.unsaved))
        self._draw_code()
