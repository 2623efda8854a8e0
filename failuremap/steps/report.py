"""Report: the symptom, the background and the contract."""

import re
from collections.abc import Iterator
from dataclasses import replace

from failuremap.model import Markdown
from failuremap.model.images import embedded
from failuremap.steps.step import CodeCell, Step

MOST_WORDS = 150


class ReportStep(Step[None]):
    name = "report"
    heading = "The report"

    def introduction(self) -> str:
        family = self.family
        if not isinstance(family.symptom, Markdown):  # A record's text could act as markup.
            return ""
        texts = (family.symptom, family.primer, family.contract.text)
        symptom, primer, contract = (embedded(text, family) for text in texts)
        if family.takes_snippets:  # The view has the rest, folded away.
            fence = max(re.findall("`*", family.snippet), key=len) + "```"
            return symptom + f"\n\n{fence}python\n{family.snippet}\n{fence}" * bool(family.snippet)
        return (
            f"{symptom}\n\n### Background\n\n{primer}\n\n"
            f"### The contract: what the code must do\n\n{contract}"
        )

    def cells(self) -> list[CodeCell]:
        (cell,) = super().cells()
        # pytest's explanation may hold an address or the time, which differ from run to run.
        tagged = replace(cell, metadata={"tags": ["nbval-ignore-output"]})
        return [tagged if self.family.takes_snippets and not self.family.snippet else cell]

    def complaints(self) -> Iterator[str]:
        family, judge = self.family, self.judge
        if not family.snippet:
            return
        if (
            words := len(f"{family.symptom} {family.snippet}".replace("> ", "").split())
        ) > MOST_WORDS:
            yield f"The Report section and `snippet` have {words} words. Cut them to {MOST_WORDS}."
        (result,) = judge.run(family.starter, [judge.report])
        if result.passed:
            yield "`snippet` gives the same on the broken and the fixed code. Show the fault in it."
        elif result.outcome.is_fatal:
            yield f"On `snippet` the broken code {result.outcome.told} That would stop a kernel."
        if judge.objection(judge.report.args or ()):
            yield "`snippet` changes its result from run to run. Leave nothing in it to chance."
