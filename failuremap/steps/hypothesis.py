"""Hypothesis and experiment: predict what a probe gives, and rule explanations out."""

import ast
from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from failuremap.core.errors import InputError
from failuremap.core.tables import Table, Text
from failuremap.core.text import shorten
from failuremap.core.values import same
from failuremap.model import Program
from failuremap.steps.answers import Feedback
from failuremap.steps.step import Step, index_of, letter


def _literal(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        raise ValueError(
            f"{text!r} is not a Python literal. Text needs quotes of its own"
        ) from None


class Explanation(Table):
    text: Text
    right: bool = False


class Probe(Table):
    """`predicts` holds the code's result under each explanation."""

    question: Text
    code: Text
    predicts: list[Annotated[Text, AfterValidator(_literal)]]


class HypothesisTable(Table):
    explanations: Annotated[list[Explanation], Field(min_length=3, max_length=8)]
    probes: Annotated[list[Probe], Field(min_length=2)]


class HypothesisStep(Step[HypothesisTable]):
    name = "hypothesis"
    heading = "Which explanation?"
    skill = "experiment"
    schema = HypothesisTable
    actions = ("probe", "rule_out")
    events = ("probe", "rule_out")
    guidance = {
        "default": (
            "Each explanation below fits the report. Let an experiment choose between them: pick "
            "a probe that they disagree about, predict its result, and run it. Then rule out "
            "whatever would have given another result, until one explanation is left."
        ),
    }

    @staticmethod
    def load(table: HypothesisTable, broken: Program, path: Path) -> HypothesisTable:
        count = len(table.explanations)
        if sum(explanation.right for explanation in table.explanations) != 1:
            raise InputError(f"{path}: hypothesis: give exactly one explanation `right = true`.")
        for number, probe in enumerate(table.probes, 1):
            if len(probe.predicts) != count:
                raise InputError(
                    f"{path}: hypothesis: probe {number}: `predicts` needs {count} entries, one "
                    "per explanation."
                )
        return table

    @property
    def probes(self) -> dict[int, Probe]:
        return dict(enumerate(self.table.probes, 1))

    @cached_property
    def _seen(self) -> dict[int, Any]:
        return {}

    def result(self, number: int) -> Any:
        if type(number) is not int or number not in self.probes:
            raise InputError(f"The probes are numbered 1 to {len(self.probes)}.")
        if number not in self._seen:
            outcome = self._snippet("evaluate", self.family.starter, (self.probes[number].code,))
            if outcome.fault and outcome.fault.kind != "error":
                raise InputError(f"Probe {number} {outcome.told}")
            self._seen[number] = outcome.brief if outcome.fault else outcome.value
        return self._seen[number]

    def probe(self, number: int, prediction: Any) -> Feedback:
        """Say what a probe will give, and run it on the broken code."""
        seen = self.result(number)
        right = self._same(seen, prediction)
        detail = "As you predicted." if right else f"You predicted {_shown(prediction)}."
        if not right and str(seen) == str(prediction):
            detail += " They differ only in type: quotes make a value text."
        detail += " Which explanations would have given something else?"
        headline = f"Probe {number} gave {_shown(seen)}."
        feedback = Feedback("right" if right else "wrong", right, headline, detail)
        return self.lesson.answered("probe", feedback, repr(prediction), number=number)

    def rule_out(self, explanation: str) -> Feedback:
        """Name, by its letter, an explanation that the probes which you have run contradict."""
        probes_run = {event.number for event in self.lesson.history.answers("probe")}
        feedback = self.assess(explanation, probes_run)
        return self.lesson.answered("rule_out", feedback, str(explanation).strip().upper())

    def assess(self, given: str, probes_run: Collection[int]) -> Feedback:
        index = index_of(given, len(self.table.explanations), "an explanation")
        name = letter(index)
        if against := self._against(index, probes_run):
            number = against[0]
            predicted = _shown(self.probes[number].predicts[index])
            detail = f"Under {name}, probe {number} would give {predicted}."
            detail += f" It gave {_shown(self.result(number))}."
            return Feedback("ruled out", True, f"{name} is ruled out.", detail)
        detail = (
            f"{name} predicts the result of every probe that you have run."
            if probes_run
            else "Run a probe first."
        )
        return Feedback(
            "not proved", False, f"Nothing that you have seen rules {name} out.", detail
        )

    def complaints(self) -> Iterator[str]:
        for index, explanation in enumerate(self.table.explanations):
            against = self._against(index, self.probes)
            for number in against if explanation.right else ():
                yield (
                    f"hypothesis: probe {number} gives {shorten(repr(self.result(number)), 300)}, "
                    "which is not what the right explanation predicts. Correct `predicts`."
                )
            if not (against or explanation.right):
                yield f"hypothesis: no probe rules out explanation {letter(index)}. Add one."

    def solution(self) -> str:
        return " ".join(
            f"{letter(index)} is right."
            if explanation.right
            else f"Probe {self._against(index, self.probes)[0]} rules out {letter(index)}."
            for index, explanation in enumerate(self.table.explanations)
        )

    def _against(self, index: int, numbers: Collection[int]) -> list[int]:
        return [
            number
            for number, probe in self.probes.items()
            if number in numbers and not self._same(self.result(number), probe.predicts[index])
        ]

    def _same(self, seen: Any, predicted: Any) -> bool:
        return same(seen, predicted, self.family.contract.tolerance)


def _shown(value: Any) -> str:
    return shorten(repr(value), 300)
