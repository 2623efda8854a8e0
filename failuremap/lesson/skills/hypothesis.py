"""Hypothesis and experiment: predict what a probe gives, and rule explanations out."""

from collections.abc import Collection, Iterator
from typing import Any

from failuremap.errors import InputError
from failuremap.judging.judge import Judge
from failuremap.lesson.answers import Feedback
from failuremap.lesson.skills.step import SkillStep, index_of, letter
from failuremap.values import same, shorten


class HypothesisStep(SkillStep):
    """Probes are numbered from 1."""

    name = "hypothesis"

    def __init__(self, judge: Judge) -> None:
        super().__init__(judge)
        assert self.family.skill_steps.hypothesis
        self.explanations = self.family.skill_steps.hypothesis.explanations
        self.probes = dict(enumerate(self.family.skill_steps.hypothesis.probes, 1))
        self._seen: dict[int, Any] = {}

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
        seen = self.result(number)
        right = self._same(seen, prediction)
        detail = "As you predicted." if right else f"You predicted {_shown(prediction)}."
        detail += " Which explanations would have given something else?"
        headline = f"Probe {number} gave {_shown(seen)}."
        return Feedback("right" if right else "wrong", right, headline, detail)

    def rule_out(self, given: str, probes_run: Collection[int]) -> Feedback:
        index = index_of(given, len(self.explanations), "an explanation")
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
        for index, explanation in enumerate(self.explanations):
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
            for index, explanation in enumerate(self.explanations)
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
