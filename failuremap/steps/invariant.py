"""State an invariant: generated inputs try the learner's property on each version."""

import ast
import linecache
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from types import FunctionType
from typing import Any

from failuremap.core.errors import InputError
from failuremap.core.source import as_python, parsed
from failuremap.core.tables import Table, Text
from failuremap.core.values import Opaque
from failuremap.judge.shrink import size
from failuremap.model import Fault, Program, Result
from failuremap.runner.cases import pack_args, run_cases
from failuremap.steps.answers import Feedback
from failuremap.steps.step import CodeCell, Step

_DRIVER = """
def observe(program, *arguments):
    try:
        answer = program.holds(*arguments)
    except AssertionError:
        return False
    return answer is None or bool(answer)
"""


@dataclass(frozen=True)
class Tally:
    """A property on one version's results. `smallest` is the least input on which it fails."""

    tried: int
    failed: int
    smallest: Result | None
    fault: Fault | None = None


@dataclass(frozen=True)
class PropertyTrial:
    feedback: Feedback
    versions: dict[str, Tally] = field(default_factory=dict)


class InvariantTable(Table):
    starter: Text
    answer: Text


class InvariantStep(Step[InvariantTable]):
    name = "invariant"
    heading = "State an invariant"
    skill = "invariant"
    schema = InvariantTable
    actions = ("invariant",)
    events = ("invariant",)
    guidance = {
        "default": (
            "You need not know the right result to recognise a wrong one. Make `holds` say "
            "something that is true of **every** right result, and that the bug makes false. "
            "Return `False`, or use `assert`. Run the cell, and generated inputs try it on the "
            "broken code, on a proposed patch (the *attempt*) and on the fixed code."
        ),
    }

    def cells(self) -> list[CodeCell]:
        return [self._showing(f"{self.table.starter}\n\n\nlesson.show.invariant(holds)")]

    def invariant(self, holds: Any) -> PropertyTrial:
        """Try a property, a function or its source, on every version's generated inputs."""
        starter, source = self.table.starter, source_of(holds)
        trial = self.assess(source, self.lesson.repair)
        if source.strip() == starter:
            advice = "As it stands, it catches nothing. Edit the cell above, and run it again."
            return replace(trial, feedback=Feedback("not attempted", None, "Your turn.", advice))
        if (last := self.lesson.history.last("invariant")) and last.answer == source:
            return trial  # Run All is no new answer.
        return replace(trial, feedback=self.lesson.answered("invariant", trial.feedback, source))

    def assess(self, source: str, yours: Program | None = None) -> PropertyTrial:
        cell = Program.of(source)
        fixed = self._tally(cell, self.judge.known_results("fixed", generated=True))
        if fixed.fault:
            detail = (
                f"It {fixed.fault.message.partition(' The repair')[0]}\n{fixed.fault.traceback}"
            )
            if fixed.fault.error == "NameError":
                detail += "\nIt runs alone, so keep its helpers and imports in the same cell."
            headline = "Your property could not be tried."
            return PropertyTrial(Feedback("fault", False, headline, detail.strip()))
        versions = {
            role: self._tally(cell, self.judge.known_results(role, generated=True))
            for role in ("broken", "attempt")
        } | {"fixed": fixed}
        if yours:
            versions["yours"] = self._tally(
                cell, self.judge.try_generated(yours, self.family.contract.limits)
            )
        return PropertyTrial(_feedback(versions), versions)

    def complaints(self) -> Iterator[str]:
        trial = self.assess(self.table.answer)
        if not (found := trial.feedback).right:
            yield f"invariant: `answer` is not right. {found.headline} {found.detail}"
        elif not trial.versions["attempt"].failed:
            yield "invariant: `answer` holds for the attempt. Make it stronger."
        starter = self.assess(self.table.starter).feedback
        if starter.status != "too weak":
            yield f"invariant: `starter` must run, and catch nothing. {starter.headline}"

    def solution(self) -> str:
        return f"One property that works:\n`{self.table.answer}`"

    def _tally(self, cell: Program, results: Sequence[Result]) -> Tally:
        """Where a version gave no plain value, there is nothing for the property to look at."""
        usable = [r for r in results if not (r.outcome.fault or type(r.outcome.value) is Opaque)]
        packed = [pack_args((r.outcome.value, *(r.check.args or ()))) for r in usable]
        contract = replace(self.family.contract, driver=_DRIVER)
        run = run_cases(cell, packed, contract, fresh=False, budget=contract.limits.search_seconds)
        ran = [pair for pair in zip(usable, run.outcomes, strict=True) if pair[1].was_run]
        failed = [result for result, outcome in ran if outcome.value is False]
        smallest = min(failed, key=lambda result: size(result.check.args or ()), default=None)
        fault = next((outcome.fault for _, outcome in ran if outcome.fault), None)
        if not fault and len(ran) < len(usable):
            fault = Fault("timeout", f"was too slow: it got through {len(ran):,} inputs.")
        return Tally(sum(not outcome.fault for _, outcome in ran), len(failed), smallest, fault)


def _feedback(versions: dict[str, Tally]) -> Feedback:
    if versions["fixed"].failed:
        detail = "It fails on a right result, so it asks for something that the contract does not."
        return Feedback("too strong", False, "That is not always true.", detail)
    if not versions["broken"].failed:
        detail = "What did the report show that must never happen, whatever the input?"
        return Feedback("too weak", False, "It holds, but for the broken code too.", detail)
    detail = (
        "It catches the attempt as well."
        if versions["attempt"].failed
        else "The attempt gets past it, though. Can you make it stronger?"
    )
    return Feedback("right", True, "It holds for right code, and catches the bug.", detail)


def source_of(holds: object) -> str:
    """The cell that defines a function, without the statements that use the notebook's lesson."""
    if isinstance(holds, str):
        source, name = holds, "holds"
    elif isinstance(holds, FunctionType):
        source, name = "".join(linecache.getlines(holds.__code__.co_filename)), holds.__name__
    else:
        source = name = ""
    tree = parsed(source := as_python(source))
    if tree is None and isinstance(holds, str):
        return source  # Running it explains the syntax error.
    body = tree.body if tree else []
    if not any(isinstance(node, ast.FunctionDef) and node.name == name for node in body):
        raise InputError("Define `holds` with def at the top of a cell, and pass that function.")
    lines = source.split("\n")
    for node in body:
        names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
        if "lesson" in names and not isinstance(node, ast.FunctionDef):
            for index in range(node.lineno - 1, node.end_lineno or node.lineno):
                lines[index] = ""
    alias = f"def holds(*arguments): return {name}(*arguments)\n" * (name != "holds")
    return "\n".join(lines).rstrip() + "\n" + alias
