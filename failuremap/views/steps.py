"""One moment of a trace, alone or beside the same moment of another."""

from collections.abc import Mapping

from markupsafe import Markup

from failuremap.lesson.answers import Divergence
from failuremap.model import Trace
from failuremap.views import html as h
from failuremap.views import results
from failuremap.views.code import file_title, listing_at


def moment(trace: Trace, index: int) -> Markup:
    if not trace.steps:
        return h.paragraph(f"There is nothing to step through: the code {trace.outcome.told}")
    state = h.join(
        [_state(trace, index, _earlier_variables(trace, index), "changed"), _end(trace, index)]
    )
    return h.columns(_code(trace, index), state, widths="minmax(0,3fr) minmax(0,2fr)")


def parting(divergence: Divergence, index: int) -> Markup:
    broken, fixed, first = divergence.broken, divergence.fixed, divergence.step
    if not broken.steps or not fixed.steps:
        return h.paragraph("There is nothing to step through for this input.")
    if first is None:
        told = "No difference shows between the two runs on this input."
    else:
        told = f"The runs first differ at step {first + 1}. Go back and forward to see why."

    def side(name: str, trace: Trace, other: Trace) -> Markup:
        at = min(index, len(trace.steps) - 1)
        theirs = other.steps[min(index, len(other.steps) - 1)].variables
        code = _code(trace, at, height=11)
        return h.join([h.strong(name), code, _state(trace, at, theirs, "differs"), _end(trace, at)])

    return h.join(
        [h.paragraph(told), h.columns(side("Broken", broken, fixed), side("Fixed", fixed, broken))]
    )


def _code(trace: Trace, index: int, height: int = 24) -> Markup:
    file, line = trace.steps[index].place
    code = listing_at(trace.program.files[file], line, height)
    return h.join([file_title(trace.program, file), code])


def _earlier_variables(trace: Trace, index: int) -> Mapping[str, str]:
    """As they were at the previous step of this same call."""
    depth = trace.steps[index].depth
    for step in reversed(trace.steps[:index]):
        if step.depth < depth or (step.depth == depth and step.returned is not None):
            break
        if step.depth == depth:
            return step.variables
    return trace.steps[index].variables


def _state(trace: Trace, index: int, other: Mapping[str, str], word: str) -> Markup:
    step = trace.steps[index]
    if step.returned is None:
        where = h.join([f"About to run line {step.line}, in ", h.mono(step.function)])
    else:
        where = h.join([h.mono(step.function), " returns ", h.mono(step.returned)])
    rows = []
    for name, shown in sorted(step.variables.items()):
        marked = other.get(name) != shown
        style = h.tint(h.AMBER, 0.22) if marked else ""
        remark = h.faint(f" ◄ {word}") if marked else h.EMPTY
        name_cell = h.cell(h.mono(name), style=f"width:30%;{style}")
        rows.append([name_cell, h.cell(h.mono(shown), remark, style=style)])
    return h.join([h.paragraph(where), h.table(rows)])


def _end(trace: Trace, index: int) -> Markup:
    if index < len(trace.steps) - 1:
        return h.EMPTY
    ending = trace.cut or f"End of the run: the code {trace.outcome.told}"
    return h.join([h.paragraph(h.strong(ending)), results.output("Printed", trace.outcome.printed)])
