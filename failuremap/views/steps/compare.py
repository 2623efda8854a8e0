"""The widget that runs all versions together."""

from dataclasses import replace

from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.errors import InputError
from failuremap.core.values import Args
from failuremap.lesson.lesson import Lesson
from failuremap.model import Program
from failuremap.steps.compare import CompareStep, Comparison
from failuremap.views import comparison as drawn
from failuremap.views import results, shown
from failuremap.views.form import Button, Choice, Form, Toggle, Values
from failuremap.views.library_code import saved_without_code
from failuremap.views.panel import Panel, Screen, reporting
from failuremap.views.show import view
from failuremap.views.steps.trace import VersionPair
from failuremap.views.typed import input_field, typed_args
from failuremap.workbook.folder import Workbook

_TESTS = 0  # In place of a variant's number.
_UNFOLD = "Show the %s side by side (points at the fault)"
_HIDDEN = h.paragraph(h.faint("The fixed code is hidden. Its results are in the table."))


@view
def compare(lesson: Lesson) -> Panel:
    widget = SideBySide(lesson, presenter=Workbook(lesson.folder).settings().presenter)
    return saved_without_code(widget.panel, lesson.family)


class SideBySide:
    """For a `presenter`, the fixed code is shown from the start."""

    def __init__(self, lesson: Lesson, *, presenter: bool) -> None:
        self._lesson, self._compare = lesson, lesson.step(CompareStep)
        self._comparison = first = self._compare.compare()
        self._roles = tuple(lesson.family.versions)
        self._own_input: Args | None = None
        self._drawn: object = None
        self._has_asked = presenter
        self._scores, self._code = Screen(), Screen()
        self._table, self._remark = Screen(), Screen()
        self._notice, self._problem, self._pair = Screen(), Screen(), VersionPair(lesson)
        if presenter and not lesson.history.knows_the_fix:
            self._notice.show(results.warnings(lesson.history.record("reveal", presenter=True)))
        self._showing = self._showing_form()
        self._running = self._running_form()
        self._stepping = self._stepping_form()
        refresh = reporting(lambda: self._run(self._own_input), self._problem)
        self._show(first)
        children = [
            *(self._showing, self._notice, self._scores, self._code),
            *(self._running, self._problem, self._table),
            *(self._stepping, self._remark, self._pair),
        ]
        # A saved view can outlive the repair, so it says nothing of it.
        ours = replace(
            first,
            versions={role: first.versions[role] for role in self._roles},
            results={role: first.results[role] for role in self._roles},
        )
        saved = _static(ours) if presenter else h.folded(_UNFOLD % "versions", _static(ours))
        self.panel = Panel(children, saved, drawn.as_text(ours), on_change=refresh)

    def _showing_form(self) -> Form:
        names = (*self._roles, "yours")
        return Form(
            *(Toggle(name, name.title(), value=True, action=self._draw) for name in names),
            Button("reveal", "Show the fixed code", action=self._uncover),
            Choice("file", "File", action=self._draw, hidden=not self._lesson.family.files),
            Toggle("whole", "Every line", action=self._draw),
            screen=self._notice,
        )

    def _running_form(self) -> Form:
        judge, variants = self._lesson.judge, _variants(self._lesson)
        typed = input_field(self._lesson, "Or an input of your own")
        typed.hidden = not judge.takes_input
        return Form(
            Choice("variant", "Checks", options=variants, action=self._run_variant),
            typed,
            Button("run", "Run all on it", action=self._run_input, hidden=typed.hidden),
            screen=self._problem,
        )

    def _stepping_form(self) -> Form:
        roles = _options(self._roles)
        return Form(
            Choice("left", "Step through", value="broken", options=roles, action=self._clear),
            Choice("right", "beside", value="fixed", options=roles, action=self._clear),
            Choice("check", "on the check", action=self._clear),
            Button("step", "", action=self._step),
            screen=self._remark,
        )

    def _run_variant(self, values: Values) -> None:
        self._run(self._own_input if values["variant"] is None else None)

    def _run_input(self, values: Values) -> None:
        self._clear()
        self._run(typed_args(self._lesson, values["input"]))

    def _run(self, own_input: Args | None) -> None:
        self._clear()
        self._problem.show()
        variants = _variants(self._lesson)
        if own_input is None:
            chosen, step = self._running.values["variant"], self._compare
            found = step.compare_tests() if chosen == _TESTS else step.compare(chosen)
            self._running.change("variant", options=variants)
        else:
            found = self._compare.compare_on(*own_input)
            self._running.change("variant", options=[*variants, ("Your input", None)], value=None)
        self._own_input = own_input
        self._show(found)

    def _show(self, comparison: Comparison) -> None:
        self._comparison = comparison
        names = tuple(comparison.versions)
        self._showing.change("yours", hidden="yours" not in names)
        checks = comparison.results["broken"]
        telling = comparison.results.get("yours", ()), checks
        failing = (at for column in telling for at, one in enumerate(column) if not one.passed)
        options = [(result.check.label, at) for at, result in enumerate(checks)]
        self._stepping.change("check", options=options, value=next(failing, 0))
        self._stepping.change("step", disabled=not checks)
        for side in ("left", "right"):
            self._stepping.change(side, options=_options(names))
        self._draw()

    def _draw(self, changed: Values | None = None) -> None:
        self._has_asked |= bool(changed) or self._lesson.history.has_looked
        is_hidden = not self._lesson.history.knows_the_fix
        versions, values = self._comparison.versions, self._showing.values
        chosen = [name for name in versions if values[name]]
        visible = {n: versions[n] for n in chosen if n != "fixed" or not is_hidden}
        self._showing.change("reveal", hidden=not is_hidden)
        self._offer_files(visible)
        self._name_the_step()
        self._scores.show(drawn.scores(self._comparison, chosen), self._caveat(chosen))
        self._table.show(drawn.outcomes(self._comparison, chosen))
        file, whole = self._showing.values["file"], values["whole"]
        # Left alone, the listing keeps the folds that the learner has opened.
        if self._drawn != (state := (visible, chosen, file, whole, self._has_asked)):
            self._drawn = state
            code = drawn.programs(visible, "open" if whole else "folded", file)
            code = code if self._has_asked else h.folded(_UNFOLD % "code", code)
            hidden = _HIDDEN if is_hidden and "fixed" in chosen else h.EMPTY
            self._code.show(code, hidden, "" if chosen else h.paragraph("Choose a version."))

    def _caveat(self, chosen: list[str]) -> Markup:
        """A full score here must not read as a pass."""
        verdict, comparison = self._lesson.verdict, self._comparison
        proof = verdict.counterexample if verdict else None
        if not (verdict and proof and "yours" in chosen and comparison.judged):
            return h.EMPTY
        is_current = verdict.program == comparison.versions["yours"]
        if not (is_current and all(result.passed for result in comparison.results["yours"])):
            return h.EMPTY
        told = h.paragraph("Your repair passes here, but its check failed on this:")
        return h.box(h.AMBER, told, h.paragraph(shown.call(proof.check, in_a_list=True)))

    def _offer_files(self, visible: dict[str, Program]) -> None:
        programs = (self._lesson.family.starter, *visible.values())
        names = sorted({name for program in programs for name in program.shown.code})
        self._showing.change("file", options=[("Those that differ", ""), *((n, n) for n in names)])

    def _uncover(self, _values: Values) -> None:
        self._lesson.reveal()
        self._showing.change("fixed", value=True)
        self._notice.show(results.warnings(self._lesson.unsaved))
        self._draw()

    def _clear(self, _values: Values | None = None) -> None:
        self._pair.clear()
        self._remark.show()
        self._name_the_step()

    def _name_the_step(self) -> None:
        values = self._stepping.values
        tells = (
            "fixed" in (values["left"], values["right"]) and not self._lesson.history.knows_the_fix
        )
        self._stepping.change(
            "step", label="Go to the first difference" + " (shows the fix)" * tells
        )

    def _step(self, values: Values) -> None:
        self._clear()
        if values["left"] == values["right"]:
            raise InputError("Choose two different versions.")
        check = self._comparison.results["broken"][values["check"]].check
        self._pair.compare(check, values["left"], values["right"])
        self._remark.show(results.warnings(self._lesson.unsaved))
        self._draw()


def _variants(lesson: Lesson) -> list[tuple[str, int | None]]:
    if lesson.family.contract.has_only_tests:
        return [("The reported failure", 1), ("All the tests", _TESTS)]
    variants = ((f"Variant {number}", number) for number in lesson.judge.variants)
    return [*variants, *[("The tests", _TESTS)] * bool(lesson.judge.suite.tests)]


def _options(names: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(name.title(), name) for name in names]


def _static(comparison: Comparison) -> Markup:
    versions = comparison.versions
    code = drawn.programs({n: one for n, one in versions.items() if n != "fixed"}, "omitted")
    fix, table = drawn.fixed_behind_a_click(versions), drawn.outcomes(comparison, brief=True)
    return h.join([drawn.scores(comparison, versions), code, fix, table])
